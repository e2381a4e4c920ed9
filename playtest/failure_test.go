package playtest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/baize-games/baize/bot"
	"github.com/baize-games/baize/games"
	"github.com/baize-games/baize/internal/gametest"
	"github.com/baize-games/baize/playtest"
	"github.com/baize-games/baize/rules/load"
	"github.com/baize-games/baize/scenario"
)

// replay runs a failure's scenario as baize test does, and returns how that fails.
func replay(t *testing.T, source string, failure *playtest.Failure) error {
	t.Helper()
	scenarios, err := scenario.Read([]byte(failure.Scenario))
	if err != nil {
		t.Fatal(err)
	}
	game, err := load.Game(gametest.Design(t, source), scenarios[0].Setup())
	if err != nil {
		return err
	}
	return scenarios[0].Run(game)
}

const header = `game("Broken", players = 2)
deck = zone(cards(rank = range(1, 7), copies = 2), seen_by = NOBODY)
player(hand = zone(seen_by = OWNER), score = 0)
def main():
    shuffle(deck)
    deal(deck, 3)
    p = players[0]
`

const sometimesEndless = header + `    stuck = roll(50) == 1
    while stuck:
        ask(p, "Again", action("go"))
`

func TestScenariosReproduceTheirFailures(t *testing.T) {
	for _, c := range []struct {
		source, want string
		endless      bool
	}{
		{risky, "line 5, column 23: division by zero", false},
		{header + `    p.score = 1 // (p.hand[0].rank - 4)`, "division by zero", false},
		{header + `    p.score = 1 // (ask_card(p, p.hand, "Pick").rank - deck[0].rank)`, "division by zero", false},
		{header + `    ask(p, "Pick", action("go", require(lambda n: 9 // (n - 7) < 99, "no", "No."), n = number(1, 9)))`, "division by zero", false},
		{header + `    ask(p, "Pick", action("go", require(lambda cards: 9 // (cards[0].rank - cards[1].rank) < 99, "no", "No."), cards = pick(p.hand, 2)))`, "division by zero", false},
		{header + `    ask(p, "Pick", action("go", require(lambda c: c.rank > 3, "low", "Too low."), c = pick(p.hand)))`, "seat 0 has no legal move", false},
		{header + "    while p.hand[0].rank == 2:\n        p.score = 1", "without asking anyone", true},
		{sometimesEndless, "the match has not ended after 100000 moves", true},
		{header + "    while True:\n        shuffle(deck)\n        ask(p, \"Again\", action(\"go\"))", "the match has not ended", true},
	} {
		failure, err := playtest.Vet(t.Context(), gametest.Design(t, c.source))
		if err != nil || failure == nil || !strings.Contains(failure.Error(), c.want) || failure.Endless != c.endless || failure.At.Line == 0 {
			t.Fatalf("%s\ngives %.200v, %v", c.source, fmt.Sprint(failure), err)
		}
		// One that shuffles for ever is cut short.
		want := "the rules fault: " + failure.Error()
		if strings.Count(c.source, "shuffle") > 1 {
			want = "the match should be over"
		}
		if err := replay(t, c.source, failure); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\nreplays with %v, want %q", c.source, err, want)
		}
	}
}

func TestFaultsAreCountedByPlace(t *testing.T) {
	source := risky + "    if roll(20) == 1:\n        fail(\"late\")\n"
	for _, bots := range [][]bot.Strength{nil, {5}} {
		r := run(t, source, playtest.Plan{Games: 600, Threads: 2, Bots: bots})
		if len(r.Failures) != 2 || r.Failures[0].Matches+r.Failures[1].Matches != r.Faults || r.Games != 600 || r.Fault != r.Failures[0].Error() {
			t.Fatalf("%d faults: %v", r.Faults, r.Failures)
		}
		wantFindings(t, r, "fault: ", "fault: ")
		for _, failure := range r.Failures {
			if err := replay(t, source, &failure); err == nil || !strings.Contains(err.Error(), failure.Error()) {
				t.Errorf("%v replays with %v", &failure, err)
			}
		}
	}
}

func TestAScenarioPassesOnceTheRulesAreMended(t *testing.T) {
	failure, _ := playtest.Vet(t.Context(), gametest.Design(t, risky))
	if err := replay(t, strings.Replace(risky, "- roll", "+ roll", 1), failure); err != nil {
		t.Error(err)
	}
}

func TestEndlessGamesStopTheRun(t *testing.T) {
	r := run(t, sometimesEndless, playtest.Plan{Games: 1_000_000, Threads: 2})
	if r.Faults != 3 || r.Games > 2000 || !strings.Contains(r.Stopped, "stopped early") {
		t.Errorf("%d faults in %d games: %q", r.Faults, r.Games, r.Stopped)
	}
	wantFindings(t, r, "endless: 3 games did not end")
	if r = run(t, sometimesEndless, playtest.Plan{Bots: []bot.Strength{bot.Hard}}); r.Seats[0].Bot != "random" || !strings.Contains(r.Stopped, "left out") {
		t.Errorf("%s bots played: %q", r.Seats[0].Bot, r.Stopped)
	}
}

func TestSearchBotsThatStallAreReplaced(t *testing.T) {
	r := run(t, `game("Chicken", players = 2)
def main():
    p = players[0]
    while ask(p, "Give up?", action("stay"), action("leave")).action == "stay":
        p += 1
    win(p + 1)
`, playtest.Plan{Games: 2, Bots: []bot.Strength{40}})
	wantFindings(t, r, "stall: Search bots drew out 2 games")
}

func TestVetTriesEverySetup(t *testing.T) {
	const setups = `game("Setups", players = (2, %d))
A = option("A", [1, 2, 3], default = 2)
B = option("B", ["x", "y"])
C = 6 // (%s)
def main():
    if %s:
        fail("here")
`
	for _, c := range []struct {
		most                      int
		constant, condition, want string
	}{
		{4, "1", `len(players) == 4 and A == 1 and B == "y"`, "here 4 map[A:1 B:y]"},
		{12, "1", "len(players) == 11", "here 11"},
		{12, "1", `A == 3 and B == "y"`, "map[A:3 B:y]"},
		{4, "A + len(players) - 7", "False", "division by zero 4 map[A:3 B:x]"},
	} {
		source := fmt.Sprintf(setups, c.most, c.constant, c.condition)
		f, _ := playtest.Vet(t.Context(), gametest.Design(t, source))
		if f == nil || !strings.Contains(fmt.Sprintf("%s %d %v", f.Message, f.Players, f.Options), c.want) {
			t.Fatalf("got %#v, want %q", f, c.want)
		}
		if err := replay(t, source, f); err == nil || !strings.Contains(err.Error(), f.Message) {
			t.Errorf("%v replays with %v", f, err)
		}
	}
}

func TestVetPassesTheBundledGames(t *testing.T) {
	for _, name := range games.Names() {
		if failure, err := playtest.Vet(t.Context(), gametest.Design(t, name)); failure != nil || err != nil {
			t.Errorf("%s: %v, %v", name, failure, err)
		}
	}
}
