package api

import (
	"github.com/baize-games/baize/internal/motion"
)

const motionPrefix = "/api/motion/"

// MotionConfig is the numbers that a camera game is played and checked by.
type MotionConfig motion.Config

// MotionGame is a camera game under one version of its rules.
type MotionGame struct {
	Mode         motion.Mode  `json:"mode" enum:"ball,fruit,baduanjin"`
	RulesVersion int          `json:"rulesVersion"`
	Scored       bool         `json:"scored" doc:"False of an exercise"`
	Config       MotionConfig `json:"config"`
}

func wireMotionGame(g motion.Game) MotionGame {
	return MotionGame{g.Mode, g.RulesVersion, g.Mode.Scored(), MotionConfig(g.Config)}
}

// MotionSession is one playing of a camera game. Its rules were frozen when it was created.
type MotionSession struct {
	SessionID string `json:"sessionId"`
	MotionGame
	State          motion.State  `json:"state" enum:"created,active,completed,aborted"`
	Consent        MotionConsent `json:"consent"`
	SavedToHistory bool          `json:"savedToHistory"`
	CreatedAt      int64         `json:"createdAt"`
	ExpiresAt      int64         `json:"expiresAt,omitempty" doc:"Absent while it is saved"`
	Result         *MotionResult `json:"result,omitempty" doc:"Absent until it is settled"`
}

// MotionConsent is what a player has agreed to.
type MotionConsent struct {
	Camera bool `json:"camera"`
	Save   bool `json:"save"`
}

// MotionOutcome is what the results of all modes have in common.
type MotionOutcome struct {
	Status             motion.State `json:"status" enum:"completed,aborted"`
	ActiveDurationMs   int64        `json:"activeDurationMs"`
	TrackingDurationMs int64        `json:"trackingDurationMs"`
	Score              *int64       `json:"score" doc:"Null for an exercise"`
}

// MotionResult is a stored result, with the summary under the name of its mode.
type MotionResult struct {
	MotionOutcome
	motion.Summary
	FinishedAt int64 `json:"finishedAt"`
}

func wireMotionSession(s motion.Session) MotionSession {
	session := MotionSession{
		SessionID: s.ID, MotionGame: wireMotionGame(s.Game), State: s.State, Consent: MotionConsent{s.CameraConsent, s.SaveConsent},
		SavedToHistory: s.Saved, CreatedAt: s.CreatedAt, ExpiresAt: s.ExpiresAt,
	}
	if s.Settled() {
		session.Result = &MotionResult{MotionOutcome{s.State, s.ActiveMs, s.TrackingMs, s.Score}, s.Summary, s.FinishedAt}
	}
	return session
}

// MotionClaim is what the settlements of all modes have in common.
type MotionClaim struct {
	Mode motion.Mode `json:"mode" enum:"ball,fruit,baduanjin"`
	MotionOutcome
}

func (m MotionClaim) with(summary motion.Summary, attempts ...motion.BaduanjinAttempt) motion.Settlement {
	result := motion.Result{ActiveMs: m.ActiveDurationMs, TrackingMs: m.TrackingDurationMs, Score: m.Score, Summary: summary}
	return motion.Settlement{Mode: m.Mode, Status: m.Status, Result: result, Attempts: attempts}
}

// BallResult settles a session of the balance ball.
type BallResult struct {
	MotionClaim
	Summary motion.BallSummary `json:"summary"`
}

func (r BallResult) settlement() motion.Settlement { return r.with(motion.Summary{Ball: &r.Summary}) }

// FruitResult settles a session of fruit slicing.
type FruitResult struct {
	MotionClaim
	Summary motion.FruitSummary `json:"summary"`
}

func (r FruitResult) settlement() motion.Settlement { return r.with(motion.Summary{Fruit: &r.Summary}) }

// BaduanjinResult settles a session of the exercise.
type BaduanjinResult struct {
	MotionClaim
	Summary  motion.BaduanjinSummary   `json:"summary"`
	Attempts []motion.BaduanjinAttempt `json:"attempts" doc:"At most 64, in the order in which they were made"`
}

func (r BaduanjinResult) settlement() motion.Settlement {
	return r.with(motion.Summary{Baduanjin: &r.Summary}, r.Attempts...)
}

// MotionWrite is part of the input of every write, so that OpenAPI names the header that checkCSRF reads.
type MotionWrite struct {
	CSRFToken string `header:"X-CSRF-Token" doc:"From GET /api/user/csrf. Required with the cookie, and not with a bearer token"`
}

