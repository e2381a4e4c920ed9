// Package terminal puts matches in words. It plays one at a text terminal, a person against
// bots, printing only from that person's views and steps; and it tells one that has been played.
package terminal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/baize-games/baize/bot"
	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/rules"
)

// A Match is what to play, and how.
type Match struct {
	Design   *rules.Design
	Game     *engine.Game
	Seat     engine.Seat    // the person's
	Bots     []bot.Strength // one for all, or one for each other seat in order; with none, they play at random
	Seed     uint64         // decides the shuffles, the dice and the bots' moves
	Language string         // that the rules have a translation for; empty for their own
	RealDice bool           // the person says what each roll showed
}

// Check returns what is wrong with the settings, if anything.
func (m Match) Check() error {
	if m.Seat < 0 || int(m.Seat) >= m.Game.Players() {
		return fmt.Errorf("there is no seat %d; the seats are 0 to %d", m.Seat, m.Game.Players()-1)
	}
	if others := m.Game.Players() - 1; len(m.Bots) > 1 && len(m.Bots) != others {
		return fmt.Errorf("name one bot for all, or one for each seat but yours: that is %d, not %d", others, len(m.Bots))
	}
	languages := []string{"en"}
	for _, translation := range m.Design.Translations {
		languages = append(languages, translation.Language)
	}
	if m.Language != "" && !slices.Contains(languages, m.Language) {
		return fmt.Errorf("%s has no translation to %q%s", m.Design.Name, m.Language, rules.Suggest(m.Language, languages))
	}
	return nil
}

// bots returns one for each seat, and nil for the person's.
func (m Match) bots() []*bot.Bot {
	var bots []*bot.Bot
	for seat := range engine.Seat(m.Game.Players()) {
		if seat == m.Seat {
			continue
		}
		strength := bot.Random
		if len(m.Bots) > 0 {
			strength = m.Bots[len(bots)%len(m.Bots)]
		}
		bots = append(bots, bot.New(seat, strength))
	}
	return slices.Insert(bots, int(m.Seat), nil)
}

// A sitting is a match while it is played.
type sitting struct {
	Match
	*console
	*words
	state *engine.State
	mover engine.Seat // whose move is being made

	explained map[*engine.Face]bool // the cards whose text has been shown
	numbers   numbering
}

// Play runs a match whose settings pass [Match.Check] until it is over, the person
// quits, the input ends or ctx does. It returns the match as far as it got, even with an
// error, which is an *[engine.Fault] or a failure to read.
func Play(ctx context.Context, m Match, in io.Reader, out io.Writer) (*engine.State, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := &sitting{
		Match: m, console: newConsole(ctx, in, out), words: newWords(m),
		mover: engine.Table, explained: map[*engine.Face]bool{},
	}
	s.greet()
	var chance engine.Chance = engine.NewRandom(m.Seed, 0)
	if m.RealDice {
		chance = realDice{chance, s}
	}
	s.state = engine.Rehearse(m.Game, chance)
	err := s.run(ctx)
	if errors.Is(err, errLeft) {
		s.print("", s.phrase("You left before the end of the match."))
		err = nil
	}
	return s.state, err
}

func (s *sitting) greet() {
	s.print(s.word(s.Design.Name))
	if s.Design.Description != "" {
		s.print(s.word(s.Design.Description))
	}
	for _, option := range s.Game.Options() {
		s.print(s.pair(s.word(option.Label), s.setting(option.Chosen)))
	}
	s.print(s.phrase("You have seat %d. Type help at any time. (--seed %d)", s.Seat, s.Seed))
}

func (s *sitting) run(ctx context.Context) error {
	bots, random := s.bots(), engine.NewRandom(s.Seed, 1)
	for s.closed == nil {
		s.tell(s.state.Step(s.Seat, s.state.Moves()))
		if fault := s.state.Fault(); fault != nil {
			return fault
		}
		awaited := slices.Collect(s.state.Awaited().All())
		if len(awaited) == 0 {
			s.showResults()
			return nil
		}
		if ctx.Err() != nil {
			return errLeft
		}
		// A race goes to whoever is drawn, or the person would win them all, or none.
		s.mover = awaited[random.Below(len(awaited))]
		if err := s.move(ctx, bots[s.mover], random); err != nil {
			return err
		}
	}
	return errors.Join(s.takeBack(), s.closed)
}

func (s *sitting) move(ctx context.Context, player *bot.Bot, random *engine.Random) error {
	if s.mover == s.Seat {
		return s.takeTurn()
	}
	choice, fault := player.Choose(ctx, s.state, random)
	if ctx.Err() != nil { // the search was cut short, so its move is not the one that the seed gives
		return errLeft
	}
	if fault != nil {
		return fault
	}
	return s.state.Apply(s.state.Move(choice))
}

// takeBack forgets a move for which the person left before giving every roll.
func (s *sitting) takeBack() error {
	if s.state.Moves() == 0 {
		return nil
	}
	before, err := engine.Replay(s.Game, engine.Secret{}, s.state.Log()[:s.state.Moves()], nil)
	if err == nil {
		s.state = before
	}
	return err
}

// realDice asks the person for each roll, and leaves shuffles to another chance.
type realDice struct {
	engine.Chance
	sitting *sitting
}

// Roll gives 1 once the person has left, as the engine cannot stop within a move.
func (d realDice) Roll(_ int, sides int64) int64 {
	s := d.sitting
	question := s.phrase("Roll a die with %d sides. What does it show?", sides)
	if s.mover != engine.Table {
		question = s.pair(s.player(s.mover), question)
	}
	for s.closed == nil {
		s.print(question)
		line, err := s.read()
		if err != nil {
			break
		}
		face, err := s.parseNumber(line, 1, sides)
		if err == nil {
			return face
		}
		if commandOf(line) == "quit" {
			s.closed = errLeft
		} else {
			s.print(err.Error())
		}
	}
	return 1
}
