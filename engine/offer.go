package engine

import (
	"slices"

	"github.com/baize-games/baize/rules"
	b "github.com/baize-games/baize/rules/bytecode"
)

// A Prompt is an open question to one seat. Its text and actions can depend on
// that seat's secrets, so they are empty for other viewers.
type Prompt struct {
	ID         int
	Seat       Seat
	Seconds    int    // 0 leaves the limit to the room
	About      string // what the rules tell everyone beside it
	TakesCards bool   // some action has a pick
	Race       bool   // the first answer that does not decline closes everyone's prompt
	Text       string // it names its fields in braces
	Fields     []Value
	Actions    []Action // those on offer
}

// An Action is one kind of move that a prompt offers.
type Action struct {
	Name string
	// Available is false if the action is sure to be refused. For one with no pick
	// or parameter it is exact.
	Available  bool
	Pick       *Pick
	Parameters []Parameter
}

// A Pick asks for some of a number of cards. Conditions may refuse a selection.
type Pick struct {
	Name        string
	From        []CardView
	Least, Most int
	Ordered     bool
	Combo       bool // the cards must form one
}

// A Parameter asks for the value of one of its options or, if it has none, for a
// number from Least to Most.
type Parameter struct {
	Name        string
	Type        Type
	Board       string // that a Cell is on
	Options     []rules.Label
	Least, Most int64
}

// A Signature is what an action needs of a player, whatever the state.
type Signature struct {
	Name       string
	Pick       string // its name, if there is one
	Combo      bool   // the picked cards must form one
	Parameters []Parameter
}

// Signatures returns one for each action of each place where the rules ask. Their
// parameters have only a name and a type.
func (g *Game) Signatures() (signatures []Signature) {
	for _, prompt := range g.program.Prompts {
		for _, action := range prompt.Actions {
			signature := Signature{Name: action.Name, Combo: forms(&action)}
			if action.Pick != nil {
				signature.Pick = action.Pick.Name
			}
			for _, p := range action.Parameters {
				signature.Parameters = append(signature.Parameters, Parameter{Name: p.Name, Type: g.parameterValue(&p, b.None).Type})
			}
			signatures = append(signatures, signature)
		}
	}
	return signatures
}

// OutOfRange returns the refusal that the rules declare for a number, if it is outside every
// constant range that they give an action's parameter. It needs no open prompt.
func (g *Game) OutOfRange(action, parameter string, value int64) (refusal error) {
	for _, prompt := range g.program.Prompts {
		for _, a := range prompt.Actions {
			for _, p := range a.Parameters {
				least, fixedLeast := g.constant(p.Least.Base)
				most, fixedMost := g.constant(p.Most.Base)
				switch {
				case a.Name != action || p.Name != parameter || !fixedLeast || !fixedMost:
				case least <= value && value <= most:
					return nil
				case p.Code != "":
					refusal = &Refusal{Code: p.Code, Message: p.Message}
				}
			}
		}
	}
	return refusal
}

// Prompt returns an awaited seat's prompt as a viewer sees it.
func (s *State) Prompt(viewer, seat Seat) Prompt {
	open := s.prompt
	prompt := Prompt{
		ID:         s.PromptID(seat),
		Seat:       seat,
		Seconds:    int(min(max(s.slot(open.Seconds, seat), 0), maxSeconds)),
		About:      labelAt(open.AboutLabels, s.slot(open.About, seat)),
		TakesCards: takesCards(open),
		Race:       open.First != 0,
	}
	if viewer == seat || viewer == Referee {
		prompt.Text = labelAt(s.program.Texts, s.slot(open.Text, seat))
		for i := range open.Fields {
			field := open.Fields[i].Of(int(seat))
			prompt.Fields = append(prompt.Fields, s.value(&field))
		}
		for i := range open.Actions {
			if s.onOffer(&open.Actions[i], seat) {
				prompt.Actions = s.pad().actions.add(prompt.Actions, len(open.Actions)-i, s.showAction(seat, i))
			}
		}
	}
	return prompt
}

// Offers reports whether an awaited seat's prompt has an action of that very name.
func (s *State) Offers(seat Seat, action string) bool {
	_, offered := s.actionNamed(seat, action)
	return offered
}

// actionNamed returns an action's index in the open prompt, if it is on offer to a seat.
func (s *State) actionNamed(seat Seat, name string) (index int, offered bool) {
	actions := s.prompt.Actions
	i := slices.IndexFunc(actions, func(a b.Action) bool { return a.Name == name })
	return i, i >= 0 && s.onOffer(&actions[i], seat)
}

// maxSeconds is a year, which keeps a deadline far from overflowing.
const maxSeconds = 365 * 24 * 60 * 60

func takesCards(prompt *b.Prompt) bool {
	return slices.ContainsFunc(prompt.Actions, func(a b.Action) bool { return a.Pick != nil })
}

func (s *State) showAction(seat Seat, index int) Action {
	declared := &s.prompt.Actions[index]
	action := Action{Name: declared.Name, Available: s.available(seat, index)}
	if pick := declared.Pick; pick != nil {
		least, most := s.sizes(pick, seat)
		var few [fewCards]Card
		from := s.showCards(s.offered(pick, seat).appendTo(few[:0]), false)
		action.Pick = &s.pad().picks.take(1)[0]
		*action.Pick = Pick{pick.Name, from, least, max(most, 0), pick.Shape == b.List, pick.Forming != nil}
	}
	for i := range declared.Parameters {
		action.Parameters = append(action.Parameters, s.showParameter(&declared.Parameters[i], seat))
	}
	return action
}

func (s *State) available(seat Seat, index int) bool {
	switch action := &s.prompt.Actions[index]; {
	case !s.possible(action, seat):
		return false
	case forms(action):
		return s.countCombos(action.Pick, seat) > 0
	case bare(action):
		s.choice = Choice{Seat: seat, Action: index}
		failed, t := s.firstFailed(action, &s.choice)
		return failed == nil || t != noTrap // a move that faults is not refused
	}
	return true
}

func (s *State) showParameter(declared *b.Parameter, seat Seat) Parameter {
	parameter := Parameter{Name: declared.Name, Type: declared.Format.Type, Board: declared.Format.Board}
	least, most := s.bounds(declared, seat)
	switch {
	case declared.IsRange():
		parameter.Least, parameter.Most = least, most
	case declared.Options != nil:
		parameter.Type, parameter.Options = Enum, slices.Clone(declared.Options)
	case most < 0:
		parameter.Most = most // no options, and no number either
	}
	for n := int64(0); declared.Items.Given() && n <= most; n++ {
		value := s.game.parameterValue(declared, s.valueAt(declared, seat, n))
		parameter.Options = append(parameter.Options, rules.Label{Value: value.Number, Text: value.Label})
	}
	return parameter
}
