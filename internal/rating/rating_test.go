package rating

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// The figures are from the READMEs and tests of OpenSkill, in Python and JavaScript,
// which start from a mean of 25 and add no drift.
func TestAgreesWithPublishedExamples(t *testing.T) {
	fresh := Skill{25, 25.0 / 3}
	alone := func(places ...int) (players []Player) {
		for side, place := range places {
			players = append(players, Player{fresh, side, place})
		}
		return players
	}
	for name, example := range map[string]struct {
		players []Player
		want    []Skill
	}{
		"two players": {alone(1, 2), []Skill{{27.63523138347365, 8.065506316323548}, {22.36476861652635, 8.065506316323548}}},
		"four players": {alone(4, 1, 3, 2), []Skill{
			{20.96265504062538, 8.083731307186588}, {27.795084971874736, 8.263160757613477},
			{24.68943500312503, 8.083731307186588}, {26.552824984374855, 8.179213704945203},
		}},
		"a shared place": {alone(2, 4, 2, 1), []Skill{
			{24.68943500312503, 8.179213704945203}, {22.826045021875203, 8.179213704945203},
			{24.68943500312503, 8.179213704945203}, {27.795084971874736, 8.263160757613477},
		}},
		"two teams": {
			[]Player{{fresh, 1, 1}, {Skill{32.444, 5.123}, 1, 1}, {Skill{43.381, 2.421}, 2, 2}, {Skill{25.188, 6.211}, 2, 2}},
			[]Skill{
				{28.669648436582808, 8.071520788025197}, {33.83086971107981, 5.062772998705765},
				{43.071274808241974, 2.4166900452721256}, {23.149503312339064, 6.1378606973362135},
			},
		},
	} {
		if got := rate(example.players, 0); !slices.EqualFunc(got, example.want, near) {
			t.Errorf("%s: got %v, want %v", name, got, example.want)
		}
	}
}

func near(x, y Skill) bool { return math.Abs(x.Mean-y.Mean)+math.Abs(x.Deviation-y.Deviation) < 1e-9 }

func TestAnyResultMovesSkillsSensibly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		players := make([]Player, 2+random.IntN(11))
		sides := 2 + random.IntN(len(players)-1)
		places := make([]int, sides)
		for side := range places {
			places[side] = random.IntN(sides)
		}
		for i := range players {
			players[i] = Player{Skill{random.NormFloat64() * 10, 1 + 7*random.Float64()}, i % sides, places[i%sides]}
		}
		after := Rate(players)

		var balance float64
		for i, p := range players {
			moved, prior := after[i].Mean-p.Mean, math.Hypot(p.Deviation, drift)
			if i < sides {
				balance += moved / (prior * prior)
			}
			others := slices.Delete(slices.Clone(places), p.Side, p.Side+1)
			if p.Place < slices.Min(others) && moved < 0 || p.Place > slices.Max(others) && moved > 0 {
				t.Fatalf("player %d of %v moves by %v", i, players, moved)
			}
			if d := after[i].Deviation; !(d > 0 && d <= prior+1e-12) {
				t.Fatalf("player %d of %v gets the deviation %v", i, players, d)
			}
		}
		if math.Abs(balance) > 1e-9 {
			t.Fatalf("the sides' surprises in %v add up to %v", players, balance)
		}

		slices.Reverse(players)
		slices.Reverse(after)
		if reversed := Rate(players); !slices.EqualFunc(reversed, after, near) {
			t.Fatalf("seating matters in %v: %v and %v", players, after, reversed)
		}
	}
}

func TestSimulatedPlayersEndUpInOrderOfTrueSkill(t *testing.T) {
	const population, matchesEach = 40, 200
	for _, table := range []struct {
		seats, sides int
		winnerOnly   bool // the rest share second place
	}{{2, 2, false}, {4, 4, false}, {4, 2, false}, {6, 3, false}, {12, 12, false}, {5, 5, true}} {
		t.Run(fmt.Sprint(table), func(t *testing.T) {
			random := rand.New(rand.NewPCG(3, 4))
			skills := slices.Repeat([]Skill{Newcomer()}, population)
			for range population * matchesEach / table.seats {
				// A player's number is twice their true skill.
				seated, showing := random.Perm(population)[:table.seats], make([]float64, table.sides)
				for seat, who := range seated {
					showing[seat%table.sides] += float64(who)/2 + luck*random.NormFloat64()
				}
				order := slices.SortedFunc(slices.Values(showing), func(x, y float64) int { return cmp.Compare(y, x) })
				players := make([]Player, table.seats)
				for seat, who := range seated {
					players[seat] = Player{skills[who], seat % table.sides, slices.Index(order, showing[seat%table.sides])}
					if table.winnerOnly {
						players[seat].Place = min(players[seat].Place, 1)
					}
				}
				for seat, skill := range Rate(players) {
					skills[seated[seat]] = skill
				}
			}
			right := 0
			for stronger := range skills {
				for weaker := range stronger {
					if skills[stronger].Points() > skills[weaker].Points() {
						right++
					}
				}
			}
			share := float64(right) / (population * (population - 1) / 2)
			if t.Logf("%.1f%% of pairs are in order", 100*share); share < 0.9 {
				t.Error("that is too few")
			}
		})
	}
}
