package match

import (
	"context"
	"errors"
	"log/slog"
	"testing"
	"time"

	"github.com/baize-games/baize/internal/catalog"
	"github.com/baize-games/baize/internal/cluster"
	"github.com/baize-games/baize/internal/pool"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/store/storetest"
)

// hearts starts a match between the users a, b, c and d.
func hearts(t *testing.T) (s *Service, id string) {
	ctx, db := t.Context(), storetest.Open(t)
	games := catalog.New(db, pool.New(1))
	must(t, games.InstallBundled(ctx))
	s, err := New(ctx, db, cluster.Alone(), games, Bots{Pool: pool.New(1), Wait: time.Hour}, slog.New(slog.DiscardHandler))
	must(t, err)
	dealt, err := s.Deal(ctx, Setup{
		Game:  catalog.Ref{ID: "hearts", Version: 1},
		Seats: []Seat{{UserID: "a"}, {UserID: "b"}, {UserID: "c"}, {UserID: "d"}},
	})
	must(t, err)
	must(t, db.Write(ctx, dealt.Begin))
	return s, dealt.ID()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// firstMove returns a legal command for whoever is asked first.
func firstMove(t *testing.T, s *Service, id string) (userID string, cmd Command) {
	must(t, s.Watch(t.Context(), id, "a", func(v View) { userID = v.Seats[v.Prompts[0].Seat].UserID }))
	must(t, s.Watch(t.Context(), id, userID, func(v View) {
		prompt := v.Prompts[0]
		pick := prompt.Actions[0].Pick
		cmd = Command{ID: "first", Prompt: prompt.ID}
		for _, card := range pick.From[:pick.Least] {
			cmd.CardIDs = append(cmd.CardIDs, card.ID)
		}
	}))
	return userID, cmd
}

func TestAfterAFailedCommitPlayersSeeWhatWasStored(t *testing.T) {
	for name, stored := range map[string]int{"lost": 0, "stored all the same": 1} {
		t.Run(name, func(t *testing.T) {
			s, id := hearts(t)
			userID, cmd := firstMove(t, s, id)
			var shown []int
			s.OnChange = func(c Change) {
				view, _ := c.View("a")
				shown = append(shown, view.Version)
			}
			s.write = func(ctx context.Context, work func(context.Context, *store.Tx) error) error {
				if stored == 1 {
					must(t, s.db.Write(ctx, work))
				}
				return errors.New("the disk failed")
			}
			acknowledged := 0
			submit := func() error {
				return s.Submit(t.Context(), id, userID, cmd, func(r Receipt) error { acknowledged = r.Version; return nil })
			}

			if err := submit(); !errors.Is(err, store.ErrUncertain) || acknowledged != 0 || len(shown) != 1 || shown[0] != stored {
				t.Fatalf("got %v, with move %d acknowledged and %v shown; want %d shown", err, acknowledged, shown, stored)
			}
			s.write = s.db.Write
			must(t, submit())
			must(t, s.Flush(t.Context()))
			lines := logged(t, s, id)
			if acknowledged != 1 || lines != 2 || shown[len(shown)-1] != 1 {
				t.Errorf("after the resend move %d is acknowledged, %v shown, and the log has %d lines", acknowledged, shown, lines)
			}
		})
	}
}

func TestNobodyHearsOfAMoveBeforeItIsCommitted(t *testing.T) {
	s, id := hearts(t)
	userID, cmd := firstMove(t, s, id)
	told := 0
	tell := func() {
		told++
		if version, _ := story(t, successor(t, s), id); version != 1 {
			t.Error("another reader cannot find the move yet")
		}
	}
	s.OnChange = func(Change) { tell() }
	must(t, s.Submit(t.Context(), id, userID, cmd, func(Receipt) error { tell(); return nil }))
	if told != 2 {
		t.Errorf("told %d times, want once by publishing and once by receipt", told)
	}
}

func TestTheShorterTimeLimitCounts(t *testing.T) {
	for _, c := range [][3]int{{0, 0, 0}, {30, 0, 30}, {0, 60, 60}, {30, 60, 30}, {90, 60, 60}} {
		if got := timeLimit(c[0], c[1]); got != c[2] {
			t.Errorf("with %d in the rules and %d in the room the limit is %d, want %d", c[0], c[1], got, c[2])
		}
	}
}
