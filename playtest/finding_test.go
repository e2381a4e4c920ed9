package playtest_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/baize-games/baize/bot"
	"github.com/baize-games/baize/internal/server/servertest"
	"github.com/baize-games/baize/playtest"
)

// wantFindings checks all of a report's findings against how each starts, as "kind: text".
func wantFindings(t *testing.T, r playtest.Report, want ...string) {
	t.Helper()
	starts := func(f playtest.Finding, start string) bool { return strings.HasPrefix(f.Kind+": "+f.Text, start) }
	if !slices.EqualFunc(r.Findings, want, starts) {
		t.Errorf("seed %d finds %+v, want %q", r.Seed, r.Findings, want)
	}
}

func TestTheSummaryClaimsOnlyWhatWasSeen(t *testing.T) {
	const ended, fair = "Every game ended, without a fault.", " No seat has a clear advantage."
	for i, c := range []struct {
		source string
		plan   playtest.Plan
		want   string
	}{
		{caravan(false), playtest.Plan{Games: 1000}, ended + fair},
		{caravan(false), playtest.Plan{Games: 100}, ended},
		{caravan(false), playtest.Plan{Games: 1000, Bots: []bot.Strength{2, 0, 0}}, ended},
		{caravan(true), playtest.Plan{Games: 1000}, ended},
		{risky, playtest.Plan{Games: 1000}, ""},
	} {
		if got := run(t, c.source, c.plan).Summary; got != c.want {
			t.Errorf("case %d says %q, want %q", i, got, c.want)
		}
	}
}

func TestPlantedFlawsAreNamed(t *testing.T) {
	wantFindings(t, run(t, caravan(true), playtest.Plan{Games: 2000, Threads: 2}),
		"seat: Seat 0 has an advantage in random play",
		`card: "Dragon" is far stronger than most cards`,
		`unreached: The rule at line 28 was never reached in 2,000 games: announce("rich"`)
}

func TestAFairGameIsNotAccused(t *testing.T) {
	for seed := range uint64(40) {
		wantFindings(t, run(t, caravan(false), playtest.Plan{Games: []int{1, 3, 30, 1500}[seed%4], Seed: seed}))
	}
	wantFindings(t, run(t, caravan(false), playtest.Plan{Games: 20_000, Threads: 2}))
}

// In this game a die decides, and the winner then collects every gem.
const spoils = `game("Spoils", players = 2)
deck = zone(cards(title = ["Gem", "Rock", "Sand", "Clay"], copies = 3), seen_by = NOBODY)
table = zone(seen_by = EVERYONE)
player(hand = zone(seen_by = OWNER))
def main():
    shuffle(deck)
    deal(deck, 3)
    winner = players[roll(2) - 1]
    move([c for c in all_cards if c.title == "Gem"], winner.hand)
    for p in players:
        if p.hand:
            move(ask_card(p, p.hand, "Show a card"), table)
    win(winner)
`

func TestCardsThatAWinnerCollectsHaveNoEffect(t *testing.T) {
	intervals, hits := 0, 0
	for seed := range uint64(50) {
		r := run(t, spoils, playtest.Plan{Games: 700, Seed: seed})
		wantFindings(t, r)
		for _, card := range r.Cards {
			for _, effect := range []*playtest.Effect{card.Dealt, card.Picked} {
				if intervals++; holds(effect.Interval, 0) {
					hits++
				}
			}
		}
	}
	if intervals != 400 || hits < 360 || hits > 396 {
		t.Errorf("%d of %d intervals hold 0", hits, intervals)
	}
}

func TestACardsEffectIsItsGainInWinRate(t *testing.T) {
	// Five random hands in eight end in a showdown, which a king always wins and a jack never.
	for _, card := range run(t, "kuhn-poker", playtest.Plan{Games: 5000}).Cards {
		if want := map[byte]float64{'J': -0.3125, 'K': 0.3125}[card.Name[0]]; math.Abs(card.Dealt.Value-want) > 0.025 {
			t.Errorf("%s gains %.3f, want %.3f", card.Name, card.Dealt.Value, want)
		}
	}
}

