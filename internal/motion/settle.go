package motion

import (
	"context"
	"reflect"
	"slices"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

// A Result is what came of a session.
type Result struct {
	ActiveMs   int64  // on the game's clock, which stops for pauses
	TrackingMs int64  // of that, with the player in sight
	Score      *int64 // nil for an exercise
	Summary    Summary
}

// A Summary has the counts of one mode.
type Summary struct {
	Ball      *BallSummary      `json:"ball,omitempty"`
	Fruit     *FruitSummary     `json:"fruit,omitempty"`
	Baduanjin *BaduanjinSummary `json:"baduanjin,omitempty"`
}

// BallSummary is how the ball fared.
type BallSummary struct {
	TargetsHit int64 `json:"targetsHit"`
	ReachedEnd bool  `json:"reachedEnd"`
	Collisions int64 `json:"collisions"`
}

// FruitSummary is what became of the fruit.
type FruitSummary struct {
	CutCount  int64 `json:"cutCount"`
	MissCount int64 `json:"missCount"`
	MaxCombo  int64 `json:"maxCombo"`
}

// BaduanjinSummary is the progress through each form, in the order of the rules.
type BaduanjinSummary struct {
	Forms []BaduanjinForm `json:"forms"`
}

// A BaduanjinForm is the progress through one form.
type BaduanjinForm struct {
	Action          string `json:"action" enum:"tuotian,danju"`
	CompletedStages int    `json:"completedStages"`
	Completed       bool   `json:"completed"`
}

// A BaduanjinAttempt is one unbroken hold of a stage.
type BaduanjinAttempt struct {
	BaduanjinStep
	HeldMs    int64 `json:"heldMs"`
	Completed bool  `json:"completed"`
}

// A Settlement is a client's account of how a session ended.
type Settlement struct {
	Mode   Mode
	Status State
	Result
	Attempts []BaduanjinAttempt
}

var (
	errWrongMode  = refusal.New(refusal.Illegal, "mode_mismatch", "The route, the result and the session must all be of one game.")
	errNotStarted = refusal.New(refusal.Conflict, "session_not_started", "This session has not been started.")
	errDiffers    = refusal.New(refusal.Conflict, "result_differs", "This session already has a different result.")
)

// Settle ends a session with its one result. Given the same again, it changes nothing.
func (s *Service) Settle(ctx context.Context, userID, id string, claim Settlement) (Session, error) {
	return s.change(ctx, userID, id, func(ctx context.Context, tx *store.Tx, session *Session) error {
		switch {
		case claim.Mode != session.Mode || claim.Summary.mode() != session.Mode:
			return errWrongMode
		case session.State == Created:
			return errNotStarted
		case session.Settled():
			return session.checkSame(ctx, tx, claim)
		}
		if err := claim.check(session.Config); err != nil {
			return err
		}
		return session.settle(ctx, tx, claim)
	})
}

func (s Summary) mode() Mode {
	switch {
	case s.Ball != nil:
		return Ball
	case s.Fruit != nil:
		return Fruit
	case s.Baduanjin != nil:
		return Baduanjin
	}
	return ""
}

func (s *Session) checkSame(ctx context.Context, r store.Reader, claim Settlement) error {
	attempts, err := attemptsOf(ctx, r, s.ID)
	if err == nil && (claim.Status != s.State || !reflect.DeepEqual(claim.Result, s.Result) || !slices.Equal(claim.Attempts, attempts)) {
		return errDiffers
	}
	return err
}

func (s *Session) settle(ctx context.Context, tx *store.Tx, claim Settlement) error {
	s.State, s.Result, s.FinishedAt = claim.Status, claim.Result, now()
	s.ExpiresAt = expiry(s.FinishedAt)
	if err := tx.Exec(ctx, `INSERT INTO motion_results (session_id, tracking_ms, summary) VALUES ($1, $2, $3)`,
		s.ID, s.TrackingMs, store.JSON{Of: s.Summary}); err != nil {
		return err
	}
	for i, a := range claim.Attempts {
		if err := tx.Exec(ctx, `INSERT INTO motion_attempts (session_id, ordinal, action, stage, held_ms, completed) VALUES ($1, $2, $3, $4, $5, $6)`,
			s.ID, i, a.Action, a.Stage, a.HeldMs, a.Completed); err != nil {
			return err
		}
	}
	return tx.Exec(ctx, `UPDATE motion_sessions SET state = $1, score = $2, active_ms = $3, finished_at = $4, expires_at = $5 WHERE id = $6`,
		s.State, s.Score, s.ActiveMs, s.FinishedAt, s.ExpiresAt, s.ID)
}

func attemptsOf(ctx context.Context, r store.Reader, id string) ([]BaduanjinAttempt, error) {
	return store.Select(ctx, r, func(a *BaduanjinAttempt) []any { return []any{&a.Action, &a.Stage, &a.HeldMs, &a.Completed} },
		`SELECT action, stage, held_ms, completed FROM motion_attempts WHERE session_id = $1 ORDER BY ordinal`, id)
}
