package motion

import (
	"crypto/rand"
	"errors"
	"log/slog"
	"testing"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store/storetest"
)

// A fixture is a Service on a real database, with a registered user "ann".
type fixture struct {
	*Service
	t testing.TB
}

func open(t testing.TB) fixture {
	f := fixture{New(storetest.Open(t), slog.New(slog.NewTextHandler(t.Output(), nil))), t}
	f.register("ann")
	return f
}

func (f fixture) register(id string) {
	f.exec(`INSERT INTO users (id, name, email, role, created_at) VALUES ($1, $1, $1, 'user', 0)`, id)
}

func (f fixture) exec(query string, args ...any) {
	f.t.Helper()
	f.ok(f.db.Exec(f.t.Context(), query, args...))
}

func (f fixture) ok(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f fixture) must[T any](result T, err error) T {
	f.t.Helper()
	f.ok(err)
	return result
}

func (f fixture) count(table string) (n int) {
	f.t.Helper()
	f.ok(f.db.QueryRowContext(f.t.Context(), `SELECT COUNT(*) FROM `+table).Scan(&n))
	return n
}

// started returns the id of an active session.
func (f fixture) started(userID string, mode Mode) string {
	f.t.Helper()
	id := f.must(f.Create(f.t.Context(), userID, rand.Text(), mode)).ID
	f.must(f.Consent(f.t.Context(), userID, id, Choices{Camera: new(true)}))
	return f.must(f.Start(f.t.Context(), userID, id)).ID
}

func (f fixture) save(userID, id string) Session {
	f.t.Helper()
	f.must(f.Consent(f.t.Context(), userID, id, Choices{Save: new(true)}))
	return f.must(f.Save(f.t.Context(), userID, id))
}

// played returns a session that is settled and saved.
func (f fixture) played(userID string, claim Settlement) Session {
	f.t.Helper()
	return f.save(userID, f.must(f.Settle(f.t.Context(), userID, f.started(userID, claim.Mode), claim)).ID)
}

// fruit is a whole round with so many cuts.
func fruit(cuts int64) Settlement {
	return Settlement{Mode: Fruit, Status: Completed, Result: Result{60000, 60000, new(10 * cuts), Summary{Fruit: &FruitSummary{CutCount: cuts}}}}
}

// leftEarly is half a round with so many cuts.
func leftEarly(cuts int64) Settlement {
	claim := fruit(cuts)
	claim.Status, claim.ActiveMs, claim.TrackingMs = Aborted, 30000, 30000
	return claim
}

// reasonOf names the outcome of a call: "", a refusal's reason, or another error's text.
func reasonOf[T any](_ T, err error) string {
	if refused, ok := errors.AsType[*refusal.Error](err); ok {
		return refused.Reason
	}
	if err != nil {
		return err.Error()
	}
	return ""
}

func want[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}
