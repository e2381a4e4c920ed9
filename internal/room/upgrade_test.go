package room

import (
	"errors"
	"testing"

	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/store/storetest"
)

func TestARoomFromBeforeListingsStaysPrivate(t *testing.T) {
	ctx, dir := t.Context(), t.TempDir()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	old := storetest.Old(t, dir, 4)
	_, err := old.ExecContext(ctx, `
		INSERT INTO users (id, name, role, created_at) VALUES ('ann', 'Ann', 'user', 0);
		INSERT INTO games VALUES ('whist', '', 1, TRUE, FALSE);
		INSERT INTO game_versions VALUES ('whist', 1, 'Whist', '', 4, 4, 4, 0, '', '{}', '', '{}', '');
		INSERT INTO rooms VALUES ('ID', 'ABCDEF', 'whist', 1, 'Whist', 4, 0, 'null', 30, FALSE, '', '', 0, 0);
		INSERT INTO room_members VALUES ('ann', 'ID', 0, FALSE, '', '', 0)`)
	must(errors.Join(err, old.Close()))

	db, err := store.Open(ctx, dir)
	must(err)
	defer func() { must(db.Close()) }()
	rooms := New(db, nil, nil)
	room, err := rooms.Of(ctx, "ann")
	must(err)
	listed, err := rooms.Listed(ctx, "whist")
	must(err)
	if room.Code != "ABCDEF" || room.RoundSeconds != 30 || room.Spectators || room.StartsItself() || len(listed) > 0 {
		t.Errorf("the room is %+v, and %d are listed", room, len(listed))
	}
}
