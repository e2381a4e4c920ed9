package engine

import (
	"fmt"

	b "github.com/baize-games/baize/rules/bytecode"
)

// A Move is a player's answer to a prompt, in the design's own terms.
type Move struct {
	Seat   Seat             `json:"seat"`
	Action string           `json:"action"`
	Cards  []Card           `json:"cards,omitempty"`
	Values map[string]int64 `json:"values,omitempty"` // the other parameters, by name
	// Combo says what the cards are played as. It is needed only as far as they
	// could be played in more than one way.
	Combo Reading `json:"combo,omitzero"`
	// Dice, unless nil, holds what real dice showed for each roll that follows the
	// move. Never take it from a player who is not trusted with the dice.
	Dice []int64 `json:"-"`
}

// A Choice is a move in the terms of the open prompt: quick to make and to copy,
// and meaningless once that prompt has closed.
type Choice struct {
	Seat   Seat
	Action int // among the prompt's actions
	Cards  []Card
	Values [b.MaxParameters]int64
	combo  b.Combo
}

// A Refusal is why a move was not made. Its code is one of those below, or one
// that the rules declare.
type Refusal struct {
	Code    string
	Message string
	// Readings lists the ways to play the cards, if the code is Ambiguous.
	Readings []Reading
}

func (r *Refusal) Error() string { return r.Message }

// The engine's own refusal codes.
const (
	GameOver       = "game_over"
	NotYourTurn    = "not_your_turn"
	InvalidAction  = "invalid_action"
	CardsNotInHand = "cards_not_in_hand" // not the player's, or sent twice
	CardNotAllowed = "card_not_allowed"  // the player's, but not on offer
	WrongCardCount = "wrong_card_count"
	InvalidOption  = "invalid_option" // a bad, missing or unknown parameter
	NoCombo        = "no_combo"       // the cards form none, or not the one that was named
	TooLow         = "too_low"        // they do not beat what they must
	Ambiguous      = "ambiguous"      // they can be played in several ways
	InvalidDice    = "invalid_dice"
)

func refuse(code, format string, args ...any) error {
	return &Refusal{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Apply judges a move and makes it. The only error is a *[Refusal], after which
// nothing has changed. If the rules fault, the move counts and is logged, but its
// effects are taken back and the match is over, with the fault in its outcome.
func (s *State) Apply(move Move) error {
	choice := &s.choice
	if err := s.resolve(move, choice); err != nil {
		return err
	}
	fault, err := s.judge(choice, move.Combo)
	if err != nil {
		return err
	}
	before := s.progress
	s.save(len(s.regs))
	s.count(choice)
	wrongDice := false
	if fault == nil {
		s.dice = move.Dice
		t := s.proceed(choice)
		wrongDice, s.dice = t == trapDice || t == noTrap && len(s.dice) > 0, nil
		if t != noTrap && !wrongDice {
			fault = s.explain(t)
		} else if t == noTrap && s.opened != before.opened {
			fault = s.deadlock()
		}
	}
	if fault == nil && !wrongDice {
		s.discard(len(s.regs))
		return nil
	}
	s.restore(len(s.regs))
	if s.progress = before; s.history != nil {
		s.history.undo(wrongDice)
	}
	if wrongDice {
		return refuse(InvalidDice, "Those are not the dice that the rules roll after this move.")
	}
	s.moves++
	s.abort(fault)
	return nil
}

// Play makes a move that [State.Legal] or [State.Choose] gave for this state. It
// judges nothing, and takes nothing back after a fault.
func (s *State) Play(choice *Choice) {
	s.count(choice)
	if t := s.proceed(choice); t != noTrap {
		s.abort(s.explain(t))
	}
}

// Move returns a choice for the open prompt in the design's terms.
func (s *State) Move(choice *Choice) Move { return moveOf(s.action(choice), choice) }

func moveOf(action *b.Action, choice *Choice) Move {
	move := Move{Seat: choice.Seat, Action: action.Name, Cards: append([]Card(nil), choice.Cards...)}
	if len(action.Parameters) > 0 {
		move.Values = map[string]int64{}
	}
	for i, parameter := range action.Parameters {
		move.Values[parameter.Name] = choice.Values[i]
	}
	if forms(action) {
		move.Combo = readingOf(action.Pick.Forming.Combos, choice.combo)
	}
	return move
}

func (s *State) action(choice *Choice) *b.Action { return &s.prompt.Actions[choice.Action] }

// resolve looks up a move's names in the open prompt.
func (s *State) resolve(move Move, choice *Choice) error {
	switch {
	case s.over:
		return refuse(GameOver, "The match is over.")
	case !s.awaited.Has(move.Seat):
		return refuse(NotYourTurn, "It is not your turn.")
	}
	actions := s.prompt.Actions
	i, offered := s.actionNamed(move.Seat, move.Action)
	if !offered {
		return refuse(InvalidAction, "You cannot %q now.", move.Action)
	}
	*choice = Choice{Seat: move.Seat, Action: i, Cards: move.Cards}
	for j, parameter := range actions[i].Parameters {
		value, given := move.Values[parameter.Name]
		if !given {
			return refuse(InvalidOption, "The action %q needs %q.", move.Action, parameter.Name)
		}
		choice.Values[j] = value
	}
	if len(move.Values) > len(actions[i].Parameters) {
		return refuse(InvalidOption, "The action %q was sent a parameter that it does not have.", move.Action)
	}
	return nil
}

func (s *State) count(choice *Choice) {
	s.moves++
	if s.history != nil {
		s.history.noteChoice(s.prompt, choice)
	}
}

// proceed answers the prompt and runs the rules on to the next one.
func (s *State) proceed(choice *Choice) trap {
	t := s.answer(choice)
	if t == noTrap && !s.over && s.moves >= MaxMoves {
		t, s.trapped.at = trapMoves, s.resume-1
	}
	return t
}

func (s *State) answer(choice *Choice) trap {
	r, prompt := s.regs, s.prompt
	action := &prompt.Actions[choice.Action]
	for _, blank := range action.Blanks {
		r[blank.Reg] = blank.Value
	}
	r[prompt.Answer] = int64(choice.Action)
	s.writeValues(action, choice)
	if pick := action.Pick; pick != nil {
		s.writeCards(pick.Answer, pick.Shape, choice.Cards)
	}
	if sealed := prompt.Sealed; sealed.Stride != 0 {
		copy(r[sealed.Of(int(choice.Seat)):], r[prompt.Answer:prompt.Answer+sealed.Stride])
	}
	if prompt.First != 0 && !action.Declines {
		r[prompt.First], s.awaited = int64(choice.Seat), 0
	}
	if s.awaited &^= 1 << choice.Seat; s.awaited != 0 {
		return noTrap
	}
	s.steps = MaxSteps
	return s.charged(s.run(s.resume))
}

func (s *State) writeValues(action *b.Action, choice *Choice) {
	for i := range action.Parameters {
		s.regs[action.Parameters[i].Answer] = choice.Values[i]
	}
	if forms(action) {
		s.regs[action.Pick.Combo] = int64(choice.combo)
	}
}

func (s *State) writeCards(at b.Reg, shape b.Shape, cards []Card) {
	switch r := s.regs; shape {
	case b.Single:
		r[at] = int64(cards[0])
	case b.Set:
		set := s.set(at)
		clear(set)
		for _, card := range cards {
			set.add(card)
		}
	case b.List:
		r[at+b.ListLength], r[at+b.ListWatched] = int64(len(cards)), 0
		for i, card := range cards {
			r[int(at)+b.ListItems+i] = int64(card)
		}
	}
}
