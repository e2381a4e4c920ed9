package rehearsal

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/baize-games/baize/bot"
	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/rules"
)

// A Table is a run being played. It must be used by one goroutine at a time.
type Table struct {
	Game  *Game
	State *engine.State
	// Refused is why the run's next move could not be made, if it could not.
	Refused *engine.Refusal
	// Deal is the latest step that shuffled, or nil.
	Deal *Deal

	chance *chance
	stuck  *engine.Fault // that a bot met in looking for a move
}

// Play makes a run's moves, as far as the game allows them. It fails if the run is past
// its limits, or if ctx ends.
func Play(ctx context.Context, g *Game, run Run) (*Table, error) {
	if err := run.check(); err != nil {
		return nil, err
	}
	t := &Table{Game: g, chance: &chance{game: g, run: &run}}
	t.chance.prepare(0, func() *engine.State { return engine.Playout(g.Game, t.chance) })
	if t.State = engine.Rehearse(g.Game, t.chance); t.State.Shuffles() > 0 {
		t.Deal = t.chance.deal(t.State)
	}
	for i := 0; i < len(run.Moves) && t.Refused == nil && ctx.Err() == nil; i++ {
		move, err := t.moveOf(run.Moves[i])
		if err == nil {
			err = t.Apply(move)
		}
		t.Refused, _ = errors.AsType[*engine.Refusal](err)
	}
	return t, ctx.Err()
}

// Apply is [engine.State.Apply], with the run's placings.
func (t *Table) Apply(move engine.Move) error {
	s, shuffles := t.State, t.State.Shuffles()
	if s.Moves() == MaxMoves {
		return errTooLong
	}
	t.chance.prepare(s.Moves()+1, func() *engine.State {
		tried := s.Fork(t.chance)
		_ = tried.Apply(move) // if it is refused, so is the real one
		return tried
	})
	err := s.Apply(move)
	if s.Shuffles() > shuffles {
		t.Deal = t.chance.deal(s)
	}
	return err
}

func (t *Table) moveOf(turn Turn) (engine.Move, error) {
	move := engine.Move{Seat: turn.Seat, Action: turn.Action, Cards: t.Game.find(turn.Cards), Values: map[string]int64{}, Combo: turn.Combo}
	if i := slices.IndexFunc(turn.Cards, func(name string) bool { return !t.Game.has(name) }); i >= 0 {
		return move, &engine.Refusal{Code: engine.CardsNotInHand, Message: fmt.Sprintf("The game has no card %.64q.", turn.Cards[i])}
	}
	maps.Copy(move.Values, turn.Values)
	for name, label := range turn.Labels {
		// One that is not on offer is left out, for the engine to refuse.
		if value, found := t.State.Labelled(turn.Seat, turn.Action, name, label); found {
			move.Values[name] = value
		}
	}
	return move, nil
}

// Turns returns the moves that were made after so many.
func (t *Table) Turns(after int) []Turn {
	turns := []Turn{}
	for n := after + 1; n <= t.State.Moves(); n++ {
		move := t.State.Entry(n).Move
		turn := Turn{Seat: move.Seat, Action: move.Action, Cards: t.Game.namesOf(move.Cards), Values: move.Values, Combo: move.Combo}
		if len(move.Values) > 0 {
			turn.Labels = map[string]string{}
			for _, value := range t.State.Step(engine.Referee, n).Values {
				if (value.Type == engine.Enum || value.Type == engine.Cell) && value.Label != "" {
					turn.Labels[value.Name] = value.Label
					delete(turn.Values, value.Name)
				}
			}
		}
		turns = append(turns, turn)
	}
	return turns
}

// Fault returns the fault that ended the match, or that keeps a bot from moving, or nil.
func (t *Table) Fault() *engine.Fault {
	if t.stuck != nil {
		return t.stuck
	}
	return t.State.Fault()
}

// Rolls returns the last faces that the latest step rolled, and how many rolls came before them.
func (t *Table) Rolls() (before int, faces []int64) {
	for n := range t.State.Moves() {
		before += len(t.State.Entry(n).Rolls)
	}
	faces = t.State.Entry(t.State.Moves()).Rolls
	cut := max(len(faces)-maxRollsShown, 0)
	return before + cut, faces[cut:]
}

const maxRollsShown = 200

// Viewer returns the seat that its author would look from: one with no bot that is asked,
// or else the last such to move, or else the first.
func (t *Table) Viewer(bots map[engine.Seat]bot.Strength) engine.Seat {
	seats := slices.Collect(t.State.Awaited().All())
	for n := t.State.Moves(); n > max(t.State.Moves()-2*rules.MaxSeats, 0); n-- {
		seats = append(seats, t.State.Entry(n).Move.Seat)
	}
	for seat := range engine.Seat(t.Game.Players()) {
		seats = append(seats, seat)
	}
	for _, seat := range seats {
		if _, isBot := bots[seat]; !isBot {
			return seat
		}
	}
	return 0
}

// thinking bounds the time that bots take in one call of PlayBots.
const thinking = 500 * time.Millisecond

// PlayBots makes up to so many moves for the seats that have a strength, or fewer if they
// are slow. It stops whenever anyone else is asked, so that no bot beats them to an answer,
// unless it is to play every seat: those then move at random.
func (t *Table) PlayBots(ctx context.Context, strengths map[engine.Seat]bot.Strength, everySeat bool, moves int) {
	ctx, cancel := context.WithTimeout(ctx, thinking)
	defer cancel()
	s, bots, seated := t.State, map[engine.Seat]*bot.Bot{}, engine.Seats(0)
	for seat, strength := range strengths {
		if seated |= 1 << seat; strength != bot.Random {
			bots[seat] = bot.New(seat, strength)
		}
	}
	if everySeat {
		seated = ^engine.Seats(0)
	}
	for last := min(s.Moves()+moves, MaxMoves); s.Moves() < last && s.Awaited() != 0 && s.Awaited()&^seated == 0 && ctx.Err() == nil; {
		random := engine.NewRandom(t.chance.seed(s.Moves()), 1)
		var choice *engine.Choice
		if seat := s.Next(random); bots[seat] != nil {
			choice, t.stuck = bots[seat].Choose(ctx, s, random)
		} else {
			choice, t.stuck = s.Choose(seat, random)
		}
		if t.stuck != nil || t.Apply(s.Move(choice)) != nil {
			return
		}
	}
}
