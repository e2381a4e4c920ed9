package api

import (
	"cmp"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/match"
)

// MoveForm begins every answer to a prompt. It is exported because huma passes
// over embedded fields that are not.
type MoveForm struct {
	CommandID string `json:"commandId,omitempty" doc:"Any id of the client's; a move sent again with it is not made again"`
}

// Receipt says that a move is stored.
type Receipt struct {
	Version int `json:"version" doc:"That the move produced"`
}

type (
	answerForm struct {
		Lenient
		MoveForm
		Move
	}
	playForm struct {
		Lenient
		MoveForm
		CardIDs []string       `json:"cardIds"`
		Combo   engine.Reading `json:"combo,omitzero"`
	}
	skipForm struct {
		Lenient
		MoveForm
	}
	chooseForm struct {
		Lenient
		MoveForm
		Value  *int64 `json:"value,omitempty"`
		Choice *int64 `json:"choice,omitempty" doc:"Another name for value"`
	}

	// answering describes the input of a route that answers a prompt.
	answering[Form any] struct {
		SessionID string `path:"sessionId"`
		ActionID  string `path:"actionId"`
		Body      Form
	}
)

func (a *API) moveRoutes() {
	const prompt = "POST /games/{sessionId}/actions/{actionId}"
	routeMove[answerForm](a, endpoint{pattern: prompt, id: "answer", summary: "Answer any prompt"}, a.snapshotAfter)
	routeMove[answerForm](a, endpoint{pattern: prompt + "/submit", id: "submit", summary: "Answer any prompt, and get no snapshot back"}, wireReceipt)
	routeMove[playForm](a, endpoint{pattern: prompt + "/play-cards", id: "playCards", summary: "Answer with cards"}, a.snapshotAfter)
	routeMove[*skipForm](a, endpoint{pattern: prompt + "/skip", id: "skip", summary: "Answer with nothing"}, a.snapshotAfter)
	routeMove[chooseForm](a, endpoint{pattern: prompt + "/choose", id: "choose", summary: "Answer with an option"}, a.snapshotAfter)
}

// A moveForm is the body of a request that answers a prompt.
type moveForm interface {
	// command returns all of a command but its prompt. It refuses a form that would pass for a skip.
	command() (match.Command, error)
}

func (f answerForm) command() (match.Command, error) {
	if f.Action == "" {
		return match.Command{}, invalid("it needs an action")
	}
	return match.Command{ID: f.CommandID, Action: f.Action, CardIDs: f.CardIDs, Values: f.Values, Combo: f.Combo}, nil
}

func (f playForm) command() (match.Command, error) {
	if f.CardIDs == nil {
		return match.Command{}, invalid("it needs cardIds")
	}
	return match.Command{ID: f.CommandID, CardIDs: f.CardIDs, Combo: f.Combo}, nil
}

func (f *skipForm) command() (match.Command, error) {
	return match.Command{ID: cmp.Or(f, &skipForm{}).CommandID}, nil
}

func (f chooseForm) command() (match.Command, error) {
	choice := cmp.Or(f.Value, f.Choice)
	if choice == nil {
		return match.Command{}, invalid("it needs a value")
	}
	return match.Command{ID: f.CommandID, Choice: choice}, nil
}

func (a *API) snapshotAfter(r match.Receipt) (Written[Snapshot], error) {
	view, err := r.View()
	if err != nil {
		return nil, err
	}
	return a.snapshot(view), nil
}

func wireReceipt(r match.Receipt) (Written[Receipt], error) {
	var p pen
	p.number(`{"version":`, r.Version)
	p.put(`}`)
	return p.text, nil
}

// routeMove declares an endpoint that makes a move, and replies with what tell makes of it.
//
// huma only describes these. Its binding, and the second parse that it validates, would add a
// fifth to the cost of a move, and the match checks every command however it has come.
func routeMove[Form moveForm, Data any](a *API, e endpoint, tell func(match.Receipt) (Written[Data], error)) {
	serve := func(w http.ResponseWriter, r *http.Request) error {
		c, err := a.begin(e, w, r)
		if err != nil {
			return err
		}
		var form Form
		if err := c.readBody(&form); err != nil {
			return err
		}
		cmd, err := form.command()
		if err != nil {
			return err
		}
		cmd.Prompt = r.PathValue("actionId")
		var reply writtenReply[Data]
		if err := a.move(c, r.PathValue("sessionId"), cmd, func(receipt match.Receipt) (err error) {
			reply.Data, err = tell(receipt)
			return err
		}); err != nil {
			return err
		}
		reply.send(w)
		return nil
	}
	huma.Register[answering[Form], body[writtenReply[Data]]](a.rest, e.operation(func(ctx huma.Context, _ func(huma.Context)) {
		r, w := humago.Unwrap(ctx)
		if err := serve(w, r); err != nil {
			a.writeFailure(w, r, err)
		}
	}), nil)
}

func (a *API) move(c *call, matchID string, cmd match.Command, done func(match.Receipt) error) error {
	a.presence.note(c.User.ID)
	err := a.Matches.Submit(c, matchID, c.User.ID, cmd, done)
	a.tellRefusal(c.User.ID, matchID, cmd, err)
	return err
}
