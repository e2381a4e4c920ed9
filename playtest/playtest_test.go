package playtest_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/baize-games/baize/bot"
	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/games"
	"github.com/baize-games/baize/internal/gametest"
	"github.com/baize-games/baize/internal/sharedtest"
	"github.com/baize-games/baize/playtest"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/load"
)

// caravan returns a fair game, or its twin with a strong seat, a strong card and a dead branch.
func caravan(flawed bool) string {
	source, err := os.ReadFile("testdata/caravan.star")
	if err != nil {
		log.Fatal(err)
	}
	if flawed {
		return strings.Replace(string(source), "[False, True]", "[True, False]", 1)
	}
	return string(source)
}

// run also checks that whatever comes out can be written in every form.
func run(t *testing.T, source string, plan playtest.Plan) playtest.Report {
	t.Helper()
	plan.Source = []byte(gametest.Text(source))
	report, err := playtest.Run(t.Context(), gametest.Design(t, source), rules.Setup{}, plan)
	if err = errors.Join(err, json.NewEncoder(io.Discard).Encode(report), playtest.WriteText(io.Discard, report), playtest.WriteHTML(io.Discard, report)); err != nil {
		t.Fatal(err)
	}
	return report
}

func Example() {
	source, _ := games.Source("tic-tac-toe")
	design, _ := load.Design(source, load.About{})
	report, err := playtest.Run(context.Background(), design, rules.Setup{}, playtest.Plan{Games: 20_000, Threads: 2})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d faults; seat 0 wins about %.1f of the games\n", report.Faults, report.Seats[0].WinRate)
	for _, finding := range report.Findings {
		fmt.Println("stands out:", finding.Kind)
	}
	// Output:
	// 0 faults; seat 0 wins about 0.6 of the games
	// stands out: seat
}

func holds(i playtest.Interval, truth float64) bool { return i.Low <= truth && truth <= i.High }

// Any one interval misses once in twenty, so the known values are checked over many seeds.
func TestIntervalsHoldTheKnownValues(t *testing.T) {
	const seeds = 300
	noughts, kuhn := gametest.Game(t, "tic-tac-toe"), gametest.Game(t, "kuhn-poker")
	hits, sums := map[float64]int{}, map[float64]float64{}
	for seed := range uint64(seeds) {
		plan := playtest.Plan{Games: 200, Seed: seed}
		n, k := playtest.Count(t.Context(), noughts, plan), playtest.Count(t.Context(), kuhn, plan)
		// The exact odds of random tic-tac-toe are 737, 363 and 160 in 1,260.
		for truth, e := range map[float64]playtest.Estimate{
			737.0 / 1260: {n.Seats[0].WinRate, n.Seats[0].WinRateInterval},
			363.0 / 1260: {n.Seats[1].WinRate, n.Seats[1].WinRateInterval},
			160.0 / 1260: n.DrawRate,
			0.125:        {k.Seats[0].MeanScore, k.Seats[0].MeanScoreInterval},
			2.25:         k.Length.Mean,
		} {
			if sums[truth] += e.Value; holds(e.Interval, truth) {
				hits[truth]++
			}
		}
	}
	for truth, sum := range sums {
		// Both bounds are over three standard errors.
		if covered := float64(hits[truth]) / seeds; covered < 0.905 || covered > 0.99 || math.Abs(sum/seeds-truth) > 0.02 {
			t.Errorf("%.4f is estimated as %.4f, and %.0f%% of the intervals hold it", truth, sum/seeds, 100*covered)
		}
	}
}

func TestTurnsAndLeadsAreCounted(t *testing.T) {
	r := run(t, `game("Seesaw", players = 4, teams = 2)
team(score = 0)
def main():
    for n in range(1, 5):
        p = players[n - 1]
        ask(p, "Pick", action("pick", n = number(1, n * n)))
        p.team.score += n
`, playtest.Plan{Games: 50})
	// The teams' scores go 1-0, 1-2, 4-2 and 4-6, on 1, 4, 9 and 16 choices.
	wantSpread := []playtest.Bin{{1, 1, 50}, {2, 2, 0}, {3, 4, 50}, {5, 8, 0}, {9, 16, 100}}
	if turns := r.Turns; turns.Choices.Value != 7.5 || turns.Forced.Value != 0.25 || turns.Most != 16 || !slices.Equal(turns.Spread, wantSpread) {
		t.Errorf("the turns are %+v", turns)
	}
	if r.Leads.Changes.Value != 3 || r.Leads.Held.Value != 1 || r.Watched != 50 {
		t.Errorf("in %d games the leads are %+v", r.Watched, r.Leads)
	}
	if len(r.Teams) != 2 || r.Teams[1].WinRate != 1 || !slices.Equal(r.Teams[1].Seats, []int{1, 3}) || r.Seats[3].WinRate != 1 || r.Draws != 0 {
		t.Errorf("the teams are %+v", r.Teams)
	}
	wantFindings(t, r, "team: Team 1 has an advantage")
}

