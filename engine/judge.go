package engine

import (
	"slices"

	b "github.com/baize-games/baize/rules/bytecode"
)

// judge returns the refusal of a choice, or the fault that judging it met. If the
// cards must form a combo, it settles which.
func (s *State) judge(choice *Choice, named Reading) (*Fault, error) {
	action := s.action(choice)
	if err := s.judgeCards(action.Pick, choice); err != nil {
		return nil, err
	}
	for i := range action.Parameters {
		if err := s.judgeValue(&action.Parameters[i], choice.Seat, choice.Values[i]); err != nil {
			return nil, err
		}
	}
	if forms(action) {
		return s.judgeCombo(action, choice, named)
	}
	return s.judgeConditions(action, choice)
}

func (s *State) judgeConditions(action *b.Action, choice *Choice) (*Fault, error) {
	switch failed, t := s.firstFailed(action, choice); {
	case t != noTrap:
		return s.explain(t), nil
	case failed != nil:
		return nil, &Refusal{Code: failed.Code, Message: failed.Message}
	}
	return nil, nil
}

// firstFailed returns the first condition that does not hold for a choice, or nil.
func (s *State) firstFailed(action *b.Action, choice *Choice) (*b.Condition, trap) {
	for i := range action.Conditions {
		if passed, t := s.test(&action.Conditions[i], choice); !passed {
			return &action.Conditions[i], t
		}
	}
	return nil, noTrap
}

// judgeCombo lists the readings of just the picked cards, with the generator that
// lists legal moves, and accepts if exactly one of them can be played.
func (s *State) judgeCombo(action *b.Action, choice *Choice, named Reading) (*Fault, error) {
	var buffer cardBuffer
	picked, pick := cardSet(buffer[:s.program.Words]), action.Pick
	for _, card := range choice.Cards {
		picked.add(card)
	}
	f := &s.search.former
	f.start(s, pick.Forming, choice.Seat, picked)
	shapes := slices.DeleteFunc(f.list(b.None, len(choice.Cards)), func(sh shape) bool { return !named.fits(f.Combos, sh.combo) })
	if len(shapes) == 0 && named.Kind != "" {
		return nil, refuse(NoCombo, "Those cards cannot be played as %q.", named.Kind)
	} else if len(shapes) == 0 {
		return nil, refuse(NoCombo, "Those cards do not go together.")
	}
	var refusal error
	playable := shapes[:0]
	for _, sh := range shapes {
		if choice.combo = sh.combo; !sh.combo.Beats(b.Combo(s.slot(pick.Beating, choice.Seat))) {
			continue
		}
		switch fault, err := s.judgeConditions(action, choice); {
		case fault != nil:
			return fault, nil
		case err == nil:
			playable = append(playable, sh)
		case refusal == nil:
			refusal = err
		}
	}
	switch {
	case len(playable) == 1:
		choice.combo = playable[0].combo
		return nil, nil
	case len(playable) > 1:
		ambiguous := &Refusal{Code: Ambiguous, Message: "Those cards can be played in more than one way; say which."}
		for _, sh := range playable {
			ambiguous.Readings = append(ambiguous.Readings, readingOf(f.Combos, sh.combo))
		}
		return nil, ambiguous
	case refusal == nil:
		return nil, refuse(TooLow, "Those cards do not beat the last play.")
	}
	return nil, refusal
}

// judgeCards gives one answer for every card that the seat does not hold, so
// that a refusal says nothing about where a card is.
func (s *State) judgeCards(pick *b.Pick, choice *Choice) error {
	if pick == nil {
		if len(choice.Cards) > 0 {
			return refuse(WrongCardCount, "This action takes no cards.")
		}
		return nil
	}
	var buffer cardBuffer
	picked, offered, allowed := cardSet(buffer[:]), s.offered(pick, choice.Seat), true
	for _, card := range choice.Cards {
		if card < 0 || int(card) >= len(s.program.Cards) || picked.has(card) ||
			!offered.has(card) && !s.holds(choice.Seat, card) {
			return refuse(CardsNotInHand, "Those cards are not all in your hand.")
		}
		picked.add(card)
		allowed = allowed && offered.has(card)
	}
	switch least, most := s.sizes(pick, choice.Seat); {
	case least <= len(choice.Cards) && len(choice.Cards) <= most:
	case least > most:
		return refuse(WrongCardCount, "You do not have the cards for that.")
	case least == most:
		return refuse(WrongCardCount, "Pick exactly %d, not %d.", least, len(choice.Cards))
	default:
		return refuse(WrongCardCount, "Pick from %d to %d cards, not %d.", least, most, len(choice.Cards))
	}
	if !allowed {
		return refuse(CardNotAllowed, "The rules do not let you pick that card now.")
	}
	return nil
}

func (s *State) holds(seat Seat, card Card) bool {
	return s.program.Zones[s.zoneOf(card)].Owner == int(seat) && s.sees(seat, card)
}

func (s *State) judgeValue(parameter *b.Parameter, seat Seat, value int64) error {
	least, most := s.bounds(parameter, seat)
	if parameter.IsRange() {
		switch {
		case least <= value && value <= most:
			return nil
		case parameter.Code != "":
			return &Refusal{Code: parameter.Code, Message: parameter.Message}
		}
		return refuse(InvalidOption, "%q must be from %d to %d.", parameter.Name, least, most)
	}
	for n := range most + 1 {
		if s.valueAt(parameter, seat, n) == value {
			return nil
		}
	}
	return refuse(InvalidOption, "That is not one of the options for %q.", parameter.Name)
}

// test runs one condition on a choice whose parameters are in range. It leaves
// what the condition looked at in s.search.saw.
func (s *State) test(condition *b.Condition, choice *Choice) (bool, trap) {
	if condition.NoFault {
		return s.lookAhead(choice), noTrap
	}
	prompt := s.prompt
	action := &prompt.Actions[choice.Action]
	if prompt.Asked != 0 {
		s.regs[prompt.Asked] = int64(choice.Seat)
	}
	s.writeValues(action, choice)
	s.search.saw = sight{}
	if condition.Picks {
		s.present(action.Pick, choice.Cards)
	}
	s.steps = MaxSteps
	t := s.charged(s.run(condition.Entry))
	return t == noTrap && s.regs[condition.Result] != 0, t
}

// present puts picked cards where conditions find them.
func (s *State) present(pick *b.Pick, cards []Card) {
	if pick.Shape == b.Single || pick.Forming != nil {
		s.writeCards(pick.Judged, pick.Shape, cards)
		s.search.saw.looked = true
		return
	}
	s.writeCards(pick.Judged, b.List, cards)
	s.regs[pick.Judged+b.ListWatched] = 1
	if pick.Shape == b.Set && len(cards) > 1 {
		slices.Sort(s.items(pick.Judged))
	}
}

// lookAhead reports whether the rules would get past a choice without a fault.
func (s *State) lookAhead(choice *Choice) bool {
	before := s.progress
	s.save(len(s.regs))
	s.trying++
	t := s.answer(choice)
	s.trying--
	s.restore(len(s.regs))
	s.progress = before
	return t == noTrap
}
