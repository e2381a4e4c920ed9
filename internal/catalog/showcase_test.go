package catalog

import (
	"strings"
	"testing"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/pool"
	"github.com/baize-games/baize/internal/search"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/store/storetest"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/load"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func designOf(t *testing.T, declarations string) *rules.Design {
	t.Helper()
	design, problems := load.Design([]byte("game(\"Old\", players = 2)\n"+declarations+"\ndef main():\n    pass\n"), load.About{})
	must(t, problems.Err())
	return design
}

func TestGamesFromBeforeTheGalleryAreInIt(t *testing.T) {
	ctx, dir := t.Context(), t.TempDir()
	old := storetest.Old(t, dir, 4)
	exec := func(query string, args ...any) {
		_, err := old.ExecContext(ctx, query, args...)
		must(t, err)
	}
	exec(`INSERT INTO users (id, name, role, created_at) VALUES ('ann', 'Old Ann', 'user', 1)`)
	design := store.JSON{Of: designOf(t, `deck = zone(cards(rank = range(9)), seen_by = NOBODY)`)}
	for i, game := range []struct {
		id     string
		listed bool
		status Status
		design any
	}{{"kept", false, Published, design}, {"broken", true, Published, "{}"}, {"edited", true, Edited, design}, {"plain", true, Published, design}} {
		exec(`INSERT INTO games VALUES ($1, 'ann', 1, $2, FALSE)`, game.id, game.listed)
		exec(`INSERT INTO game_versions VALUES ($1, 1, 'Old', '', 2, 2, 2, $2, '', '{"zh": {"Old": "老游戏"}}', '', $3, '""')`, game.id, i, game.design)
		exec(`INSERT INTO drafts VALUES ($1, 'ann', 'Old', 2, '', '', '/static/a.png', '', $2, $1, 1, 0, 0)`, game.id, game.status)
	}
	must(t, old.Close())

	db, err := store.Open(ctx, dir)
	must(t, err)
	defer func() { must(t, db.Close()) }()
	s := New(db, pool.New(1))
	must(t, s.InstallBundled(ctx))
	found, err := s.Gallery(ctx, search.Query{Keyword: "老游戏", Limit: 10}, "")
	must(t, err)
	if len(found) != 3 {
		t.Fatalf("found %v, want the three that were listed", found)
	}
	if plain := found[0]; plain.ID != "plain" || plain.Cover == "" || len(plain.Emblem.Cards) != emblemCards || plain.Author.Name != "Old Ann" {
		t.Errorf("the newest is %+v", plain)
	}
	if edited := found[1]; edited.Cover != "" {
		t.Errorf("a cover that may not have been published is shown: %+v", edited)
	}
	users, err := account.New(db, nil).Search(ctx, search.Query{Keyword: "old ANN", Limit: 10}, false)
	if err != nil || len(users) != 1 {
		t.Errorf("a search for the author finds %v, %v", users, err)
	}
}

func TestAnEmblemIsSmallWhateverTheGame(t *testing.T) {
	for declarations, want := range map[string]struct {
		kind         Kind
		cards, marks int
	}{
		``: {OtherGame, 0, 0},
		`deck = zone(cards(title = "Only", copies = 9), seen_by = NOBODY)`:                         {CardGame, 1, 0},
		`deck = zone(cards(title = "` + strings.Repeat("x", emblemBytes) + `"), seen_by = NOBODY)`: {CardGame, 0, 0},
		`board = grid(10, 10)`:          {BoardGame, 0, emblemSide * emblemSide},
		`path = track(["A", "B", "C"])`: {BoardGame, 0, 3},
	} {
		design := designOf(t, declarations)
		game, err := load.Game(design, rules.Setup{Players: 2})
		must(t, err)
		emblem, marks := emblemOf(design, game), 0
		if emblem.Board != nil {
			marks = len(emblem.Board.Marks)
		}
		if emblem.Kind != want.kind || len(emblem.Cards) != want.cards || marks != want.marks {
			t.Errorf("%.60s: got %s with %d cards and %d cells, want %v", declarations, emblem.Kind, len(emblem.Cards), marks, want)
		}
	}
}