func TestDistributionsSpanAnyScores(t *testing.T) {
	for _, step := range []int64{1, 1000, math.MaxInt64 / 50} {
		r := run(t, fmt.Sprintf("game(\"Die\", players = 1)\nplayer(score = 0)\ndef main():\n    players[0].score = (roll(101) - 51) * %d", step),
			playtest.Plan{Games: 6000})
		d, total := r.Seats[0].Scores, 0
		for i, bin := range d.Bins {
			if total += bin.Count; i > 0 && bin.From != d.Bins[i-1].To+1 {
				t.Errorf("there is a gap before %+v", bin)
			}
		}
		near := func(got, want int64) bool { return math.Abs(float64(got)/float64(step)-float64(want)) <= 2.5 }
		if d.Least != -50*step || d.Most != 50*step || !near(d.P5, -45) || !near(d.Median, 0) || !near(d.P95, 45) || total != 6000 || len(d.Bins) > 32 {
			t.Errorf("steps of %d give %+v", step, d)
		}
	}
}

const risky = `game("Risky", players = 2)
player(score = 0)
def main():
    for p in players:
        p.score = 100 // (ask(p, "Pick", action("pick", n = number(0, 9))).n - roll(3))
`

func TestASeedGivesOneReportOnAnyThreads(t *testing.T) {
	for name, c := range map[string]struct {
		source string
		plan   playtest.Plan
	}{
		"faults":         {risky, playtest.Plan{Games: 1001}},
		"past sample":    {caravan(true), playtest.Plan{Games: 7000}},
		"search":         {caravan(true), playtest.Plan{Games: 40, Bots: []bot.Strength{20, bot.Random, 10}}},
		"skill":          {gametest.Text("kuhn-poker"), playtest.Plan{Skill: true}},
		"bounded sample": {gametest.Text("gin-rummy"), playtest.Plan{Games: 400}},
		"stops itself":   {strings.Replace(sometimesEndless, "roll(50)", "roll(5)", 1), playtest.Plan{}},
	} {
		t.Run(name, func(t *testing.T) {
			with := func(threads int, seed uint64) playtest.Report {
				c.plan.Threads, c.plan.Seed = threads, seed
				r := run(t, c.source, c.plan)
				r.Seed = 0
				return r
			}
			one := with(1, 5)
			if many := with(7, 5); !reflect.DeepEqual(one, many) {
				t.Errorf("one thread gives %.3000s, and seven %.3000s", fmt.Sprint(one), fmt.Sprint(many))
			}
			if name != "stops itself" && reflect.DeepEqual(one, with(2, 6)) {
				t.Error("two seeds give the same report")
			}
		})
	}
}

func TestWatchingChangesNoMatch(t *testing.T) {
	for _, name := range games.Names() {
		plan := playtest.Plan{Games: 20, Seed: 3}
		watched, counted := run(t, name, plan), playtest.Count(t.Context(), gametest.Game(t, name), plan)
		if watched.Moves != counted.Moves || !reflect.DeepEqual(watched.Seats, counted.Seats) {
			t.Errorf("%s: %d moves were watched, and %d counted", name, watched.Moves, counted.Moves)
		}
	}
}

func TestSearchBotsTakeTheirSeats(t *testing.T) {
	r := run(t, "tic-tac-toe", playtest.Plan{Games: 100, Threads: 2, Bots: []bot.Strength{bot.Random, 100}})
	if r.Seats[1].Bot != "search:100" || r.Seats[1].WinRateInterval.Low < 0.6 || r.Unreached != nil {
		t.Errorf("got %+v", r)
	}
	wantFindings(t, r) // a better player is no unfair seat
	// The second player makes two to four moves, and a search may leave a little of its budget.
	if r.Iterations < 100*2*80 || r.Iterations > 100*4*100 {
		t.Errorf("%d iterations are counted", r.Iterations)
	}
}

