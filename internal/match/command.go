package match

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/rules"
)

const maxCommandIDLength = 128

// A Command is a player's answer to a prompt.
type Command struct {
	ID     string // chosen by the client, if at all, to make a resend safe
	Prompt string
	// Action names one of the prompt's actions, in any case. Without it, the
	// command is one of the three simple answers: a Choice, a play of its cards or,
	// if both are nil, a skip.
	Action  string
	CardIDs []string
	Values  map[string]int64 // the action's other parameters
	Combo   engine.Reading   // what the cards are played as, as far as there is a choice
	Choice  *int64
	// Sender is the caller's own, and comes back in the [Change] that tells of the move on this node.
	Sender any `json:"-"`
}

// Ambiguous refuses cards that can be played in several ways, and lists those.
type Ambiguous struct {
	error    // the refusal
	Readings []engine.Reading
}

func (a Ambiguous) Unwrap() error { return a.error }

// A Receipt says that a command is on disk.
type Receipt struct {
	Version int // that the command produced, however often it is sent

	service *Service
	match   *match
	seat    engine.Seat
}

// View returns the sender's view of the match as it is now. It may be called
// only until the function that is given the Receipt returns.
func (r Receipt) View() (View, error) { return r.service.view(r.match, r.seat) }

var (
	errStale  = refusal.New(refusal.Conflict, "stale_action", "That question has been answered or withdrawn.")
	errReused = refusal.New(refusal.Conflict, "command_id_reused", "That command id was used for a different move.")
	errTurn   = refusal.New(refusal.Forbidden, engine.NotYourTurn, "It is not your turn.")
	errCards  = refusal.New(refusal.Illegal, engine.CardsNotInHand, "You do not hold those cards.")
)

// Submit makes a player's move, exactly once however often it is submitted, and
// calls done with the match still locked. A refused move changes nothing, except
// that it shows the player to be at the table.
func (s *Service) Submit(ctx context.Context, id, userID string, cmd Command, done func(Receipt) error) error {
	return await(func(finish func(error)) {
		s.Hands().Do(func() { // on a stack that is in the processor's cache, but which nobody else guards
			defer func() {
				if p := recover(); p != nil {
					finish(panicked(id, p))
				}
			}()
			s.Post(ctx, id, userID, cmd, done, finish)
		})
	})
}

// Post is a Submit that need not wait for the disk, and so leaves no goroutine asleep on a deep
// stack for each move. It passes Submit's result to finish, perhaps after it has returned.
func (s *Service) Post(ctx context.Context, id, userID string, cmd Command, done func(Receipt) error, finish func(error)) {
	if err := refusal.CheckText("The command id", cmd.ID, maxCommandIDLength); err != nil {
		finish(err)
		return
	}
	receipt := func(m *match, version int) error {
		seat, seated := m.SeatOf(userID)
		if !seated {
			return ErrNotSeated
		}
		return done(Receipt{version, s, m, seat})
	}
	sl := s.lock(id)
	err := s.withLocked(ctx, id, sl, func(sl *slot) error {
		return s.own(sl, userID, func(m *match, seat engine.Seat) error {
			version, err := s.execute(ctx, m, seat, cmd)
			if err != nil {
				return err
			}
			return receipt(m, version)
		})
	})
	switch {
	case errors.Is(err, errUnjournalled): // sl is still the slot, since only nodes that have no journal try again
		s.journal.add(s.write, sl.match, func(failure error) {
			finish(s.withLocked(ctx, id, sl, func(sl *slot) error {
				if err := s.played(sl.match, failure); err != nil {
					return err
				}
				return receipt(sl.match, sl.match.version())
			}))
		})
	case errors.Is(err, errElsewhere):
		finish(s.forward(ctx, order{Verb: submit, MatchID: id, UserID: userID, Command: cmd}, receipt))
	default:
		finish(err)
	}
}

func (s *Service) execute(ctx context.Context, m *match, seat engine.Seat, cmd Command) (version int, err error) {
	if m.state == nil {
		return 0, errBroken
	}
	if number, known := m.lineOfCommand(seat, cmd.ID); known {
		return m.lines[number].version, m.checkRepeat(number, seat, cmd, errReused)
	}
	if number, known := m.lineOfAnswer(seat, cmd.Prompt); known {
		if !m.lines[number].byPerson() && m.state.Entry(number).Move.Seat == seat {
			// The clock or their stand-in was quicker, but the attempt shows that they are back.
			return 0, cmp.Or(s.welcome(ctx, m, seat), error(errStale))
		}
		return m.lines[number].version, m.checkRepeat(number, seat, cmd, errStale)
	}
	if err := m.checkOpen(seat, cmd.Prompt); err != nil {
		return 0, err
	}
	if err := s.welcome(ctx, m, seat); err != nil {
		return 0, err
	}
	move, err := m.resolve(seat, cmd)
	if err != nil {
		return 0, err
	}
	err = s.start(ctx, m, move, line{commandID: cmd.ID, cardIDs: strings.Join(cmd.CardIDs, " ")}, cmd.Sender)
	return m.version(), err
}

