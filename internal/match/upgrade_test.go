package match

import (
	"log/slog"
	"testing"

	"github.com/baize-games/baize/internal/catalog"
	"github.com/baize-games/baize/internal/cluster"
	"github.com/baize-games/baize/internal/pool"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/store/storetest"
)

func TestAMatchFromBeforeTakeBacksPlaysOn(t *testing.T) {
	ctx, dir := t.Context(), t.TempDir()
	old := storetest.Old(t, dir, 4)
	_, err := old.ExecContext(ctx, `
		INSERT INTO matches VALUES ('OLDMATCH', '', 'tic-tac-toe', 1, '', '{}', 0, FALSE, '', 0, NULL, 0, '', '');
		INSERT INTO match_seats (match_id, seat, user_id, name, avatar, bot, team, started_at)
		VALUES ('OLDMATCH', 0, 'a', '', '', '', 0, 0), ('OLDMATCH', 1, 'b', '', '', '', 0, 0);
		INSERT INTO match_log VALUES
			('OLDMATCH', 0, 0, 0, '', '', FALSE, FALSE, '{}'),
			('OLDMATCH', 1, 0, 0, '', '', FALSE, FALSE, '{"move":{"seat":0,"action":"mark","values":{"square":4}}}')`)
	must(t, err)
	must(t, old.Close())

	db, err := store.Open(ctx, dir)
	must(t, err)
	defer func() { must(t, db.Close()) }()
	games := catalog.New(db, pool.New(1))
	must(t, games.InstallBundled(ctx))
	s, err := New(ctx, db, cluster.Alone(), games, Bots{Pool: pool.New(1)}, slog.New(slog.DiscardHandler))
	must(t, err)

	var view View
	see := func(v View) { view = v }
	must(t, s.Watch(ctx, "OLDMATCH", "b", see))
	if view.Version != 1 || view.Prompts[0].ID != "OLDMATCH-2" {
		t.Errorf("at version %d the prompts are %+v", view.Version, view.Prompts)
	}
	must(t, s.AskTakeBack(ctx, "OLDMATCH", "a", 1, see))
	must(t, s.AnswerTakeBack(ctx, "OLDMATCH", "b", 1, true, see))
	if view.Version != 2 || len(view.Recent) != 1 {
		t.Errorf("after a take-back the version is %d, and the steps are %+v", view.Version, view.Recent)
	}
}
