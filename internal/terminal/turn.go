package terminal

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/baize-games/baize/engine"
)

// A turn is the person's answer to one prompt, from the question to a move that is made.
type turn struct {
	*sitting
	view    engine.View
	prompt  engine.Prompt
	actions []engine.Action // those that are not sure to be refused
	seen    map[engine.Card]engine.CardView

	moves     []listed
	allMoves  bool // whether no legal move is left out of those
	moreMoves bool // whether a longer list would have others
}

// A draft is a move as far as the person has given it.
type draft struct {
	action *engine.Action
	picked bool
	cards  []engine.CardView
	// byName, unless nil, is what was meant instead if plain numbers were names of cards.
	byName []engine.CardView
	values map[string]int64
	combo  engine.Reading
}

// These are wishes to start a move again: from the prompt, or from the list of moves.
var (
	errBack  = errors.New("back")
	errMoves = errors.New("moves")
)

func (s *sitting) takeTurn() error {
	t := &turn{sitting: s, view: s.state.View(s.Seat), seen: map[engine.Card]engine.CardView{}}
	t.prompt = t.view.Prompts[slices.IndexFunc(t.view.Prompts, func(p engine.Prompt) bool { return p.Seat == s.Seat })]
	for _, zone := range t.view.Zones {
		for _, card := range zone.Cards {
			t.seen[t.identify(card)] = card
		}
	}
	t.listMoves(shortList)
	for _, action := range t.actions {
		for i := 0; action.Pick != nil && i < len(action.Pick.From); i++ {
			t.explained[action.Pick.From[i].Face] = true // by the offer
		}
	}
	t.showTable(t.view, false)
	t.showOffer()
	for {
		err := t.attempt()
		switch refusal, refused := errors.AsType[*engine.Refusal](err); {
		case refused:
			t.print(t.word(refusal.Message) + " " + t.phrase("Type moves to see what you can do."))
		case errors.Is(err, errBack):
			t.showOffer()
		case errors.Is(err, errMoves):
			t.showMoves()
		default:
			return err
		}
	}
}

func (t *turn) identify(shown engine.CardView) engine.Card {
	card, _ := t.state.Card(t.Seat, shown.ID) // it is from this seat's view
	return card
}

func (t *turn) action(name string) *engine.Action {
	return &t.prompt.Actions[slices.IndexFunc(t.prompt.Actions, func(a engine.Action) bool { return a.Name == name })]
}

// attempt asks for a move and for all that it lacks, and tries it.
func (t *turn) attempt() error {
	var d draft
	err := t.ask(func(line string) (err error) {
		d, err = t.parseMove(line)
		return err
	})
	if err == nil {
		err = t.complete(&d)
	}
	if err != nil {
		return err
	}
	move := engine.Move{Seat: t.Seat, Action: d.action.Name, Values: d.values, Combo: d.combo}
	for _, card := range d.cards {
		move.Cards = append(move.Cards, t.identify(card))
	}
	err = t.state.Apply(move)
	refusal, refused := errors.AsType[*engine.Refusal](err)
	if !refused || refusal.Code != engine.Ambiguous || refusal.Readings == nil {
		return err
	}
	var readings []string
	for _, reading := range refusal.Readings {
		readings = append(readings, t.reading(reading))
	}
	n, err := t.choose(t.word(refusal.Message), readings...)
	if err != nil {
		return err
	}
	move.Combo = refusal.Readings[n]
	return t.state.Apply(move)
}

func (t *turn) complete(d *draft) error {
	if pick := d.action.Pick; pick != nil && !d.picked {
		if t.print(t.phrase("Pick %s.", t.wanted(pick))); pick.Least == 0 {
			t.print(t.phrase("Press Enter for none."))
		}
		t.showPick(pick)
		if err := t.ask(func(line string) error { return t.parsePick(d, split(line)) }); err != nil {
			return err
		}
	}
	if err := t.settleNumbers(d); err != nil {
		return err
	}
	given := d.values
	d.values = map[string]int64{} // a listed move keeps its own
	maps.Copy(d.values, given)
	for i := range d.action.Parameters {
		parameter := &d.action.Parameters[i]
		if _, known := given[parameter.Name]; known {
			continue
		}
		t.showParameter(parameter)
		err := t.ask(func(line string) (err error) {
			d.values[parameter.Name], err = t.parseValue(parameter, line)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// A numbering is what the person means by a plain number that is both a card's place in
// the list and another's name.
type numbering int

const (
	unsettled numbering = iota
	asPlaces
	asNames
)

// settleNumbers asks the first time that it matters, as a guess would play the wrong card.
func (t *turn) settleNumbers(d *draft) error {
	if d.byName == nil {
		return nil
	}
	n, err := t.choose(t.phrase("Which do you mean? Plain numbers will be read that way from now on."),
		t.phrase("%s, by number in the list", t.cards(d.cards, len(d.cards))),
		t.phrase("%s, by name", t.cards(d.byName, len(d.byName))))
	if err != nil {
		return err
	}
	if t.numbers = asPlaces; n == 1 {
		t.numbers, d.cards = asNames, d.byName
	}
	return nil
}

// choose asks for one of some items by its number, and returns its index.
func (t *turn) choose(question string, items ...string) (int, error) {
	t.print(question)
	for i, item := range items {
		t.print(fmt.Sprintf("  %d) %s", i+1, item))
	}
	var n int64
	err := t.ask(func(line string) (err error) {
		n, err = t.parseNumber(line, 1, int64(len(items)))
		return err
	})
	return int(n - 1), err
}

// ask reads lines until accept takes one. A line that it does not take may be a command.
func (t *turn) ask(accept func(line string) error) error {
	for {
		line, err := t.read()
		if err != nil {
			return err
		}
		complaint := accept(line)
		if complaint == nil {
			return nil
		}
		switch commandOf(line) {
		case "quit":
			return errLeft
		case "back":
			return errBack
		case "help":
			t.print(t.phrase(help))
		case "moves all":
			t.listMoves(longList)
			return errMoves
		case "moves":
			return errMoves
		case "table":
			clear(t.explained)
			t.showTable(t.view, true)
			return errBack
		default:
			t.print(complaint.Error())
		}
	}
}

func commandOf(line string) string {
	command := strings.ToLower(oneLine(strings.TrimPrefix(line, "/")))
	switch command {
	case "?":
		return "help"
	case "exit":
		return "quit"
	}
	return command
}

var commands = []string{"quit", "back", "help", "moves", "moves all", "table"}
