package engine

import b "github.com/baize-games/baize/rules/bytecode"

// open asks a seat, having made sure that the prompt makes sense.
func (s *State) open(prompt int32, seat Seat) trap {
	switch {
	case seat < 0:
		return trapNone
	case s.awaited.Has(seat):
		return trapAskedTwice
	}
	s.prompt = &s.program.Prompts[prompt]
	actions, possible := s.prompt.Actions, false
	for i := len(actions) - 1; i >= 0; i-- { // the last is often a pass, which is quick to settle
		switch action := &actions[i]; {
		case !s.onOffer(action, seat):
		case action.Pick != nil && !s.seesAll(seat, s.offered(action.Pick, seat)):
			return trapHiddenOffer
		case !possible:
			possible = bare(action) || s.fillable(action, seat)
		}
	}
	if !possible {
		return trapNothingToPick
	}
	s.opened++
	s.promptID[seat] = s.opened
	s.awaited |= 1 << seat
	return noTrap
}

func (s *State) onOffer(action *b.Action, seat Seat) bool {
	return !action.When.Given() || s.slot(action.When, seat) != 0
}

// forms reports whether an action's cards must form a combo.
func forms(action *b.Action) bool { return action.Pick != nil && action.Pick.Forming != nil }

// bare reports whether an action asks nothing more of the player.
func bare(action *b.Action) bool { return action.Pick == nil && len(action.Parameters) == 0 }

// possible reports whether an action is on offer, with a value for every parameter.
func (s *State) possible(action *b.Action, seat Seat) bool {
	return s.onOffer(action, seat) && s.fillable(action, seat)
}

func (s *State) fillable(action *b.Action, seat Seat) bool {
	if pick := action.Pick; pick != nil && (pick.Shape == b.Single || pick.Forming != nil) {
		if s.offered(pick, seat).empty() {
			return false
		}
	} else if pick != nil {
		if least, most := s.sizes(pick, seat); least > most {
			return false
		}
	}
	for i := range action.Parameters {
		if least, most := s.bounds(&action.Parameters[i], seat); least > most {
			return false
		}
	}
	return true
}

func (s *State) offered(pick *b.Pick, seat Seat) cardSet { return s.set(pick.From.Of(int(seat))) }

// sizes returns how many cards a seat may pick from those on offer.
func (s *State) sizes(pick *b.Pick, seat Seat) (least, most int) {
	offered := int64(s.offered(pick, seat).len())
	return int(min(max(s.slot(pick.Least, seat), 0), offered+1)), int(max(min(s.slot(pick.Most, seat), offered), -1))
}

// bounds returns the range of a number, or of the positions of a list of options.
func (s *State) bounds(parameter *b.Parameter, seat Seat) (least, most int64) {
	switch {
	case parameter.IsRange():
		return s.slot(parameter.Least, seat), s.slot(parameter.Most, seat)
	case parameter.Options != nil:
		return 0, int64(len(parameter.Options) - 1)
	}
	return 0, s.slot(parameter.Items, seat) - 1 // a list starts with its length
}

// valueAt returns the value for a number within a parameter's bounds.
func (s *State) valueAt(parameter *b.Parameter, seat Seat, n int64) int64 {
	switch {
	case parameter.IsRange():
		return n
	case parameter.Options != nil:
		return parameter.Options[n].Value
	}
	return s.items(parameter.Items.Of(int(seat)))[n]
}
