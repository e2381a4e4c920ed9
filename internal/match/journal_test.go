package match

import (
	"errors"
	"log/slog"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/cluster"
	"github.com/baize-games/baize/internal/store"
)

// successor returns the service that would start on s's database if s were killed now.
func successor(t *testing.T, s *Service) *Service {
	next, err := New(t.Context(), s.db, cluster.Alone(), s.games, s.crew.Bots, slog.New(slog.DiscardHandler))
	must(t, err)
	return next
}

func story(t *testing.T, s *Service, id string) (version int, log []engine.Entry) {
	must(t, s.withViewer(t.Context(), id, Anyone, func(m *match, _ engine.Seat) error {
		version, log = m.version(), m.state.Log()
		return nil
	}))
	return version, log
}

func rows(t *testing.T, s *Service, table string) int {
	counts, err := store.Select(t.Context(), s.db, store.Column[int], `SELECT COUNT(*) FROM `+table)
	must(t, err)
	return counts[0]
}

// logged returns how many lines of a match are in its log.
func logged(t *testing.T, s *Service, id string) int {
	lines, err := readLog(t.Context(), s.db, id)
	must(t, err)
	return len(lines)
}

func TestAKillAtAnyMomentLeavesTheMatchAsItWas(t *testing.T) {
	t.Parallel()
	ctx, random, takenBack := t.Context(), rand.New(rand.NewPCG(3, 4)), 0
	s, id := hearts(t)
	for moves := 0; moves < 45; {
		switch random.IntN(12) {
		case 0:
			s = successor(t, s)
		case 1:
			s.forget(id)
		case 2:
			must(t, s.Flush(ctx))
		default:
			userID, cmd := firstMove(t, s, id)
			cmd.ID, moves = "", moves+1
			var made int
			must(t, s.Submit(ctx, id, userID, cmd, func(r Receipt) error { made = r.Version; return nil }))
			if random.IntN(4) == 0 && s.AskTakeBack(ctx, id, userID, made, func(View) {}) == nil {
				for _, other := range []string{"a", "b", "c", "d"} {
					_ = s.AnswerTakeBack(ctx, id, other, made, true, func(View) {}) // the asker has no say
				}
			}
		}
		version, log := story(t, s, id)
		if v, l := story(t, successor(t, s), id); v != version || !reflect.DeepEqual(l, log) {
			t.Fatalf("after %d moves the match is at version %d with %d lines, and would come back at %d with %d", moves, version, len(log), v, len(l))
		}
		audit, err := Examine(ctx, s.db, s.games, id)
		if must(t, err); audit.Flaw != nil || audit.State.Moves() != len(log)-1 {
			t.Fatalf("an audit finds %d of %d moves, and %v", audit.State.Moves(), len(log)-1, audit.Flaw)
		}
		takenBack = version - (len(log) - 1)
	}
	if takenBack == 0 {
		t.Error("no move was taken back")
	}
}

func TestTheJournalKeepsOnlyWhatTheLogsLack(t *testing.T) {
	t.Parallel()
	s, id := hearts(t)
	move := func() {
		userID, cmd := firstMove(t, s, id)
		cmd.ID = ""
		must(t, s.Submit(t.Context(), id, userID, cmd, func(Receipt) error { return nil }))
	}
	expect := func(when string, inJournal, inLog int) {
		t.Helper()
		must(t, s.emptyJournal(t.Context(), time.Now().Add(-time.Hour)))
		if journal, log := rows(t, s, "match_journal"), logged(t, s, id); journal != inJournal || log != inLog {
			t.Errorf("%s the journal has %d rows and the log %d, want %d and %d", when, journal, log, inJournal, inLog)
		}
	}
	for range mostUnsaved + 2 {
		move()
	}
	expect("after a long run", 2, 1+mostUnsaved)
	s = successor(t, s)
	expect("after a kill", 2, 1+mostUnsaved)
	must(t, s.Flush(t.Context()))
	expect("after a flush", 0, 3+mostUnsaved)
}

func TestADamagedLineSpoilsOnlyItsOwnMatch(t *testing.T) {
	t.Parallel()
	for _, damage := range []string{`UPDATE match_log SET lines = '{'`, `UPDATE match_journal SET lines = SUBSTR(lines, 1, 40)`} {
		s, id := hearts(t)
		userID, cmd := firstMove(t, s, id)
		must(t, s.Submit(t.Context(), id, userID, cmd, func(Receipt) error { return nil }))
		must(t, s.db.Exec(t.Context(), damage))
		s = successor(t, s)
		if err := s.Watch(t.Context(), id, userID, func(View) {}); !errors.Is(err, errBroken) {
			t.Errorf("after %s, looking gives %v", damage, err)
		}
		if must(t, s.Flush(t.Context())); rows(t, s, "match_journal") != 0 {
			t.Errorf("after %s, the journal cannot be emptied", damage)
		}
		must(t, s.Abandon(t.Context(), id, userID))
	}
}
