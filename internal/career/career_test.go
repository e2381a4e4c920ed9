package career

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/store/storetest"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A past is a match as the release before ratings stored it.
type past struct {
	game   string
	ending match.Ending
	seats  []match.Seat
}

// upgrade stores matches in the schema from before ratings, and opens that database.
func upgrade(t testing.TB, matches []past) *Service {
	ctx, dir := t.Context(), t.TempDir()
	old := storetest.Old(t, dir, 4)
	tx, err := old.BeginTx(ctx, nil)
	must(t, err)
	exec := func(query string, args ...any) {
		_, err := tx.ExecContext(ctx, query, args...)
		must(t, err)
	}
	for _, game := range []string{"rummy", "whist"} {
		exec(`INSERT INTO games VALUES ($1, '', 1, TRUE, FALSE)`, game)
		exec(`INSERT INTO game_versions VALUES ($1, 1, $1, '', 2, 1, 4, 0, '', '{}', '', '{}', '')`, game)
	}
	for i, m := range matches {
		id := fmt.Sprintf("%06d", i)
		exec(`INSERT INTO matches VALUES ($1, '', $2, 1, $2, '{}', 0, FALSE, '', 0, NULL, $3, $4, '')`, id, m.game, 1+i/2, m.ending)
		for seat, s := range m.seats {
			exec(`INSERT INTO match_seats VALUES ($1, $2, $3, $3, '', $4, 0, 0, $5, $6, $7, $8, 0)`, id, seat, s.UserID, s.Bot, s.Score, s.Place, s.Won, s.Quit)
		}
	}
	must(t, tx.Commit())
	must(t, old.Close())
	return New(storetest.Upgraded(t, dir))
}

func duel(game, winner, loser string) past {
	return past{game, match.Completed, []match.Seat{{UserID: winner, Place: 1, Won: true, Score: 10}, {UserID: loser, Place: 2, Score: 4}}}
}

// whole follows a history to its end.
func whole(t *testing.T, s *Service, userID string, q Query) (entries []Entry) {
	for {
		page, err := s.History(t.Context(), userID, q)
		if must(t, err); len(page.Entries) > q.Limit {
			t.Fatalf("a page of %d has %d entries", q.Limit, len(page.Entries))
		}
		if entries, q.After = append(entries, page.Entries...), page.Next; page.Next == "" {
			return entries
		}
	}
}

func TestMatchesFromBeforeRatingsCount(t *testing.T) {
	s := upgrade(t, []past{
		{"whist", match.Completed, []match.Seat{{UserID: "ann", Place: 1}}},
		duel("rummy", "bob", "ann"),
		{"rummy", match.Completed, []match.Seat{{UserID: "ann", Place: 1, Won: true, Score: 99, Quit: true}, {UserID: "bob", Place: 2}}},
		{"rummy", match.Completed, []match.Seat{{UserID: "ann", Place: 1, Score: 6}, {UserID: "bot", Bot: match.Easy, Place: 1, Score: 6}}},
		duel("rummy", "ann", "bob"),
		{"rummy", match.Abandoned, []match.Seat{{UserID: "ann"}, {UserID: "bob", Quit: true}}},
		duel("rummy", "ann", "bob"),
		{"rummy", "", []match.Seat{{UserID: "ann"}, {UserID: "bob"}}},
	})
	var outcomes []Outcome
	for _, e := range whole(t, s, "ann", Query{Limit: 3}) {
		outcomes = append(outcomes, e.Outcome)
	}
	if want := []Outcome{Win, Unfinished, Win, Draw, Forfeit, Loss, Loss}; !slices.Equal(outcomes, want) {
		t.Errorf("got %v, want %v", outcomes, want)
	}
	games, err := s.Statistics(t.Context(), "ann")
	must(t, err)
	if g := games[0]; len(games) != 2 || g.Latest.GameName != "rummy" || g.Played != 5 || g.Won != 2 || g.Drawn != 1 ||
		*g.MeanScore != 7.5 || g.Streak != 2 || g.Standing != (Standing{}) || g.Course != nil {
		t.Errorf("got %+v", games)
	}
	if entries := whole(t, s, "bot", Query{Limit: 3}); entries != nil {
		t.Errorf("a bot has the history %+v", entries)
	}
}

