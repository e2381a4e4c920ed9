package match

import (
	"encoding/json"
	"log/slog"
	"reflect"
	"slices"
	"testing"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/games"
	"github.com/baize-games/baize/internal/catalog"
	"github.com/baize-games/baize/internal/cluster"
	"github.com/baize-games/baize/internal/pool"
	"github.com/baize-games/baize/internal/store/storetest"
	"github.com/baize-games/baize/rules/load"
)

// A replica that could not would still be right, but only by loading its match for every move.
func TestAReplicaRepeatsTheMovesOfAnyGame(t *testing.T) {
	db := storetest.Open(t)
	catalogue := catalog.New(db, pool.New(1))
	must(t, catalogue.InstallBundled(t.Context()))
	s, err := New(t.Context(), db, cluster.Alone(), catalogue, Bots{}, slog.New(slog.DiscardHandler))
	must(t, err)
	for _, name := range games.Names() {
		source, _ := games.Source(name)
		design, _ := load.Design(source, load.About{})
		dealt, err := s.Deal(t.Context(), Setup{Game: catalog.Ref{ID: name, Version: 1}, RoundSeconds: 30, Seats: make([]Seat, design.Players.Min)})
		must(t, err)
		var replica *match
		for owner, n := dealt.match, 0; !owner.Over() && n < 120; n++ {
			if n%50 == 0 {
				replica = newMatch()
				replica.Record, replica.secret, replica.game = owner.Record, owner.secret, owner.game
				replica.Seats = slices.Clone(owner.Seats)
				must(t, replica.replay(owner.entries(len(owner.lines)), owner.lines))
			}
			move, _ := owner.realize(owner.state.Awaited().First(), nil)
			owner.unsaved.clear()
			_, err := owner.advance(move, (&storedLine{MadeAt: int64(n), Uptime: uptime(n)}).line())
			must(t, err)
			must(t, owner.writeDown())
			var u update
			must(t, json.Unmarshal(message(owner.unsavedMove()), &u))
			if !replica.repeat(u) || replica.open != owner.open || !reflect.DeepEqual(replica.view(engine.Seat(0)), owner.view(engine.Seat(0))) {
				t.Fatalf("%s: the replica differs after move %d", name, n+1)
			}
		}
	}
}