type (
	motionID struct {
		ID string `path:"id"`
	}
	motionAction struct {
		MotionWrite
		ID string `path:"id"`
	}
	motionChange[T any] struct {
		MotionWrite
		ID   string `path:"id"`
		Body T
	}
	motionPost[T any] struct {
		MotionWrite
		Body T
	}
	motionSessionForm struct {
		SessionID string      `json:"sessionId" pattern:"^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$" patternDescription:"a UUID" doc:"A UUID of the client's own, which makes the request safe to repeat"`
		Mode      motion.Mode `json:"mode" enum:"ball,fruit,baduanjin"`
	}
	motionConsentForm struct {
		Camera *bool `json:"camera,omitempty" doc:"Absent leaves it as it is"`
		Save   *bool `json:"save,omitempty" doc:"False also takes a saved result out of the history"`
	}
)

func (a *API) motionRoutes() {
	route(a, endpoint{pattern: "GET /motion/games", id: "listMotionGames", summary: "List the camera games", public: true}, a.listMotionGames)
	route(a, endpoint{pattern: "GET /motion/sessions/{id}", id: "getMotionSession", summary: "Get a session"}, a.getMotionSession)
	sessionWrite(a, endpoint{pattern: "POST /motion/sessions", id: "createMotionSession", summary: "Create a session"}, a.createMotionSession)
	sessionWrite(a, endpoint{pattern: "PUT /motion/sessions/{id}/consent", id: "setMotionConsent", summary: "Give or withdraw consent"}, a.setMotionConsent)
	sessionWrite(a, endpoint{pattern: "POST /motion/sessions/{id}/start", id: "startMotionSession", summary: "Start a session"}, a.startMotionSession)
	settlementRoute[BallResult](a, endpoint{pattern: "POST /motion/sessions/{id}/results/ball", id: "settleBall", summary: "Settle the balance ball"})
	settlementRoute[FruitResult](a, endpoint{pattern: "POST /motion/sessions/{id}/results/fruit", id: "settleFruit", summary: "Settle fruit slicing"})
	settlementRoute[BaduanjinResult](a, endpoint{pattern: "POST /motion/sessions/{id}/results/baduanjin", id: "settleBaduanjin", summary: "Settle the exercise"})
	sessionWrite(a, endpoint{pattern: "POST /motion/sessions/{id}/save", id: "saveMotionResult", summary: "Save a result to the caller's history"}, a.saveMotionResult)
	a.motionRecordRoutes()
}

// sessionWrite declares an endpoint that is charged for, and replies with the session that it wrote.
func sessionWrite[In any](a *API, e endpoint, write func(*call, *In) (motion.Session, error)) {
	e.maxBytes = 32 << 10 // ample for 64 attempts, and no room for a picture
	route(a, e, func(c *call, in *In) (MotionSession, error) {
		if err := a.payForWork(c); err != nil {
			return MotionSession{}, err
		}
		session, err := write(c, in)
		return wireMotionSession(session), err
	})
}

func settlementRoute[Result interface{ settlement() motion.Settlement }](a *API, e endpoint) {
	sessionWrite(a, e, func(c *call, in *motionChange[Result]) (motion.Session, error) {
		return a.Motion.Settle(c, c.User.ID, in.ID, in.Body.settlement())
	})
}

func (a *API) listMotionGames(c *call, _ *none) ([]MotionGame, error) {
	games, err := a.Motion.Games(c)
	return each(games, wireMotionGame), err
}

func (a *API) getMotionSession(c *call, in *motionID) (MotionSession, error) {
	session, err := a.Motion.Get(c, c.User.ID, in.ID)
	return wireMotionSession(session), err
}

func (a *API) createMotionSession(c *call, in *motionPost[motionSessionForm]) (motion.Session, error) {
	return a.Motion.Create(c, c.User.ID, in.Body.SessionID, in.Body.Mode)
}

func (a *API) setMotionConsent(c *call, in *motionChange[motionConsentForm]) (motion.Session, error) {
	return a.Motion.Consent(c, c.User.ID, in.ID, motion.Choices{Camera: in.Body.Camera, Save: in.Body.Save})
}

func (a *API) startMotionSession(c *call, in *motionAction) (motion.Session, error) {
	return a.Motion.Start(c, c.User.ID, in.ID)
}

func (a *API) saveMotionResult(c *call, in *motionAction) (motion.Session, error) {
	return a.Motion.Save(c, c.User.ID, in.ID)
}
