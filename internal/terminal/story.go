package terminal

import (
	"slices"
	"strings"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/rules"
)

// tell prints a move and what followed it.
func (s *sitting) tell(step engine.Step) {
	if step.Seat != engine.Table {
		s.print(s.pair(s.player(step.Seat), s.deed(step)))
	}
	s.print(s.sequel(step, s.state.View(s.Seat))...)
}

// sequel words what followed a move, in indented lines. Any view of the match will do.
func (w *words) sequel(step engine.Step, view engine.View) (lines []string) {
	zones := map[engine.ZoneName]engine.ZoneView{}
	for _, zone := range view.Zones {
		zones[zone.ZoneName] = zone
	}
	for _, event := range gather(step.Events) {
		if event.Kind != engine.Moved || !goesWithoutSaying(step, event, zones[event.From], zones[event.To]) {
			lines = append(lines, "  "+w.event(event))
		}
	}
	return lines
}

// goesWithoutSaying reports whether an event only lays the picked cards on the table,
// or clears cards away from it.
func goesWithoutSaying(step engine.Step, event engine.Event, from, to engine.ZoneView) bool {
	open := func(zone engine.ZoneView) bool { return zone.Owner == engine.Table && zone.SeenBy == rules.Everyone }
	picked := len(step.Cards) == event.Count && slices.Equal(step.Cards, event.Cards)
	return picked && from.Owner == step.Seat && open(to) || open(from) && to.Layout == "none" && to.Owner == engine.Table
}

// gather joins the events of a deal, so that each zone gets its cards in one.
func gather(events []engine.Event) (gathered []engine.Event) {
	start := 0 // of the latest run of moves from one zone
	for _, event := range events {
		if last := len(gathered) - 1; last >= 0 && (gathered[last].Kind != engine.Moved || gathered[last].From != event.From) {
			start = last + 1
		}
		i := slices.IndexFunc(gathered[start:], func(e engine.Event) bool { return e.To == event.To })
		if i < 0 || event.Kind != engine.Moved {
			gathered = append(gathered, event)
			continue
		}
		joined := &gathered[start+i]
		joined.Count, joined.Cards = joined.Count+event.Count, append(joined.Cards, event.Cards...)
	}
	return gathered
}

// deed words a move, as far as the person knows it.
func (w *words) deed(step engine.Step) string {
	if step.Action == "" {
		return w.phrase("has chosen")
	}
	var parts []string
	if len(step.Cards) > 0 {
		parts = append(parts, w.cards(step.Cards, len(step.Cards)))
	}
	if step.Combo.Kind != "" {
		parts[0] += " (" + w.word(step.Combo.Kind) + ")"
	}
	for _, value := range step.Values {
		if (len(step.Values) > 1 || step.TakesCards) && value.Type != engine.Player {
			parts = append(parts, w.name(value.Name)+" "+w.value(value))
		} else {
			parts = append(parts, w.value(value))
		}
	}
	return strings.TrimSpace(w.name(step.Action) + " " + strings.Join(parts, ", "))
}

func (w *words) event(e engine.Event) string {
	switch e.Kind {
	case engine.Shuffled:
		return w.phrase("Shuffled: %s", w.zone(e.From))
	case engine.Revealed:
		return w.phrase("Shown in %s: %s", w.zone(e.From), w.cards(e.Cards, e.Count))
	case engine.Moved:
		return w.phrase("From %s to %s: %s", w.zone(e.From), w.zone(e.To), w.cards(e.Cards, e.Count))
	}
	return w.sentence(e.Text, e.Fields)
}
