package api

import (
	"cmp"
	"slices"
	"strings"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/rules"
)

// Table is what lies in the middle for all to see.
type Table struct {
	PlayedCards      []Card         `json:"playedCards"`
	PublicProperties map[string]any `json:"publicProperties"`
}

// Pending is a prompt as either a play of cards or a choice.
type Pending struct {
	SessionID   string       `json:"sessionId"`
	ActionID    string       `json:"actionId"`
	Type        string       `json:"type" enum:"play_cards,choose_option"`
	PlayerID    string       `json:"playerId"`
	Text        string       `json:"text" doc:"With its fields filled in; empty in another player's prompt"`
	Timer       int          `json:"timer"`
	DeadlineAt  *int64       `json:"deadlineAt"`
	CanSkip     bool         `json:"canSkip"`
	Constraints *Constraints `json:"constraints,omitempty"`
	Options     []Option     `json:"options,omitzero"`
}

// Constraints describe the cards that a prompt wants.
type Constraints struct {
	CardRule        string `json:"cardRule"`
	CanSkip         bool   `json:"canSkip"`
	LastPlayedBy    string `json:"lastPlayedBy"`
	LastPlayedCards []Card `json:"lastPlayedCards"`
}

// LastAction is a move as a play, a skip or a choice.
type LastAction struct {
	PlayerID string `json:"playerId"`
	Action   string `json:"action" enum:"play_cards,skip,choose_option"`
	Cards    []Card `json:"cards"`
	Message  string `json:"message"`
	Turn     int    `json:"turn"`
}

// simply writes the last part of a [Snapshot].
func (t *teller) simply(v *match.View) {
	hand, _ := handOf(v.Zones, v.Viewer)
	t.list(`,"handCards":`, hand, t.card)
	t.list(`,"table":{"playedCards":`, tableCards(v.Zones), t.card)
	t.publicProperties(v.Variables, engine.Table)
	if t.put(`},"lastAction":`); len(v.Recent) == 0 {
		t.put(`null`)
	} else {
		t.lastAction(&v.Recent[len(v.Recent)-1])
	}
	if len(v.Prompts) == 0 {
		t.put(`,"currentPlayerId":"","deadlineAt":null,"pendingAction":null`)
		return
	}
	p := currentPrompt(v)
	t.quote(`,"currentPlayerId":`, t.id(p.Seat))
	t.deadline(p.DeadlineAt)
	t.put(`,"pendingAction":`)
	t.pending(v)
}

func currentPrompt(v *match.View) *match.Prompt {
	return &v.Prompts[max(0, slices.IndexFunc(v.Prompts, func(p match.Prompt) bool { return p.Seat == v.Viewer }))]
}

// handOf puts together the zones of a player that are hidden from their opponents.
func handOf(zones []engine.ZoneView, seat engine.Seat) (cards []engine.CardView, count int) {
	return gather(zones, seat, rules.OwnerOnly, rules.Teammates)
}

// tableCards puts together the table's open zones.
func tableCards(zones []engine.ZoneView) []engine.CardView {
	cards, _ := gather(zones, engine.Table, rules.Everyone)
	return cards
}

func gather(zones []engine.ZoneView, owner engine.Seat, seenBy ...rules.Audience) (cards []engine.CardView, count int) {
	for i := range zones {
		if z := &zones[i]; z.Owner == owner && z.Team == 0 && slices.Contains(seenBy, z.SeenBy) {
			cards, count = append(cards, z.Cards...), count+z.Count
		}
	}
	return cards, count
}

// publicProperties holds integers and user ids only, and so leaves lists out.
func (t *teller) publicProperties(variables []engine.Variable, owner engine.Seat) {
	t.put(`,"publicProperties":{`)
	comma := ``
	for i := range variables {
		v := &variables[i]
		if !v.Public || v.Owner != owner || v.Team != 0 || v.List {
			continue
		}
		if t.quote(comma, v.Name); v.Type == engine.Player {
			t.quote(`:`, t.id(engine.Seat(v.Number)))
		} else {
			t.number(`:`, v.Number)
		}
		comma = `,`
	}
	t.put(`}`)
}

// pending simplifies the current prompt, of which there must be one.
func (t *teller) pending(v *match.View) {
	p := currentPrompt(v)
	skip := p.Skip()
	canSkip := skip != nil && skip.Available
	t.token(`{"sessionId":`, v.ID)
	t.token(`,"actionId":`, p.ID)
	t.quote(`,"playerId":`, t.id(p.Seat))
	t.quote(`,"text":`, t.fill(p.Text, p.Fields))
	t.number(`,"timer":`, p.Seconds)
	t.deadline(p.DeadlineAt)
	if t.truth(`,"canSkip":`, canSkip); p.TakesCards {
		by, cards := playToAnswer(v)
		t.quote(`,"type":"play_cards","constraints":{"cardRule":`, p.About)
		t.truth(`,"canSkip":`, canSkip)
		t.quote(`,"lastPlayedBy":`, t.id(by))
		t.list(`,"lastPlayedCards":`, cards, t.card)
		t.put(`}}`)
		return
	}
	var choice engine.Parameter
	if chooser := p.Chooser(); chooser != nil {
		choice = chooser.Parameters[0]
	}
	t.put(`,"type":"choose_option"`)
	t.options(&choice)
	t.put(`}`)
}

// playToAnswer returns the latest play whose cards are still on the table.
func playToAnswer(v *match.View) (by engine.Seat, cards []engine.CardView) {
	onTable := tableCards(v.Zones)
	for i := range slices.Backward(v.Recent) {
		if step := &v.Recent[i]; len(step.Cards) > 0 && slices.Contains(onTable, step.Cards[0]) {
			return step.Seat, step.Cards
		}
	}
	return engine.Table, nil
}

// fill puts the labels of fields where a text names them.
func (s seating) fill(text string, fields []engine.Value) string {
	if len(fields) == 0 {
		return text
	}
	var pairs []string
	for _, field := range fields {
		pairs = append(pairs, "{"+field.Name+"}", s.label(&field))
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

func (t *teller) lastAction(step *match.Step) {
	if step.Seat == engine.Table {
		t.put(`null`)
		return
	}
	action := "choose_option"
	if step.PromptTakesCards && len(step.Values) == 0 {
		// A sealed move counts as a play, since to call it a skip would tell.
		if action = "skip"; step.TakesCards || step.Action == "" {
			action = "play_cards"
		}
	}
	var words []string
	for _, card := range step.Cards {
		words = append(words, cmp.Or(card.Title, strings.TrimSpace(card.Suit+" "+card.Rank), card.String()))
	}
	for i := range step.Values {
		words = append(words, t.label(&step.Values[i]))
	}
	t.quote(`{"playerId":`, t.id(step.Seat))
	t.token(`,"action":`, action)
	t.list(`,"cards":`, step.Cards, t.card)
	t.quote(`,"message":`, strings.TrimSpace(t.seats[step.Seat].Name+": "+cmp.Or(step.Action, "answered")+" "+strings.Join(words, ", ")))
	t.number(`,"turn":`, step.Number)
	t.put(`}`)
}
