package api

import (
	"cmp"
	"errors"
	"maps"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/internal/refusal"
)

// stepsPerPage bounds a reply from a match's history or replay.
const stepsPerPage = 2000

var errNoMatch = refusal.New(refusal.Unknown, "no_match", "No match has been played in this room yet.")

// Move is an answer to a prompt.
type Move struct {
	Action  string           `json:"action" minLength:"1" doc:"The name of one of the prompt's actions"`
	CardIDs []string         `json:"cardIds,omitempty" doc:"For its pick"`
	Values  map[string]int64 `json:"values,omitempty" doc:"For its parameters, by name"`
	Combo   engine.Reading   `json:"combo,omitzero" doc:"What the cards are played as, as far as there is a choice"`
}

// Hints are legal answers to a prompt.
type Hints struct {
	Moves    []Move `json:"moves" doc:"At most 50 for each action"`
	Complete bool   `json:"complete" doc:"There are no others, except with look-alike cards or in another order"`
}

type (
	bySession struct {
		SessionID string `path:"sessionId"`
	}
	byPrompt struct {
		SessionID string `path:"sessionId"`
		ActionID  string `path:"actionId"`
	}
	bySessionAndLanguage struct {
		SessionID string `path:"sessionId"`
		Language  string `query:"language" required:"true"`
	}
	byRoomCode struct {
		RoomCode string `query:"roomCode" doc:"By default, the caller's room"`
	}
	historyPage struct {
		SessionID string `path:"sessionId"`
		From      int    `query:"from" minimum:"0" doc:"The first step's number; a reply holds at most 2,000"`
	}
)

func (a *API) matchRoutes() {
	routeWritten(a, endpoint{pattern: "GET /games/current", id: "currentMatch", summary: "Get a room's latest match"}, a.currentMatch)
	routeWritten(a, endpoint{pattern: "GET /games/{sessionId}", id: "getMatch", summary: "Get a match"}, a.getMatch)
	routeWritten(a, endpoint{pattern: "GET /games/{sessionId}/history", id: "matchHistory", summary: "Get a match's steps as the caller saw them"}, a.matchHistory)
	route(a, endpoint{pattern: "GET /games/{sessionId}/translation", id: "matchTranslation", summary: "Get a match's texts in a language, by original"}, a.matchTranslation)
	route(a, endpoint{pattern: "GET /games/{sessionId}/actions/{actionId}/hints", id: "hints", summary: "List legal answers to the caller's prompt"}, a.hints)
	a.moveRoutes()
	a.takeBackRoutes()
}

func (a *API) currentMatch(c *call, in *byRoomCode) (Written[Snapshot], error) {
	r, err := a.findRoom(c, in.RoomCode)
	switch {
	case err != nil:
		return nil, err
	case r.MatchID == "":
		return nil, errNoMatch
	}
	return a.getMatch(c, &bySession{r.MatchID})
}

func (a *API) getMatch(c *call, in *bySession) (snapshot Written[Snapshot], err error) {
	a.noticed(c, c.User.ID)
	err = a.asViewer(c, in.SessionID, func(viewerID string) error {
		return a.Matches.Watch(c, in.SessionID, viewerID, func(v match.View) { snapshot = a.snapshot(v) })
	})
	return snapshot, err
}

// asViewer has look ask for the caller's view of a match or, if they have no seat
// but may watch, for the public one.
func (a *API) asViewer(c *call, matchID string, look func(viewerID string) error) error {
	refused := look(c.User.ID)
	if !errors.Is(refused, match.ErrNotSeated) {
		return refused
	}
	if watches, err := a.mayWatch(c, matchID, c.User.ID); !watches {
		return cmp.Or(err, refused)
	}
	return look(match.Anyone)
}

func (a *API) matchHistory(c *call, in *historyPage) (steps Written[[]Step], err error) {
	err = a.asViewer(c, in.SessionID, func(viewerID string) error {
		h, err := a.Matches.History(c, in.SessionID, viewerID, in.From, stepsPerPage)
		steps = seating{h.Seats, h.Faces}.tellEach[Step](h.Steps, (*teller).step)
		return err
	})
	return steps, err
}

func (a *API) matchTranslation(c *call, in *bySessionAndLanguage) (map[string]string, error) {
	var texts map[string]string
	err := a.asViewer(c, in.SessionID, func(viewerID string) (err error) {
		texts, err = a.Matches.Translation(c, in.SessionID, viewerID, in.Language)
		return err
	})
	return maps.Collect(maps.All(texts)), err // which is never nil
}

func (a *API) hints(c *call, in *byPrompt) (Hints, error) {
	if err := a.payForWork(c); err != nil {
		return Hints{}, err
	}
	hints, complete, err := a.Matches.Hints(c, in.SessionID, c.User.ID, in.ActionID)
	return wireHints(hints, complete), err
}

func wireHints(hints []match.Command, complete bool) Hints {
	return Hints{each(hints, func(h match.Command) Move { return Move{h.Action, h.CardIDs, h.Values, h.Combo} }), complete}
}
