package games_test

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/gametest"
	"github.com/baize-games/baize/rules"
)

// A ginCards has bit 13*suit+rank for each card, which is the order of declaration.
type ginCards uint64

func (cards ginCards) list() (list []engine.Card) {
	for ; cards != 0; cards &= cards - 1 {
		list = append(list, engine.Card(bits.TrailingZeros64(uint64(cards))))
	}
	return list
}

func (cards ginCards) points() (sum int) {
	for _, card := range cards.list() {
		sum += min(int(card)%13+1, 10)
	}
	return sum
}

func (cards ginCards) isMeld() bool {
	if bits.OnesCount64(uint64(cards)) < 3 {
		return false
	}
	list, set, run := cards.list(), true, true
	for i, card := range list {
		set = set && card%13 == list[0]%13
		run = run && card/13 == list[0]/13 && int(card-list[0]) == i
	}
	return set || run
}

// deadwood tries every subset as a meld.
func (cards ginCards) deadwood() int {
	least := cards.points()
	for meld := cards; meld != 0; meld = (meld - 1) & cards {
		if meld.isMeld() {
			least = min(least, (cards &^ meld).deadwood())
		}
	}
	return least
}

// A ginDefence is the defender's cards and the knocker's melds, as far as they have grown.
type ginDefence struct {
	hand  ginCards
	melds [3]ginCards
}

// deadwood tries every order of laying off single cards, and every point at which to stop.
func (d ginDefence) deadwood(known map[ginDefence]int) int {
	if least, found := known[d]; found {
		return least
	}
	least := d.hand.deadwood()
	for _, card := range d.hand.list() {
		for i := range d.melds {
			next := d
			next.hand &^= 1 << card
			if next.melds[i] |= 1 << card; next.melds[i].isMeld() {
				least = min(least, next.deadwood(known))
			}
		}
	}
	known[d] = least
	return least
}

// ginHands deals from a few neighbouring ranks, so that sets and runs overlap.
func ginHands(random *rand.Rand) (hands [2]ginCards) {
	width := 5 + random.IntN(4)
	lowest := random.IntN(14 - width)
	for i, n := range random.Perm(4 * width)[:20] {
		hands[i%2] |= 1 << (n/width*13 + lowest + n%width)
	}
	return hands
}

// ginShowdown scores the deadwood of seat 0, and what seat 1 is left with after seat 0 knocks.
func ginShowdown(t *testing.T) *engine.Game {
	t.Helper()
	return gametest.GameFor(t, withMain("gin-rummy", `
def main():
    shuffle(stock)
    deal(stock, 10)
    players[0].score = deadwood(players[0].hand)
    show_hands(players[0], players[1])
    players[1].score = total(players[1].hand)
`), rules.Setup{})
}

// checkGinShowdown reports whether laying off helped the defender.
func checkGinShowdown(t *testing.T, game *engine.Game, hands [2]ginCards) bool {
	t.Helper()
	var order engine.Order
	for i := range 20 {
		order = append(order, hands[i%2].list()[i/2])
	}
	state := engine.Rehearse(game, order)
	outcome, over := state.Outcome()
	if !over || outcome.Fault != nil {
		t.Fatalf("cards %v: over is %v, with fault %v", order, over, outcome.Fault)
	}

	// Equal arrangements allow different lay-offs, so the knocker's is read from the history.
	defence, left, count := ginDefence{hand: hands[1]}, hands[0], 0
	for _, event := range state.Step(engine.Spectator, 0).Events {
		if event.Name != "meld" {
			continue
		}
		var meld ginCards
		for _, card := range event.Fields[slices.IndexFunc(event.Fields, func(v engine.Value) bool { return v.List })].Items {
			meld |= 1 << card.Number
		}
		if !meld.isMeld() {
			t.Fatalf("cards %v: %v is no meld", order, meld.list())
		}
		if meld&left == meld {
			defence.melds[count], left, count = meld, left&^meld, count+1
		}
	}
	if want := hands[0].deadwood(); outcome.Scores[0] != int64(want) || left.points() != want {
		t.Fatalf("cards %v: the knocker counts %d and shows %d, want %d", order, outcome.Scores[0], left.points(), want)
	}
	if left == 0 {
		defence.melds = [3]ginCards{}
	}
	want := defence.deadwood(map[ginDefence]int{})
	if outcome.Scores[1] != int64(want) {
		t.Fatalf("cards %v: the defender is left with %d, want %d", order, outcome.Scores[1], want)
	}
	return want < hands[1].deadwood()
}

func TestGinDeadwoodIsTheLeastPossible(t *testing.T) {
	const deals = 1000
	game, random, helped := ginShowdown(t), rand.New(rand.NewPCG(1, 2)), 0
	for range deals {
		if checkGinShowdown(t, game, ginHands(random)) {
			helped++
		}
	}
	if helped < deals/4 {
		t.Errorf("lay-offs mattered in only %d of %d deals", helped, deals)
	}
}

// Each of the defender's cards is in a set or fits one, so the rules have the most
// choices to weigh within one move's budget.
func TestGinDefenderWithEveryCardInDoubt(t *testing.T) {
	const (
		clubs, hearts ginCards = 1, 1 << 39
		otherSuits             = 1<<13 | 1<<26 | hearts
		tenAndJack             = 1<<9 | 1<<10
	)
	knocker := clubs*(1<<3|1<<4|1<<5) | otherSuits*tenAndJack | hearts // 4-5-6, two sets and an ace
	defender := (clubs|otherSuits)*(1<<2|1<<6) | clubs*tenAndJack      // all the threes and sevens
	if !checkGinShowdown(t, ginShowdown(t), [2]ginCards{knocker, defender}) {
		t.Error("nothing was laid off")
	}
}

func TestGinEndsAfterFiveDeadHandsIfBothTimeOut(t *testing.T) {
	game := gametest.GameFor(t, "gin-rummy", rules.Setup{Options: map[string]string{"LENGTH": "to 100"}})
	state := engine.Rehearse(game, engine.NewRandom(1, 0))
	for state.Awaited() != 0 {
		move, _ := state.Fallback(state.Awaited().First())
		if err := state.Apply(move); err != nil {
			t.Fatal(err)
		}
	}
	// Each hand has two passes and 29 turns, the first of which draws without asking.
	const want = 5 * (2 + 29*2 - 1)
	if outcome, _ := state.Outcome(); state.Moves() != want || outcome.Fault != nil || outcome.Winners != 0 {
		t.Errorf("it ended after %d moves with %+v, want a draw after %d", state.Moves(), outcome, want)
	}
}
