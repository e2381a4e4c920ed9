package match

import (
	"context"

	"github.com/baize-games/baize/engine"
)

// hintsPerAction is for each action, so that one with many moves crowds out no other.
const hintsPerAction = 50

// Hints returns legal answers to a player's open prompt, and whether they are all
// that there are, but for those that differ only in look-alike cards or in order.
func (s *Service) Hints(ctx context.Context, id, userID, prompt string) (hints []Command, complete bool, err error) {
	err = s.withSeat(ctx, id, userID, func(m *match, seat engine.Seat) error {
		if err := m.checkOpen(seat, prompt); err != nil {
			return err
		}
		hints, complete = m.hints(seat)
		return nil
	})
	return hints, complete, err
}

func (m *match) hints(seat engine.Seat) (hints []Command, complete bool) {
	ids, actions := m.offeredIDs(seat), map[int]int{}
	found := 0
	complete = m.state.Legal(seat, func(choice *engine.Choice) bool {
		found++
		if actions[choice.Action]++; actions[choice.Action] <= hintsPerAction {
			move := m.state.Move(choice)
			hint := Command{Prompt: m.open[seat].id, Action: move.Action, Values: move.Values, Combo: move.Combo}
			for _, card := range move.Cards {
				hint.CardIDs = append(hint.CardIDs, ids[card])
			}
			hints = append(hints, hint)
		}
		return true
	}) && found == len(hints)
	return hints, complete
}

// offeredIDs returns the id of each card that a seat is offered.
func (m *match) offeredIDs(seat engine.Seat) map[engine.Card]string {
	ids := map[engine.Card]string{}
	for _, action := range m.prompt(seat).Actions {
		if action.Pick == nil {
			continue
		}
		for _, offered := range action.Pick.From {
			card, _ := m.state.Card(seat, offered.ID)
			ids[card] = offered.ID
		}
	}
	return ids
}
