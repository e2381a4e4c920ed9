package api

import (
	"slices"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/match"
)

// TakeBack is what the viewer can do about moves that have been made.
type TakeBack struct {
	Move    int              `json:"move" doc:"Names the viewer's last move, by the version that it produced; 0 for none"`
	CanAsk  bool             `json:"canAsk"`
	Reason  string           `json:"reason,omitempty" enum:"nothing_to_take_back,take_back_reveals,take_back_asked,take_back_limit,take_back_pending,left_match" doc:"Why not"`
	Request *TakeBackRequest `json:"request,omitempty" doc:"The latest, whoever made it"`
}

// TakeBackRequest is a player's wish to take back their last move.
type TakeBackRequest struct {
	Move       int          `json:"move"`
	PlayerID   string       `json:"playerId"`
	Moves      int          `json:"moves" doc:"How many it undoes: theirs and those made since"`
	Status     match.Status `json:"status" enum:"pending,granted,declined,withdrawn,lapsed"`
	AgreedIDs  []string     `json:"agreedIds"`
	AwaitedIDs []string     `json:"awaitedIds" doc:"Who has yet to answer"`
}

func (s seating) takeBack(t match.TakeBack) TakeBack {
	wire := TakeBack{Move: t.Move, CanAsk: t.Barred == nil}
	if t.Barred != nil {
		wire.Reason = t.Barred.Reason
	}
	if r := t.Latest; r != nil {
		ids := func(seats engine.Seats) []string { return each(slices.Collect(seats.All()), s.id) }
		wire.Request = &TakeBackRequest{r.Move, s.id(r.Seat), r.Moves, r.Status, ids(r.Agreed), ids(r.Awaited)}
	}
	return wire
}

type (
	// TakeBackPath names a move. It is exported because huma passes over embedded fields that are not.
	TakeBackPath struct {
		SessionID string `path:"sessionId"`
		Move      int    `path:"move" minimum:"1"`
	}
	consentForm struct {
		Agree bool `json:"agree" doc:"False declines or, from the player who asked, withdraws"`
	}
	consenting struct {
		TakeBackPath
		Body consentForm
	}
)

func (a *API) takeBackRoutes() {
	const move = "POST /games/{sessionId}/take-backs/{move}"
	route(a, endpoint{pattern: move, id: "askTakeBack", summary: "Ask to take back the caller's last move"}, a.askTakeBack)
	route(a, endpoint{pattern: move + "/answer", id: "answerTakeBack", summary: "Agree to a take-back, or decline it"}, a.answerTakeBack)
}

func (a *API) askTakeBack(c *call, in *TakeBackPath) (snapshot Snapshot, err error) {
	if err := a.payForWork(c); err != nil {
		return Snapshot{}, err
	}
	err = a.Matches.AskTakeBack(c, in.SessionID, c.User.ID, in.Move, func(v match.View) { snapshot = a.snapshot(v) })
	return snapshot, err
}

func (a *API) answerTakeBack(c *call, in *consenting) (snapshot Snapshot, err error) {
	if err := a.payForWork(c); err != nil {
		return Snapshot{}, err
	}
	err = a.Matches.AnswerTakeBack(c, in.SessionID, c.User.ID, in.Move, in.Body.Agree, func(v match.View) { snapshot = a.snapshot(v) })
	return snapshot, err
}
