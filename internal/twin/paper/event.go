package paper

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"strings"

	"github.com/baize-games/baize/engine"
)

// An Event is an accepted command, as everyone may know it. Its own fields lie beside those
// that every event has.
type Event struct {
	_         struct{} `additionalProperties:"true"`
	Number    int      `json:"number" doc:"The version that it produced"`
	Type      string   `json:"type"`
	CommandID string   `json:"commandId"`
	PlayerID  string   `json:"playerId,omitzero"`
	Round     int      `json:"round" doc:"In which it happened; 0 before the start"`

	Fields map[string]jsontext.Value `json:",embed" hidden:"true"`

	Words Words  `json:"words"`
	Hash  string `json:"hash" doc:"Of the state that it produced"`
}

// A Line is an event as the log keeps it: with the engine's entry, if it is the start or a
// move. That holds every shuffle and roll, even one that the rules keep secret.
type Line struct {
	Event
	engine.Entry
}

// Encode returns the line as JSON, which [ReadLine] reads.
func (l Line) Encode() []byte { return encode(l) }

// ReadLine reads the line of a log that must have the given number.
func ReadLine(data []byte, number int) (line Line, err error) {
	if json.Unmarshal(data, &line) != nil || line.Number != number {
		return Line{}, errCorruptLog(number)
	}
	return line, nil
}

func errCorruptLog(number int) *Refusal {
	return refuse(CorruptLog, "Event %s of the log is missing or cannot be read.", "记录中的第 %s 个事件丢失或无法读取。", plain(number))
}

func newEvent(kind, playerID string, words Words, fields map[string]any) Line {
	event := Event{Type: kind, PlayerID: playerID, Words: words}
	for name, value := range fields {
		event.set(name, value)
	}
	return Line{Event: event}
}

func (e *Event) set(name string, value any) {
	if e.Fields == nil {
		e.Fields = map[string]jsontext.Value{}
	}
	e.Fields[apart(name, eventFields)] = encode(value)
}

// told returns what the engine's latest step announced to everyone.
func (t *Twin) told() (step engine.Step, announced []engine.Event, sentences []Words) {
	step = t.match.Step(engine.Spectator, t.match.Moves())
	for _, e := range step.Events {
		if e.Kind == engine.Announced && len(announced) <= mostListed {
			announced, sentences = append(announced, e), append(sentences, t.fill(e.Text, e.Fields))
		}
	}
	return step, announced, sentences
}

// moveEvent describes the move that has just been made. The first thing that the rules
// announce of it gives its type and adds to its fields; with nothing announced, its action does.
func (t *Twin) moveEvent() Line {
	step, announced, sentences := t.told()
	line := newEvent(TypeOf(step.Action), t.players[step.Seat].ID, Words{}, nil)
	for _, v := range step.Values {
		line.set(v.Name, t.wire(v))
	}
	if step.Cards != nil {
		line.set("cards", labels(step.Cards))
	}
	namesMover := false
	if len(announced) > 0 {
		line.Type = TypeOf(announced[0].Name)
		for _, v := range announced[0].Fields {
			// Starlark keeps "from" for itself and announce keeps "to", so rules write from_ and to_.
			line.set(strings.TrimSuffix(v.Name, "_"), t.wire(v))
			namesMover = namesMover || v.Type == engine.Player && !v.List && v.Number == int64(step.Seat)
		}
	}
	// What the rules say first may be only a consequence, as in "A storm breaks".
	if !namesMover {
		deed := say("%s: %s", "%s：%s", t.who(step.Seat), t.deed(step.Action, step.Cards, step.Values))
		if step.Action == "" {
			deed = say("%s answers in secret", "%s 已秘密作答", t.who(step.Seat))
		}
		sentences = append([]Words{deed}, sentences...)
	}
	if line.Type == "" {
		line.Type = "ANSWERED"
	}
	line.Words, line.Entry = clauses(t.withEnding(sentences)), t.match.Entry(step.Number)
	return line
}

func (t *Twin) withEnding(sentences []Words) []Words {
	outcome, over := t.match.Outcome()
	var winners []Words
	for seat := range outcome.Winners.All() {
		winners = append(winners, t.who(seat))
	}
	switch {
	case !over:
		return sentences
	case outcome.Fault != nil:
		return append(sentences, say("a mistake in the rules ends the game: %s", "规则有误，对局中止：%s", plain(outcome.Fault)))
	case len(winners) == 0:
		return append(sentences, Words{"the game is a draw", "和局"})
	case len(winners) == 1:
		return append(sentences, say("%s wins", "%s 获胜", winners[0]))
	}
	return append(sentences, say("%s win", "%s 获胜", list(winners, itself)))
}
