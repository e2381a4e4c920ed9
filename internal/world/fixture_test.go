package world

import (
	"errors"
	"log/slog"
	"sync"
	"testing"
	"time"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/cluster"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store/storetest"
)

// A fixture is a world on a real database, whose clock stands still.
type fixture struct {
	*Service
	t     *testing.T
	clock time.Time

	mu    sync.Mutex
	heard []Event
}

// open returns a world with a content file.
func open(t *testing.T, content string) *fixture {
	t.Helper()
	f := &fixture{Service: &Service{db: storetest.Open(t), node: cluster.Alone()}, t: t, clock: time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)}
	if err := f.reopen(content); err != nil {
		t.Fatal(err)
	}
	return f
}

func (f *fixture) reopen(content string) error {
	s, err := New(f.t.Context(), f.db, f.node, must(ParseContent("test.json", []byte(content))), slog.Default())
	if err != nil {
		return err
	}
	s.Now = func() time.Time { return f.clock }
	s.OnEvent = func(e Event) {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.heard = append(f.heard, e)
	}
	f.Service = s
	return nil
}

func (f *fixture) wait(d time.Duration) { f.clock = f.clock.Add(d) }

// player makes a guest with a character. Characters are numbered from 1.
func (f *fixture) player(name string) Command {
	cmd := Command{UserID: must(account.New(f.db, slog.Default()).NewGuest(f.t.Context(), "Guest")).User.ID}
	must(f.Create(f.t.Context(), cmd, name))
	return cmd
}

func (f *fixture) has(who Command, item string) int64 {
	return must(f.readAs(f.t.Context(), who.UserID, func(v *view, me *Character) (int64, error) { return v.balance(purse(me.ID), item) }))
}

func (f *fixture) exec(query string) {
	f.t.Helper()
	if err := f.db.Exec(f.t.Context(), query); err != nil {
		f.t.Fatal(err)
	}
}

// refused returns a check of a call's results.
func (f *fixture) refused(reason string) func(any, error) {
	return func(_ any, err error) {
		f.t.Helper()
		if r, ok := errors.AsType[*refusal.Error](err); !ok || r.Reason != reason {
			f.t.Errorf("got %v, want the refusal %s", err, reason)
		}
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
