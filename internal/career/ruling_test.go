package career

import (
	"math/rand/v2"
	"testing"

	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/internal/rating"
)

// signs rates a match between newcomers, and gives +, - or = for each person rated.
func signs(r *match.Record) (text string) {
	people, players := contest(r)
	for i := range players {
		players[i].Skill = rating.Newcomer()
	}
	for _, after := range rule(r.Ending, people, players) {
		switch gain := after.Points() - rating.Newcomer().Points(); {
		case gain > 0:
			text += "+"
		case gain < 0:
			text += "-"
		default:
			text += "="
		}
	}
	return text
}

func TestRulings(t *testing.T) {
	type seats = []match.Seat
	var (
		first, second, third = match.Seat{Place: 1, Won: true}, match.Seat{Place: 2}, match.Seat{Place: 3}
		level, stayed, left  = match.Seat{Place: 1}, match.Seat{}, match.Seat{Forfeit: true}
	)
	bot := func(s match.Seat) match.Seat { s.Bot = match.Easy; return s }
	away := func(s match.Seat) match.Seat { s.Forfeit = true; return s }
	teams := func(all ...match.Seat) seats {
		for i := range all {
			all[i].Team = i%2 + 1
		}
		return all
	}
	for name, c := range map[string]struct {
		ending match.Ending
		seats  seats
		want   string
	}{
		"a win":                             {match.Completed, seats{second, first}, "-+"},
		"a draw":                            {match.Completed, seats{level, level}, "=="},
		"alone":                             {match.Completed, seats{first}, ""},
		"against bots":                      {match.Completed, seats{first, bot(second), bot(third)}, ""},
		"two people behind a bot":           {match.Completed, seats{third, bot(first), second}, "-+"},
		"two people beat a bot together":    {match.Completed, seats{first, bot(third), first}, ""},
		"teams":                             {match.Completed, teams(first, third, first, third), "+-+-"},
		"teams with bots":                   {match.Completed, teams(first, third, bot(first), bot(third)), ""},
		"a stand-in wins":                   {match.Completed, seats{away(first), second}, "-+"},
		"a stand-in and its partner win":    {match.Completed, teams(away(first), third, first, third), "--+-"},
		"a whole team's stand-ins win":      {match.Completed, teams(away(first), third, away(first), third), "-+-+"},
		"everyone forfeits":                 {match.Completed, seats{away(first), away(second)}, ""},
		"someone breaks the match off":      {match.Abandoned, seats{stayed, left, stayed}, "+-+"},
		"a partner breaks the match off":    {match.Abandoned, teams(left, stayed, stayed, stayed), "-+-+"},
		"leaving bots":                      {match.Abandoned, seats{left, bot(stayed)}, ""},
		"broken off through nobody's doing": {match.Abandoned, seats{stayed, stayed}, ""},
		"a fault in the rules":              {match.Faulted, seats{stayed, left}, ""},
	} {
		if got := signs(&match.Record{Seats: c.seats, Ending: c.ending}); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestForfeitingNeverPaysAndWinningNeverCosts(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 3000 {
		r := &match.Record{Ending: match.Completed, Seats: make([]match.Seat, 2+random.IntN(11))}
		skills := make([]rating.Skill, len(r.Seats))
		for i := range r.Seats {
			place := 1 + random.IntN(3)
			r.Seats[i] = match.Seat{Place: place, Won: place == 1}
			skills[i] = rating.Skill{Mean: 15 * random.NormFloat64(), Deviation: 1 + 7*random.Float64()}
		}
		settle := func() []rating.Skill {
			people, players := contest(r)
			for i := range players {
				players[i].Skill = skills[i]
			}
			return rule(r.Ending, people, players)
		}
		played := settle()
		if r.Seats[0].Won && played[0].Mean < skills[0].Mean {
			t.Fatalf("a win takes %v to %v in %+v", skills[0], played[0], r.Seats)
		}
		r.Seats[0].Forfeit = true
		if walked := settle(); walked[0].Mean > min(played[0].Mean, skills[0].Mean)+1e-9 {
			t.Fatalf("from %v, playing gives %v and forfeiting %v in %+v", skills[0], played[0], walked[0], r.Seats)
		}
	}
}
