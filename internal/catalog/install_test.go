package catalog

import (
	"sync"
	"testing"

	"github.com/baize-games/baize/games"
	"github.com/baize-games/baize/internal/store/storetest"
)

func TestNodesThatStartTogetherInstallAGameOnce(t *testing.T) {
	db := storetest.Open(t)
	var nodes sync.WaitGroup
	for range 4 {
		nodes.Go(func() {
			if err := New(db, nil).install(t.Context(), games.Names()[0]); err != nil {
				t.Error(err)
			}
		})
	}
	nodes.Wait()
	if game, err := New(db, nil).Hostable(t.Context(), "", games.Names()[0]); err != nil || game.Version != 1 {
		t.Errorf("the game is at version %d: %v", game.Version, err)
	}
}
