package career

import (
	"math"
	"slices"

	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/internal/rating"
)

// last is the place of those who forfeit.
const last = math.MaxInt

// contest returns a match's people as the sides that they are rated in, with no
// skills yet. It returns nothing if the match is not rated.
func contest(r *match.Record) (people []match.Seat, players []rating.Player) {
	hasBots := slices.ContainsFunc(r.Seats, func(s match.Seat) bool { return s.Bot != "" })
	// The host chooses the strength of everyone's partners, if those are bots.
	if r.Ending == match.Faulted || hasBots && r.Seats[0].Team != 0 {
		return nil, nil
	}
	for i, seat := range r.Seats {
		if seat.Bot == "" {
			player := rating.Player{Side: i, Place: seat.Place}
			if seat.Team != 0 {
				player.Side = seat.Team
			}
			if sideForfeits(r, seat) {
				player.Place = last
			}
			people, players = append(people, seat), append(players, player)
		}
	}
	opposed := slices.ContainsFunc(players, func(p rating.Player) bool { return p.Side != players[0].Side })
	level := !slices.ContainsFunc(players, func(p rating.Player) bool { return p.Place != players[0].Place })
	// People who end level have drawn only if they played it out, and not beside a
	// bot that they may have beaten, or lost to, together.
	if !opposed || level && (hasBots || r.Ending != match.Completed || players[0].Place == last) {
		return nil, nil
	}
	return people, players
}

// sideForfeits reports whether a seat's whole side takes last place. A team does if
// none of it stayed, or if one of it broke the match off.
func sideForfeits(r *match.Record, seat match.Seat) bool {
	if seat.Team == 0 {
		return seat.Forfeit
	}
	anyMate := func(forfeit bool) bool {
		return slices.ContainsFunc(r.Seats, func(s match.Seat) bool { return s.Team == seat.Team && s.Forfeit == forfeit })
	}
	return !anyMate(false) || r.Ending != match.Completed && anyMate(true)
}

// rule returns the skills of a contest's players after it.
func rule(ending match.Ending, people []match.Seat, players []rating.Player) []rating.Skill {
	after := rating.Rate(players)
	for i, p := range players {
		// A draw with a stronger or weaker player could otherwise reward a forfeit,
		// or cost a winner or someone who was walked out on.
		switch {
		case people[i].Forfeit || p.Place == last:
			after[i] = rating.Rate(withLast(players, p.Side))[i] // even if their partner played on, and won
			after[i].Mean = min(after[i].Mean, p.Mean)
		case people[i].Won || ending != match.Completed:
			after[i].Mean = max(after[i].Mean, p.Mean)
		}
	}
	return after
}

func withLast(players []rating.Player, side int) []rating.Player {
	players = slices.Clone(players)
	for i := range players {
		if players[i].Side == side {
			players[i].Place = last
		}
	}
	return players
}
