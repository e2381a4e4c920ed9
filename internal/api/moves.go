package api

import (
	"cmp"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/match"
)

// MoveForm begins every answer to a prompt. It is exported because huma passes
// over embedded fields that are not.
type MoveForm struct {
	CommandID  string `json:"commandId,omitempty" doc:"Any id of the client's; a move sent again with it is not made again"`
	Connection string `json:"connection,omitempty" doc:"The name of a connection of the caller's that takes changes. This move's are not sent to it, as the reply tells of them"`
}

// Receipt says that a move is stored.
type Receipt struct {
	Version int      `json:"version" doc:"That the move produced"`
	Changes *Changes `json:"changes,omitempty" doc:"Those that the named connection was spared"`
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
	routeMove[answerForm, Snapshot](a, endpoint{pattern: prompt, id: "answer", summary: "Answer any prompt"}, a.tellSnapshot)
	routeMove[answerForm, Receipt](a, endpoint{pattern: prompt + "/submit", id: "submit", summary: "Answer any prompt, and get no snapshot back"}, tellReceipt)
	routeMove[playForm, Snapshot](a, endpoint{pattern: prompt + "/play-cards", id: "playCards", summary: "Answer with cards"}, a.tellSnapshot)
	routeMove[*skipForm, Snapshot](a, endpoint{pattern: prompt + "/skip", id: "skip", summary: "Answer with nothing"}, a.tellSnapshot)
	routeMove[chooseForm, Snapshot](a, endpoint{pattern: prompt + "/choose", id: "choose", summary: "Answer with an option"}, a.tellSnapshot)
}

// A moveForm is the body of a request that answers a prompt.
type moveForm interface {
	// read returns the answer, or refuses a form that would pass for a skip.
	read() (MoveForm, match.Command, error)
}

func (f answerForm) read() (MoveForm, match.Command, error) {
	return f.MoveForm, match.Command{Action: f.Action, CardIDs: f.CardIDs, Values: f.Values, Combo: f.Combo}, needs("an action", f.Action != "")
}

func (f playForm) read() (MoveForm, match.Command, error) {
	return f.MoveForm, match.Command{CardIDs: f.CardIDs, Combo: f.Combo}, needs("cardIds", f.CardIDs != nil)
}

func (f *skipForm) read() (MoveForm, match.Command, error) {
	return cmp.Or(f, &skipForm{}).MoveForm, match.Command{}, nil
}

func (f chooseForm) read() (MoveForm, match.Command, error) {
	choice := cmp.Or(f.Value, f.Choice)
	return f.MoveForm, match.Command{Choice: choice}, needs("a value", choice != nil)
}

func needs(what string, has bool) error {
	if has {
		return nil
	}
	return invalid("it needs " + what)
}

func (a *API) tellSnapshot(m *mover, r match.Receipt) error {
	view, err := r.View()
	if err == nil {
		m.reply.snapshot(&view, a.online)
	}
	return err
}

func tellReceipt(m *mover, r match.Receipt) error {
	if m.reply.number(`{"version":`, r.Version); len(m.changes) > 0 {
		m.reply.raw(`,"changes":`, m.changes)
	}
	m.reply.put(`}`)
	return nil
}