func TestAStrongCardIsFoundWithoutAShuffle(t *testing.T) {
	wantFindings(t, run(t, `game("Shop", players = 2)
shop = zone(cards(title = ["Cup", "Hat", "Map", "Rope", "Lamp"], worth = 0), cards(title = "Sword", worth = 4), seen_by = EVERYONE)
player(score = 0)
def main():
    for p in players:
        p.score = ask_card(p, shop, "Borrow something").worth + roll(6)
`, playtest.Plan{Games: 3000}), `card: "Sword" matters far more than most cards: choosing it raises`)
}

func TestOnlyTheStartOfAnUnreachedStretchIsNamed(t *testing.T) {
	r := run(t, `game("Dead", players = 1)
EXTRA = option("Extra", [False, True])
player(score = 0)
def rarely(p):
    p.score += 1
    ask(p, "Rare", action("go"))
def optional(p):
    p.score += 2
    ask(p, "Extra", action("go"))
def skipped(p):
    p.score += 3
    return p.score > 1
def main():
    p = players[0]
    n = roll(6)
    if EXTRA:
        optional(p)
    if n > 6:
        rarely(p)
        if n > 7:
            p.score = 4
    elif n < 1:
        fail("no such face")
    if n > 8 and skipped(p):
        p.score = 5
`, playtest.Plan{Games: 20})
	var lines []int
	for _, line := range r.Unreached {
		lines = append(lines, line.At.Line)
	}
	if !slices.Equal(lines, []int{11, 19, 25}) || r.Unreached[1].Source != "rarely(p)" {
		t.Errorf("got %+v", r.Unreached)
	}
}

func TestDullGamesAreToldSo(t *testing.T) {
	const dull = `game("Dull", players = 2)
def main():
    for p in players:
        ask(p, "Go on", action("go"))
    if roll(4) == 1:
        win(players[roll(2) - 1])
`
	wantFindings(t, run(t, dull, playtest.Plan{Skill: true}), "draws: Most games", "forced: Players seldom", "skill: Thinking ahead hardly helps")
}

func TestSearchGainsInAGameOfSkill(t *testing.T) {
	r := run(t, "kuhn-poker", playtest.Plan{Games: 10, Threads: 2, Skill: true})
	if s := r.Skill; !strings.Contains(r.Summary, "Skill pays") || s.Games < 500 || s.ScoreGap.Low < 0.1 || s.RandomWinRate.Value != 0.5 || s.Gap.Value != s.WinRate.Value-0.5 {
		t.Errorf("got %+v: %s", s, r.Summary)
	}
}

func TestComparisonsNameOnlyRealDifferences(t *testing.T) {
	play := func(label string, flawed bool, seed uint64) playtest.Report {
		r := run(t, caravan(flawed), playtest.Plan{Games: 1500, Seed: seed})
		r.Label = label
		return r
	}
	old, same, changed := play("old", false, 1), play("same", false, 2), play("new", true, 1)
	if found := playtest.Differences([]playtest.Report{old, same}); len(found) != 0 {
		t.Errorf("a game differs from itself: %v", found)
	}
	var text, page strings.Builder
	if playtest.WriteText(&text, old, same, changed) != nil || playtest.WriteHTML(&page, old, same, changed) != nil {
		t.Fatal("the comparison cannot be written")
	}
	for _, out := range []string{text.String(), page.String()} {
		servertest.Holds(t, out, "What differs", "Seat 0 wins 4", "% with new, against 2", "!with same, against", "seat 2 mean score", "Dragon")
	}
}

func TestThePageStandsAloneAndKeepsTextAsText(t *testing.T) {
	source := strings.NewReplacer("Caravan", "<script>a</script>", "Dragon", "<img src=x>", "is rich", "</code><u>").Replace(caravan(true))
	var page strings.Builder
	if err := playtest.WriteHTML(&page, run(t, source, playtest.Plan{Games: 2000})); err != nil {
		t.Fatal(err)
	}
	servertest.Holds(t, page.String(), "&lt;script&gt;a", "&lt;img src=x&gt;", "&lt;/code&gt;&lt;u&gt;", "<svg", "Seat 0 has an advantage",
		"!<script", "!<img", "!<u>", "!://", "!url(", "!NaN", "!ZgotmplZ")
}
