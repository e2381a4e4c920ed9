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

func (t *teller) takeBack(b *match.TakeBack) {
	t.number(`,"takeBack":{"move":`, b.Move)
	if t.truth(`,"canAsk":`, b.Barred == nil); b.Barred != nil {
		t.token(`,"reason":`, b.Barred.Reason)
	}
	if r := b.Latest; r != nil {
		ids := func(seats engine.Seats) []string { return each(slices.Collect(seats.All()), t.id) }
		t.other(`,"request":`, TakeBackRequest{r.Move, t.id(r.Seat), r.Moves, r.Status, ids(r.Agreed), ids(r.Awaited)})
	}
	t.put(`}`)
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
	routeWritten(a, endpoint{pattern: move, id: "askTakeBack", summary: "Ask to take back the caller's last move"}, a.askTakeBack)
	routeWritten(a, endpoint{pattern: move + "/answer", id: "answerTakeBack", summary: "Agree to a take-back, or decline it"}, a.answerTakeBack)
}

func (a *API) askTakeBack(c *call, in *TakeBackPath) (snapshot Written[Snapshot], err error) {
	if err := a.payForWork(c); err != nil {
		return nil, err
	}
	err = a.Matches.AskTakeBack(c, in.SessionID, c.User.ID, in.Move, func(v match.View) { snapshot = a.snapshot(v) })
	return snapshot, err
}

func (a *API) answerTakeBack(c *call, in *consenting) (snapshot Written[Snapshot], err error) {
	if err := a.payForWork(c); err != nil {
		return nil, err
	}
	err = a.Matches.AnswerTakeBack(c, in.SessionID, c.User.ID, in.Move, in.Body.Agree, func(v match.View) { snapshot = a.snapshot(v) })
	return snapshot, err
}
