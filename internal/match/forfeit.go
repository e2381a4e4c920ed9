package match

import (
	"slices"
	"time"

	"github.com/baize-games/baize/engine"
)

// maxStall is how long a player with no deadline may keep the others waiting before
// they can leave at that player's cost. Otherwise never moving would avoid any loss.
const maxStall = 10 * time.Minute

// blameLeaving says who forfeits a match that is about to end because leaver goes.
// That is the leaver, unless they were kept waiting or are the last of several people.
func (m *match) blameLeaving(leaver engine.Seat, now uptime) {
	var stalled, company, accompanied bool
	for i := range m.Seats {
		seat, o := &m.Seats[i], m.open[i]
		if seat.Bot == "" && engine.Seat(i) != leaver {
			company, accompanied = true, accompanied || !seat.Away()
		}
		stalling := !seat.ByBot() && o.id != "" && o.deadline == never && now-o.since >= uptime(maxStall.Milliseconds())
		stalled = stalled || stalling
		seat.Forfeit = stalling || seat.Away()
	}
	if lastOfSeveral := company && !accompanied; lastOfSeveral || !stalled {
		m.Seats[leaver].Forfeit = !lastOfSeveral
	}
}

// blameAbsence says who forfeits a match that has just ended: whoever is away, or had
// a bot make most of their moves. If that is every one of several people, the last
// to be seen is excused, since there was nobody left to play.
func (m *match) blameAbsence() {
	if m.Ending == Faulted || slices.ContainsFunc(m.Seats, func(s Seat) bool { return s.Forfeit }) {
		return // it is nobody's doing, or blameLeaving has spoken
	}
	lead := make([]int, len(m.Seats)) // of a stand-in's moves over the rest
	seen := make([]int, len(m.Seats)) // the last line that the person made
	for number := 1; number < len(m.lines); number++ {
		l := m.lines[number]
		if l.byBot {
			lead[l.seat]++
		} else {
			lead[l.seat]--
		}
		if l.byPerson() {
			seen[l.seat] = number
		}
	}
	people, forfeits, last := 0, 0, -1
	for i := range m.Seats {
		seat := &m.Seats[i]
		if seat.Bot != "" {
			continue
		}
		people++
		if seat.Forfeit = seat.Away() || lead[i] > 0; seat.Forfeit {
			forfeits++
		}
		if !seat.Quit && (last < 0 || seen[i] > seen[last]) {
			last = i
		}
	}
	if people > 1 && forfeits == people && last >= 0 {
		m.Seats[last].Forfeit = false
	}
}
