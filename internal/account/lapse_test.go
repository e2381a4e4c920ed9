package account_test

import (
	"context"
	"log/slog"
	"testing"
	"testing/synctest"
	"time"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/store/storetest"
)

func TestGuestsLapseAfterAnIdleDayUnlessHeld(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		db, ctx := storetest.Open(t), t.Context()
		accounts := account.New(db, slog.New(slog.DiscardHandler))
		ok := func(err error) {
			t.Helper()
			if err != nil {
				t.Fatal(err)
			}
		}
		guests := map[string]account.Session{}
		for _, name := range []string{"active", "banned", "held", "idle"} {
			session, err := accounts.NewGuest(ctx, name)
			ok(err)
			guests[name] = session
		}
		_, err := accounts.Register(ctx, account.Session{}, account.SignUp{Email: "a@example.org", Name: "member", Password: "secret"})
		ok(err)
		ok(accounts.Ban(ctx, guests["banned"].User.ID, ""))
		held := guests["held"].User.ID
		accounts.Holds = []account.Hold{func(_ context.Context, _ store.Reader, id string) (bool, error) { return id == held, nil }}
		use := func(name string) {
			t.Helper()
			_, err := accounts.Authenticate(ctx, guests[name].Token)
			ok(err)
		}
		after := func(wait time.Duration, want string) {
			t.Helper()
			time.Sleep(wait)
			ok(accounts.Sweep(ctx))
			ok(accounts.LapseGuests(ctx))
			var left string
			ok(db.QueryRowContext(ctx, `SELECT STRING_AGG(name, ' ' ORDER BY name) FROM users`).Scan(&left))
			if left != want {
				t.Errorf("at %v the users are %s, want %s", time.Now(), left, want)
			}
		}

		after(59*time.Minute, "active banned held idle member")
		use("idle") // too soon to be recorded, and yet it must count
		after(24*time.Hour-time.Second, "active banned held idle member")
		use("active")
		after(2*time.Minute, "active banned held member")
		after(100*24*time.Hour, "banned held member")
		use("held")
		held = ""
		after(25*time.Hour, "banned member")
	})
}