// checkOpen refuses a prompt that is not the one that a seat has open.
func (m *match) checkOpen(seat engine.Seat, prompt string) error {
	switch asked := slices.IndexFunc(m.open[:], func(o opening) bool { return o.id == prompt }); {
	case asked < 0 || prompt == "":
		return errStale
	case engine.Seat(asked) != seat:
		return errTurn
	}
	return nil
}

// prompt returns the prompt that a seat has open.
func (m *match) prompt(seat engine.Seat) Prompt {
	return Prompt{Prompt: m.state.Prompt(seat, seat)}
}

// Refuse words the engine's refusal of a move for its player. Other errors pass through.
func Refuse(err error) error {
	r, ok := errors.AsType[*engine.Refusal](err)
	if ok {
		err = refusal.New(refusal.Illegal, r.Code, "%s", r.Message)
	}
	if ok && r.Readings != nil {
		err = Ambiguous{err, r.Readings}
	}
	return err
}

// checkRepeat returns different unless cmd asks for the move in the given line.
func (m *match) checkRepeat(number int, seat engine.Seat, cmd Command, different error) error {
	l, move := m.lines[number], m.state.Entry(number).Move
	same := l.byPerson() && move.Seat == seat && l.prompt == cmd.Prompt &&
		slices.Equal(strings.Fields(l.cardIDs), cmd.CardIDs) &&
		move.Combo == engine.Reading{
			Kind: cmp.Or(cmd.Combo.Kind, move.Combo.Kind), Rank: cmp.Or(cmd.Combo.Rank, move.Combo.Rank), Run: cmp.Or(cmd.Combo.Run, move.Combo.Run),
		}
	switch {
	case cmd.Action != "":
		same = same && strings.EqualFold(cmd.Action, move.Action) && maps.Equal(cmd.Values, move.Values)
	case cmd.Choice != nil:
		same = same && slices.Equal(slices.Collect(maps.Values(move.Values)), []int64{*cmd.Choice})
	default:
		same = same && maps.Equal(cmd.Values, move.Values)
	}
	if !same {
		return different
	}
	return nil
}

// resolve puts a command for a seat's open prompt in the design's terms. It gives
// the move no dice: those are the server's to roll.
func (m *match) resolve(seat engine.Seat, cmd Command) (engine.Move, error) {
	move := engine.Move{Seat: seat, Action: cmd.Action, Values: cmd.Values, Combo: cmd.Combo}
	if len(cmd.CardIDs) > rules.MaxCards {
		return move, errCards
	}
	for _, id := range cmd.CardIDs {
		card, seen := m.state.Card(seat, id)
		if !seen {
			return move, errCards
		}
		move.Cards = append(move.Cards, card)
	}

	if cmd.Action != "" && m.state.Offers(seat, cmd.Action) {
		return move, nil
	}
	return m.prompt(seat).complete(move, cmd)
}

// complete gives a move the action that a command stands for.
func (p Prompt) complete(move engine.Move, cmd Command) (engine.Move, error) {
	switch {
	case cmd.Action != "":
		action := p.named(cmd.Action)
		if action == nil {
			var offered []string
			for _, a := range p.Actions {
				offered = append(offered, strconv.Quote(a.Name))
			}
			return move, refusal.New(refusal.Illegal, engine.InvalidAction, "You cannot %.64q now, only %s.", cmd.Action, strings.Join(offered, " or "))
		}
		move.Action = action.Name
	case cmd.Choice != nil:
		action := p.Chooser()
		if action == nil {
			return move, refusal.New(refusal.Illegal, engine.InvalidOption, "There is no option to choose now.")
		}
		move.Action, move.Values = action.Name, map[string]int64{action.Parameters[0].Name: *cmd.Choice}
	case cmd.CardIDs != nil:
		action := p.first(func(a engine.Action) bool { return a.Pick != nil })
		if action == nil {
			return move, refusal.New(refusal.Illegal, engine.InvalidAction, "You cannot play cards now.")
		}
		move.Action = action.Name
	default:
		action := p.Skip()
		if action == nil {
			return move, refusal.New(refusal.Illegal, "cannot_skip", "You cannot skip now.")
		}
		move.Action = action.Name
	}
	return move, nil
}
