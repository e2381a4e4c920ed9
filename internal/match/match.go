package match

import (
	"cmp"
	"hash/maphash"
	"time"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/catalog"
	"github.com/baize-games/baize/rules"
)

// A match is a log, replayed.
type match struct {
	Record
	secret engine.Secret
	game   catalog.Playable
	state  *engine.State // nil if the log cannot be replayed
	due    uptime        // as stored: nothing is due earlier

	lines     []line
	unsaved   page       // the latest, which are not in the log yet
	sender    any        // of the latest move, until that is stored and published, or has failed
	followers []follower // by seat, and then the spectators
	open      [rules.MaxSeats]opening
	sealed    bool             // several were opened at once, and all must be answered
	commands  map[uint64]int32 // the line that each command became, by its commandKey

	requests []request // to take moves back, in order
	era      era
	taught   [rules.MaxSeats]int // the move that a review has barred each seat from taking back

	turn         *turn // that a bot is taking, if any
	unattended   int   // how many moves there have been since a person made one
	endAnnounced bool
}

// A line is what the log keeps of a move beside the engine's own entry.
type line struct {
	madeAt    int64
	uptime    uptime
	commandID string
	cardIDs   string
	timedOut  bool
	byBot     bool

	// Replay supplies these.
	takesCards bool // the prompt did
	unseals    bool // it was the last of several answers that are given at once
	seat       engine.Seat
	version    int // that it produced
	prompt     string
}

func (l line) byPerson() bool { return !l.timedOut && !l.byBot }

// commandKey stands for the id that a client gave a command. Each seat has its own ids, so
// no player can use up another's or learn anything from them.
func commandKey(seat engine.Seat, id string) uint64 {
	return maphash.String(keySeed, id) + uint64(seat)
}

var keySeed = maphash.MakeSeed()

// lineOfCommand returns the line that a seat's command became, if it has been seen before.
func (m *match) lineOfCommand(seat engine.Seat, id string) (number int, known bool) {
	n, known := m.commands[commandKey(seat, id)]
	return int(n), known && m.lines[n].seat == seat && m.lines[n].commandID == id
}

// lineOfAnswer returns the line that answered a prompt which a seat has named, if one has.
func (m *match) lineOfAnswer(seat engine.Seat, prompt string) (number int, known bool) {
	if m.open[seat].id != prompt {
		for number := len(m.lines) - 1; number > 0; number-- {
			if m.lines[number].prompt == prompt {
				return number, true
			}
		}
	}
	return 0, false
}

// An opening is a prompt that a seat has open. The zero opening is none.
type opening struct {
	id         string
	line       int    // the one that opened it
	since      uptime // that line, or a take-back to it
	seconds    int
	deadline   uptime
	race       bool
	takesCards bool
}

func newMatch() *match {
	return &match{due: never, commands: map[uint64]int32{}}
}

// note takes in the entry that the state has just gained. Live play and replay
// both come through here, which is why a reloaded match has the same deadlines
// and knows the same repeats.
func (m *match) note(l line, move *engine.Move) {
	number := len(m.lines)
	l.version = number + m.era.skipped
	if move != nil {
		o := &m.open[move.Seat]
		l.seat, l.prompt, l.takesCards = move.Seat, o.id, o.takesCards
		l.unseals = m.sealed && m.asked() == 1
		if l.commandID != "" {
			m.commands[commandKey(move.Seat, l.commandID)] = int32(number)
		}
		if m.unattended++; l.byPerson() {
			m.unattended = 0
		}
	}
	m.lines = append(m.lines, l)
	if m.openPrompts(l.uptime); m.state.Awaited() != 0 {
		if o := &m.open[m.state.Awaited().First()]; o.line == number {
			m.sealed = !o.race && m.asked() > 1
		}
	}
	m.resume()
}

// asked returns how many seats have a prompt open.
func (m *match) asked() (count int) {
	for i := range m.Seats {
		if m.open[i].id != "" {
			count++
		}
	}
	return count
}

// openPrompts starts the clocks of the prompts that are new.
func (m *match) openPrompts(now uptime) {
	for seat := range engine.Seat(len(m.Seats)) {
		if !m.state.Awaited().Has(seat) {
			m.open[seat] = opening{}
			continue
		}
		p := m.state.Prompt(engine.Spectator, seat)
		id := m.promptID(p.ID)
		if m.open[seat].id == id {
			continue
		}
		o := opening{
			id: id, line: len(m.lines) - 1, since: now, seconds: timeLimit(p.Seconds, m.RoundSeconds), deadline: never,
			race: p.Race, takesCards: p.TakesCards,
		}
		if o.seconds > 0 {
			o.deadline = now + uptime(o.seconds*1000)
		}
		m.open[seat] = o
	}
}

// timeLimit returns the shorter of the rules' limit and the room's, where 0 is no
// limit. A host can speed a game up, but not slow down a prompt that its designer
// has timed.
func timeLimit(rule, room int) int { return cmp.Or(min(rule, room), max(rule, room)) }

// nextDeadline returns the earliest deadline and whose it is, or never.
func (m *match) nextDeadline() (next uptime, whose engine.Seat) {
	next = never
	for seat := range m.Seats {
		if o := &m.open[seat]; o.id != "" && o.deadline < next {
			next, whose = o.deadline, engine.Seat(seat)
		}
	}
	return next, whose
}

// settle ends the match if its rules have.
func (m *match) settle() {
	switch outcome, over := m.state.Outcome(); {
	case outcome.Fault != nil:
		m.end(Faulted, outcome.Fault.Error())
	case over:
		for i := range m.Seats {
			seat := &m.Seats[i]
			seat.Score, seat.Place, seat.Won = outcome.Scores[i], int(outcome.Places[i]), outcome.Winners.Has(engine.Seat(i))
		}
		m.end(Completed, "")
	}
}

func (m *match) end(how Ending, message string) {
	m.Ending, m.Message, m.EndedAt = how, message, time.Now().UnixMilli()
	clear(m.open[:])
}

// version rises with every change: each move, each take-back, and an end that no move caused.
func (m *match) version() int {
	moves := len(m.lines) - 1 + m.era.skipped
	if m.Over() && (m.state == nil || m.state.Awaited() != 0) {
		return moves + 1
	}
	return moves
}
