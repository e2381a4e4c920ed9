package servertest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/baize-games/baize/internal/api"
)

// Snapshot is api.Snapshot in a form that can be decoded.
type Snapshot struct {
	api.Snapshot
	PendingAction *api.Pending    `json:"pendingAction"`
	LastAction    *api.LastAction `json:"lastAction"`
}

// Read decodes a part of a reply.
func Read[T any](t testing.TB, text api.Written[T]) (decoded T) {
	t.Helper()
	if err := json.Unmarshal(text, &decoded); err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return decoded
}

// Own returns the viewer's open prompt, if they have one.
func (s Snapshot) Own() (prompt api.Prompt, open bool) {
	i := slices.IndexFunc(s.Prompts, func(p api.Prompt) bool { return p.PlayerID == s.ViewerID })
	if i < 0 {
		return prompt, false
	}
	return s.Prompts[i], true
}

// A Move is a request that answers a prompt.
type Move struct {
	Request string
	Body    JSON
}

// Answer returns the move that takes the first action of the viewer's prompt,
// with the first cards on offer and the first or lowest of each parameter.
func (s Snapshot) Answer() Move {
	prompt, _ := s.Own()
	action, values := prompt.Actions[0], JSON{}
	body := JSON{"action": action.Name, "values": values}
	if action.Pick != nil {
		body["cardIds"] = action.Pick.CardIDs[:action.Pick.Min]
	}
	for _, p := range action.Parameters {
		if values[p.Name] = p.Min; len(p.Options) > 0 {
			values[p.Name] = p.Options[0].Value
		}
	}
	return Move{"POST /games/" + s.SessionID + "/actions/" + prompt.ActionID, body}
}

// Hints returns legal answers to the viewer's prompt.
func (c *Client) Hints(s Snapshot) api.Hints {
	c.T.Helper()
	prompt, _ := s.Own()
	return Call[api.Hints](c, "GET /games/"+s.SessionID+"/actions/"+prompt.ActionID+"/hints", nil)
}

// Publish saves and publishes a design, and returns its draft's and game's ids.
func (c *Client) Publish(design any, players int) (draftID, ruleID string) {
	c.T.Helper()
	draft := Call[api.Draft](c, "POST /rules/drafts", JSON{"name": "Trial", "playerCount": players, "design": design})
	return draft.ID, Call[api.Publication](c, "POST /rules/drafts/"+draft.ID+"/publish", nil).RuleID
}

// Look returns the client's view of a match.
func (c *Client) Look(matchID string) Snapshot {
	c.T.Helper()
	return Call[Snapshot](c, "GET /games/"+matchID, nil)
}

// A Table is a room with its players, the host first.
type Table struct {
	Players []*Client
	Code    string
	MatchID string
}

// Gather opens a room and fills it with new guests.
func (c *Client) Gather(ruleID string, roundTime int) *Table {
	c.T.Helper()
	return c.GatherFor(JSON{"ruleId": ruleID, "roundTime": roundTime})
}

// GatherFor is Gather with any settings for the room.
func (c *Client) GatherFor(settings JSON) *Table {
	c.T.Helper()
	room := Call[api.Room](c, "POST /room/create", settings)
	table := &Table{Players: []*Client{c}, Code: room.Code}
	for seat := 1; seat < room.PlayerCount; seat++ {
		guest := Guest(c.T, c.URL, fmt.Sprint("Guest ", seat))
		guest.Want("POST /room/join", JSON{"code": room.Code}, http.StatusOK)
		table.Players = append(table.Players, guest)
	}
	return table
}

// Start readies everyone and starts a match.
func (t *Table) Start() *Table {
	host := t.Players[0]
	host.T.Helper()
	for _, p := range t.Players[1:] {
		p.Want("POST /room/current/ready", JSON{"isReady": true}, http.StatusOK)
	}
	t.MatchID = Call[api.Room](host, "POST /room/current/start", JSON{}).GameSessionID
	return t
}

// Play starts a match of the given rule text between new guests.
func Play(t testing.TB, url, text string, roundTime int) *Table {
	t.Helper()
	host := Guest(t, url, "Host")
	_, ruleID := host.Publish(text, 2)
	return host.Gather(ruleID, roundTime).Start()
}

// PlayNow starts a match against bots, who are not among the table's Players.
func (c *Client) PlayNow(settings JSON) *Table {
	c.T.Helper()
	room := Call[api.Room](c, "POST /room/play-now", settings)
	return &Table{Players: []*Client{c}, Code: room.Code, MatchID: room.GameSessionID}
}

// Await returns the client's view of a match once it meets a condition.
func (c *Client) Await(matchID, what string, holds func(Snapshot) bool) (view Snapshot) {
	c.T.Helper()
	Eventually(c.T, what, func() bool { view = c.Look(matchID); return holds(view) })
	return view
}

// AwaitTurn returns the client's view once they are asked, or the match is over.
func (c *Client) AwaitTurn(matchID string) Snapshot {
	c.T.Helper()
	return c.Await(matchID, "it is "+c.Username+"'s turn", func(s Snapshot) bool {
		_, asked := s.Own()
		return asked || s.Status == "finished"
	})
}

// Move has a seat make the move that Answer gives, and returns its view afterwards.
func (t *Table) Move(seat int) Snapshot {
	player := t.Players[seat]
	player.T.Helper()
	move := player.Look(t.MatchID).Answer()
	return Call[Snapshot](player, move.Request, move.Body)
}

// Finish makes such moves until the match is over, and returns the last view.
func (t *Table) Finish() Snapshot {
	t.Players[0].T.Helper()
	view := t.Players[0].Look(t.MatchID)
	for view.Status == "playing" {
		view = t.Move(t.Seat(view.CurrentPlayerID))
	}
	return view
}

// Seat returns a user's seat.
func (t *Table) Seat(userID string) int {
	return slices.IndexFunc(t.Players, func(p *Client) bool { return p.ID == userID })
}