func TestPagesGiveEachMatchThatPassesAFilterOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	matches := []past{duel("whist", "cat", "ann")} // further back than one page looks
	for range searchDepth + 50 {
		players := []string{"ann", "bob"}
		if random.IntN(10) == 0 {
			slices.Reverse(players)
		}
		matches = append(matches, duel([]string{"rummy", "whist"}[random.IntN(2)], players[0], players[1]))
	}
	s := upgrade(t, matches)
	for _, q := range []Query{{Limit: 100}, {GameID: "whist", Limit: 33}, {Outcome: Loss, Limit: 7}, {With: "cat", Limit: 1}, {Outcome: Draw, Limit: 5}, {GameID: "rummy", Outcome: Loss, With: "bob", Limit: 9}} {
		var got, want []string
		for _, e := range whole(t, s, "ann", q) {
			got = append(got, e.Match.ID)
		}
		for i, m := range slices.Backward(matches) {
			winner, loser := m.seats[0].UserID, m.seats[1].UserID
			if (q.GameID == "" || q.GameID == m.game) && (q.With == "" || q.With == winner || q.With == loser) &&
				(q.Outcome == "" || q.Outcome == Loss && loser == "ann") {
				want = append(want, fmt.Sprintf("%06d", i))
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%+v: got %v, want %v", q, got, want)
		}
	}
}

func TestAMatchWithBothAGuestAndTheirAccountCountsOnce(t *testing.T) {
	s := upgrade(t, []past{duel("rummy", "guest", "ann"), duel("rummy", "guest", "bob"), duel("whist", "bob", "ann")})
	must(t, s.db.Write(t.Context(), func(ctx context.Context, tx *store.Tx) error { return Transfer(ctx, tx, "guest", "ann") }))
	games, err := s.Statistics(t.Context(), "ann")
	if must(t, err); len(games) != 2 || games[0].Played != 1 || games[1].Played != 2 || games[1].Won != 1 {
		t.Errorf("got %+v", games)
	}
	if games, err := s.Statistics(t.Context(), "guest"); err != nil || len(games) > 0 {
		t.Errorf("the guest keeps %+v, %v", games, err)
	}
}

func BenchmarkCareerOf50000(b *testing.B) {
	matches := make([]past, 50_000)
	for i := range matches {
		matches[i] = duel("rummy", []string{"ann", "bob"}[i%2], []string{"bob", "ann"}[i%2])
	}
	s := upgrade(b, matches)
	for name, q := range map[string]Query{"page": {Limit: 20, After: "025000"}, "search": {Limit: 20, GameID: "rummy", With: "cat"}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := s.History(b.Context(), "ann", q)
				must(b, err)
			}
		})
	}
	b.Run("statistics", func(b *testing.B) {
		for b.Loop() {
			_, err := s.Statistics(b.Context(), "ann")
			must(b, err)
		}
	})
}

func TestACourseIsTheLatestRatingsAmongOtherResults(t *testing.T) {
	pasts := slices.Repeat([]past{duel("rummy", "ann", "bob")}, 3*courseLength)
	s, ctx := upgrade(t, pasts), t.Context()
	const rated = 3 * courseLength / 2
	// Matches end in pairs. The first of each is rated, and they have ended in the wrong order.
	must(t, s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		return tx.ExecEach(ctx, []string{
			`UPDATE results SET rated = $1 + 1 - ended_at, rating = 2000 + $1 + 1 - ended_at, gain = 1 WHERE CAST(match_id AS BIGINT) % 2 = 0`,
			`INSERT INTO skills VALUES ('ann', 'rummy', 25, 1, $1)`,
		}, rated)
	}))
	games, err := s.Statistics(ctx, "ann")
	must(t, err)
	var want []int64
	for n := int64(rated - courseLength); n <= rated; n++ {
		want = append(want, 2000+n)
	}
	if !slices.Equal(games[0].Course, want) {
		t.Errorf("got %v, want %v", games[0].Course, want)
	}
}
