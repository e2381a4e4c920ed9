package api

import (
	"cmp"
	"context"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"strconv"
	"strings"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/hub"
	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/internal/refusal"
)

const protocolVersion = 1

// A socketMove is a flat message that makes a move. The action's own parameters lie
// beside the fields of its envelope.
type socketMove struct {
	match.Command
	versioned bool // it has a protocolVersion, which tells it from an event, as an action can have any name
	version   int64
	sessionID string
	playerID  string
	fault     error // the first field that is amiss
}

// A verdict is the reply to a command.
type verdict struct {
	Type      string `json:"type"`
	CommandID string `json:"commandId"`
	Version   int    `json:"version"`
	Code      string `json:"code,omitempty"`
	Message   string `json:"message,omitempty"`

	Readings []engine.Reading `json:"readings,omitempty"`
}

func (a *API) command(ctx context.Context, c *hub.Conn, m *socketMove) {
	if err := m.check(c.User); err != nil {
		a.reject(ctx, c, m, err)
		return
	}
	done := c.PutOff()
	a.Matches.Post(ctx, m.sessionID, c.User, m.Command, func(r match.Receipt) error {
		acknowledge(c, m.ID, r.Version)
		return nil
	}, func(err error) {
		if err != nil {
			a.reject(ctx, c, m, err)
		}
		done()
	})
}

func (a *API) reject(ctx context.Context, c *hub.Conn, m *socketMove, err error) {
	f := a.explain("command", err)
	rejected := verdict{Type: "REJECTED", CommandID: m.ID, Code: strings.ToUpper(f.Data.Reason), Message: f.Message, Readings: f.Data.Readings}
	// The version stays 0 for someone who may not see the match.
	_ = a.Matches.Watch(ctx, m.sessionID, c.User, func(v match.View) { rejected.Version = v.Version })
	c.SendFlat("REJECTED", rejected)
}

// acknowledge sends the verdict on a move that is stored.
func acknowledge(c *hub.Conn, commandID string, version int) {
	t := newTeller(seating{})
	defer t.release()
	t.quote(`{"type":"ACK","commandId":`, commandID)
	t.number(`,"version":`, version)
	t.put(`}`)
	c.SendFlatJSON("ACK", t.text)
}

func badMessage(format string, args ...any) error {
	return refusal.New(refusal.Malformed, "bad_message", format, args...)
}

func (m *socketMove) check(userID string) error {
	switch {
	case m.version != protocolVersion && m.fault == nil:
		return refusal.New(refusal.Malformed, "unsupported_protocol", "This server speaks protocol version %d.", protocolVersion)
	case m.sessionID == "" || m.Prompt == "":
		return cmp.Or(m.fault, badMessage("A command needs a sessionId and an actionId."))
	case m.playerID != "" && m.playerID != userID:
		return refusal.New(refusal.Forbidden, "forbidden", "You can move only for yourself.")
	}
	return m.fault
}

// readMove reports whether a message is a move.
func readMove(message hub.Message) (*socketMove, bool) {
	m := &socketMove{Action: message.Type}
	for _, field := range message.Fields {
		m.fault = cmp.Or(m.fault, m.set(field.Name, field.Value))
	}
	return m, m.versioned
}

// lax admits what the hub has admitted.
var lax = json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

// set takes in one field.
func (m *socketMove) set(name []byte, value jsontext.Value) error {
	var id *string
	switch string(name) {
	case "type", "timestamp", "expectedVersion": // an online move names its prompt, and needs no version
		return nil
	case "sessionId":
		id = &m.sessionID
	case "commandId":
		id = &m.ID
	case "actionId":
		id = &m.Prompt
	case "playerId":
		id = &m.playerID
	case "protocolVersion":
		m.versioned = true
		var err error
		if m.version, err = strconv.ParseInt(string(value), 10, 64); err != nil {
			return errEnvelope
		}
		return nil
	default:
		return m.setParameter(string(name), value)
	}
	text := hub.Unquote(value)
	if *id = string(text); text == nil && value.Kind() != 'n' {
		return errEnvelope
	}
	return nil
}

var errEnvelope = badMessage("A command's protocolVersion must be a number, and its ids strings.")

func (m *socketMove) setCards(value jsontext.Value) bool {
	m.CardIDs = hub.Strings(value)
	return m.CardIDs != nil
}

func (m *socketMove) setParameter(name string, value jsontext.Value) error {
	switch kind := value.Kind(); {
	case kind == '{' && name == "combo" && json.Unmarshal(value, &m.Combo, lax) == nil:
	case kind == '[' && m.CardIDs == nil && m.setCards(value):
	default:
		number, err := strconv.ParseInt(string(value), 10, 64)
		if err != nil {
			return badMessage("The field %.64q must be a whole number, or the one list of card ids.", name)
		}
		if m.Values == nil {
			m.Values = map[string]int64{}
		}
		m.Values[name] = number
	}
	return nil
}
