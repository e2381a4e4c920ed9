package api

import (
	"encoding/json/jsontext"
	"slices"
	"strings"
	"sync"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/match"
)

// A teller writes [Changes] as JSON, straight from the engine's terms. Building the struct and
// having a library encode it took a sixth of all that a move costs. A test holds the two alike.
type teller struct {
	seating
	pen
	progress match.Progress
	passing  []engine.CardView // those that the step names, and no zone has gained
}

var tellers = sync.Pool{New: func() any { return new(teller) }}

// changes returns the teller's progress, in memory that the next call reuses.
func (t *teller) changes(matchID string) jsontext.Value {
	p := &t.progress
	t.seating, t.passing, t.text = seating{p.Seats, p.Faces}, t.passing[:0], t.text[:0]
	t.token(`{"sessionId":`, matchID)
	t.number(`,"version":`, p.Version)
	t.number(`,"serverTime":`, p.Now)
	t.step(&p.Step)
	t.some(`,"zones":`, p.Zones, func(z *engine.Splice) {
		t.number(`{"at":`, z.At)
		t.number(`,"count":`, z.Count)
		t.nonzero(`,"start":`, z.Start)
		t.nonzero(`,"remove":`, z.Remove)
		t.some(`,"insert":`, z.Insert, t.cardID)
		t.put(`}`)
	})
	t.some(`,"cards":`, t.named(), func(card *engine.CardView) {
		t.token(`{"id":`, card.ID)
		t.text = append(append(t.text, ','), faceText(card.Face)[len("{"):]...)
	})
	t.some(`,"variables":`, p.Variables, func(v *engine.Changed[engine.Variable]) {
		t.number(`{"at":`, v.At)
		t.variable(&v.Part)
		t.put(`}`)
	})
	t.some(`,"cells":`, p.Cells, func(c *engine.ChangedCell) {
		t.number(`{"board":`, c.Board)
		t.number(`,"at":`, c.At)
		t.list(`,"values":`, c.Part.Values, t.value)
		t.put(`}`)
	})
	t.list(`,"prompts":`, p.Prompts, t.prompt)
	t.takeBack(t.seating.takeBack(p.TakeBack))
	t.put(`}`)
	return t.text
}

func (t *teller) step(s *match.Step) {
	t.number(`,"step":{"number":`, s.Number)
	t.number(`,"seat":`, s.Seat)
	t.quote(`,"action":`, s.Action)
	t.some(`,"values":`, s.Values, t.value)
	t.some(`,"cardIds":`, s.Cards, t.mention)
	if s.Combo != (engine.Reading{}) {
		t.other(`,"combo":`, s.Combo)
	}
	t.some(`,"events":`, s.Events, func(e *engine.Event) {
		t.token(`{"type":`, string(e.Kind))
		t.number(`,"from":`, e.FromAt)
		t.number(`,"to":`, e.ToAt)
		t.number(`,"count":`, e.Count)
		t.some(`,"cardIds":`, e.Cards, t.mention)
		t.nonempty(`,"name":`, e.Name)
		t.nonempty(`,"text":`, e.Text)
		t.some(`,"fields":`, e.Fields, t.value)
		t.put(`}`)
	})
	if s.ByBot {
		t.put(`,"byBot":true`)
	}
	t.number(`,"madeAt":`, s.MadeAt)
	t.put(`}`)
}

func (t *teller) cardID(card *engine.CardView) { t.token(``, card.ID) }

// mention names a card in a step. One that a zone has just gained is known or listed, but any
// other may have been seen only in passing.
func (t *teller) mention(card *engine.CardView) {
	t.cardID(card)
	for i := range t.progress.Zones {
		if slices.Contains(t.progress.Zones[i].Insert, *card) {
			return
		}
	}
	t.passing = append(t.passing, *card)
}

// named returns the cards whose faces the viewer may lack, once the step has been written.
func (t *teller) named() []engine.CardView {
	slices.SortFunc(t.passing, func(x, y engine.CardView) int { return strings.Compare(x.ID, y.ID) })
	t.passing = append(slices.Compact(t.passing), t.progress.Cards...)
	return t.passing
}

func (t *teller) value(v *engine.Value) {
	t.valueFields(v)
	t.put(`}`)
}

func (t *teller) valueFields(of *engine.Value) {
	v := t.seating.value(*of)
	t.quote(`{"name":`, v.Name)
	t.quote(`,"type":`, string(v.Type))
	t.number(`,"value":`, v.Value)
	t.quote(`,"label":`, v.Label)
	t.nonempty(`,"board":`, v.Board)
	if v.Face != nil {
		t.put(`,"face":`)
		t.text = append(t.text, faceText(&t.faces[v.Value])...)
	}
	if v.Items != nil {
		t.list(`,"items":`, of.Items, t.value)
	}
}

func (t *teller) variable(v *engine.Variable) {
	t.put(`,"variable":`)
	t.valueFields(&v.Value)
	t.quote(`,"ownerId":`, t.id(v.Owner))
	t.nonzero(`,"team":`, v.Team)
	t.truth(`,"public":`, v.Public)
	t.nonempty(`,"layout":`, string(v.Layout))
	t.put(`}`)
}

func (t *teller) prompt(p *match.Prompt) {
	t.token(`{"actionId":`, p.ID)
	t.quote(`,"playerId":`, t.id(p.Seat))
	t.quote(`,"text":`, p.Text)
	t.some(`,"fields":`, p.Fields, t.value)
	t.quote(`,"about":`, p.About)
	t.truth(`,"race":`, p.Race)
	t.number(`,"timer":`, p.Seconds)
	if p.DeadlineAt == 0 {
		t.put(`,"deadlineAt":null`)
	} else {
		t.number(`,"deadlineAt":`, p.DeadlineAt)
	}
	t.list(`,"actions":`, p.Actions, func(a *engine.Action) {
		t.quote(`{"name":`, a.Name)
		t.truth(`,"available":`, a.Available)
		if pick := a.Pick; pick != nil {
			t.quote(`,"pick":{"name":`, pick.Name)
			t.list(`,"cardIds":`, pick.From, t.cardID)
			t.number(`,"min":`, pick.Least)
			t.number(`,"max":`, pick.Most)
			t.truth(`,"ordered":`, pick.Ordered)
			t.truth(`,"combo":`, pick.Combo)
			t.put(`}`)
		}
		t.list(`,"parameters":`, a.Parameters, func(p *engine.Parameter) { t.other(``, t.parameter(*p)) })
		t.put(`}`)
	})
	t.put(`}`)
}

func (t *teller) takeBack(b TakeBack) {
	t.number(`,"takeBack":{"move":`, b.Move)
	t.truth(`,"canAsk":`, b.CanAsk)
	t.nonempty(`,"reason":`, b.Reason)
	if b.Request != nil {
		t.other(`,"request":`, b.Request)
	}
	t.put(`}`)
}