func TestTheSampleOfALongRunIsBounded(t *testing.T) {
	r := run(t, "kuhn-poker", playtest.Plan{Games: 200_000})
	if r.Games != 200_000 || r.Watched != 5000 || r.Turns.Games != 500 || r.Iterations != 0 {
		t.Errorf("of %d games, %d were watched and %d closely", r.Games, r.Watched, r.Turns.Games)
	}
}

func TestBadPlansAndSetupsAreRefused(t *testing.T) {
	design := gametest.Design(t, caravan(false))
	for want, c := range map[string]struct {
		setup rules.Setup
		plan  playtest.Plan
	}{
		"is for 3 players, not 2": {setup: rules.Setup{Players: 2}},
		`did you mean "FLAWED"`:   {setup: rules.Setup{Options: map[string]string{"FLAWD": "True"}}},
		"2 bots for 3 seats":      {plan: playtest.Plan{Bots: []bot.Strength{1, 2}}},
		"iterations":              {plan: playtest.Plan{Bots: []bot.Strength{-1}}},
		"negative":                {plan: playtest.Plan{Games: -1}},
		"threads":                 {plan: playtest.Plan{Threads: 5000}},
	} {
		if _, err := playtest.Run(t.Context(), design, c.setup, c.plan); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestProgressRisesToOne(t *testing.T) {
	var told []float64
	run(t, "kuhn-poker", playtest.Plan{Games: 8000, Threads: 3, Skill: true, Progress: func(done float64) { told = append(told, done) }})
	if len(told) < 50 || len(told) > 201 || !slices.IsSorted(told) || told[len(told)-1] != 1 {
		t.Errorf("progress went %v", told)
	}
}

func TestAnEndedContextStopsPlay(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	plan := playtest.Plan{Games: 2_000_000, Threads: 2, Progress: func(float64) { cancel() }}
	design := gametest.Design(t, "kuhn-poker")
	r, err := playtest.Run(ctx, design, rules.Setup{}, plan)
	if !errors.Is(err, context.Canceled) || r.Games == 0 || r.Games == plan.Games || !strings.Contains(r.Stopped, "interrupted") {
		t.Errorf("%d games, %q, %v", r.Games, r.Stopped, err)
	}
	plan.Bots, plan.Skill = []bot.Strength{bot.MaxStrength}, true
	if r, _ = playtest.Run(ctx, design, rules.Setup{}, plan); r.Games != 0 || playtest.WriteHTML(io.Discard, r, r) != nil {
		t.Errorf("%d games were played", r.Games)
	}
	if failure, err := playtest.Vet(ctx, gametest.Design(t, risky)); failure != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("Vet gives %v, %v", failure, err)
	}
}

func TestMoreGamesAllocateNoMore(t *testing.T) {
	game := gametest.Game(t, "hearts")
	allocations := func(games int) float64 {
		return testing.AllocsPerRun(1, func() { playtest.Count(t.Context(), game, playtest.Plan{Games: games}) })
	}
	if few, many := allocations(500), allocations(5500); many > few+20 {
		t.Errorf("500 games allocate %v times, and 5,500 %v times", few, many)
	}
}

func TestAWildCardMoveAllocatesNothing(t *testing.T) {
	random := engine.NewRandom(0, 0)
	s := engine.Playout(gametest.Game(t, string(sharedtest.Read(t, "wildcard/rules/war.json"))), random)
	allocations := testing.AllocsPerRun(200, func() {
		for s.Restart(); s.Awaited() != 0; {
			choice, _ := s.Choose(s.Awaited().First(), random)
			s.Play(choice)
		}
	})
	if allocations > 0 || s.Moves() != 10 {
		t.Errorf("a match of %d moves allocates %v times", s.Moves(), allocations)
	}
}

func BenchmarkRandomPlay(b *testing.B) {
	run := func(name string, source func(*testing.B) string) {
		b.Run(name, func(b *testing.B) {
			g := gametest.Game(b, source(b))
			b.ResetTimer()
			r := playtest.Count(b.Context(), g, playtest.Plan{Games: b.N})
			b.ReportMetric(float64(r.Games)/b.Elapsed().Seconds(), "games/s")
			b.ReportMetric(float64(r.Moves)/b.Elapsed().Seconds(), "moves/s")
		})
	}
	run("war", func(b *testing.B) string { return string(sharedtest.Read(b, "wildcard/rules/war.json")) })
	for _, name := range games.Names() {
		run(name, func(*testing.B) string { return name })
	}
}
