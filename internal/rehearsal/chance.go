package rehearsal

import (
	"cmp"
	"math"
	"slices"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/rules"
)

// A chance is the shuffles and rolls of a run, for one step at a time.
type chance struct {
	game *Game
	run  *Run

	swaps    [][2]engine.Card     // that bring about the step's placings
	shuffled [rules.MaxCards]bool // in the step
}

// Shuffle gives each card a random rank that depends on its name alone, and not on the
// pile. So a deal stays much the same when the rules gain or lose a card.
func (c *chance) Shuffle(nth int, cards []engine.Card) {
	var ranks [rules.MaxCards]int
	var random engine.Random
	for _, card := range cards {
		random.Seed(c.seed(nth), c.game.hashes[card])
		ranks[card], c.shuffled[card] = random.Below(math.MaxInt32), true
	}
	slices.SortFunc(cards, func(x, y engine.Card) int { return cmp.Or(cmp.Compare(ranks[x], ranks[y]), cmp.Compare(x, y)) })
	if nth < len(c.run.Shuffles) {
		top := c.game.find(c.run.Shuffles[nth])
		engine.Order(top[:min(len(top), rules.MaxCards)]).Shuffle(nth, cards)
	}
	for _, swap := range c.swaps {
		if i, j := slices.Index(cards, swap[0]), slices.Index(cards, swap[1]); i >= 0 && j >= 0 {
			cards[i], cards[j] = cards[j], cards[i]
		}
	}
}

func (c *chance) Roll(nth int, sides int64) int64 {
	if dice := c.run.Dice; nth < len(dice) && 1 <= dice[nth] && dice[nth] <= sides {
		return dice[nth]
	}
	return engine.NewRandom(c.seed(nth), 0).Roll(nth, sides)
}

func (c *chance) seed(nth int) uint64 { return uint64(c.run.Seed)<<32 | uint64(nth) }

// prepare gets ready for a step. Rules can deal in any way that they like, so if the step
// has placings, try plays it once on a copy. That shows which cards lie where the chosen
// ones should, and each shuffle then has those change places.
func (c *chance) prepare(step int, try func() *engine.State) {
	c.swaps, c.shuffled = nil, [rules.MaxCards]bool{}
	var holdings []engine.Holding
	var swaps [][2]engine.Card
	for _, placing := range c.run.Placings {
		if placing.Step != step {
			continue
		}
		if holdings == nil {
			holdings = try().Holdings()
		}
		if i := slices.IndexFunc(holdings, placing.is); i >= 0 {
			swaps = append(swaps, c.bring(c.game.find(placing.Cards), holdings[i], holdings)...)
		}
	}
	c.swaps = swaps
}

func (s Spot) is(h engine.Holding) bool { return s == spotOf(h.ZoneName) }

// bring makes the swaps that put cards in one of the holdings, and returns them.
func (c *chance) bring(wanted []engine.Card, to engine.Holding, holdings []engine.Holding) (swaps [][2]engine.Card) {
	next := 0
	for _, card := range wanted {
		if !c.shuffled[card] || to.Hand && slices.Contains(to.Cards, card) {
			continue
		}
		for next < len(to.Cards) && (!c.shuffled[to.Cards[next]] || to.Hand && slices.Contains(wanted, to.Cards[next])) {
			next++
		}
		if next == len(to.Cards) {
			break
		}
		other := to.Cards[next]
		for _, h := range holdings {
			if i := slices.Index(h.Cards, card); i >= 0 {
				h.Cards[i] = other
			}
		}
		to.Cards[next], swaps = card, append(swaps, [2]engine.Card{card, other})
		next++
	}
	return swaps
}

// A Deal is where the cards lay after a step that shuffled.
type Deal struct {
	Step   int      `json:"step"`
	Heaps  []Heap   `json:"heaps" doc:"The zones that held shuffled cards"`
	Missed []string `json:"missed,omitempty" doc:"The cards that this step's placings could not bring where they say"`
}

// A Heap is the shuffled cards in one zone.
type Heap struct {
	Spot
	Hand  bool     `json:"hand" doc:"Otherwise it is a pile, and its top card comes first"`
	Cards []string `json:"cards"`
}

// deal describes the step that a state has just made, which must have shuffled.
func (c *chance) deal(s *engine.State) *Deal {
	deal, holdings := &Deal{Step: s.Moves(), Heaps: []Heap{}}, s.Holdings()
	for _, h := range holdings {
		if cards := slices.DeleteFunc(h.Cards, func(card engine.Card) bool { return !c.shuffled[card] }); len(cards) > 0 {
			deal.Heaps = append(deal.Heaps, Heap{spotOf(h.ZoneName), h.Hand, c.game.namesOf(cards)})
		}
	}
	for _, placing := range c.run.Placings {
		if placing.Step != deal.Step {
			continue
		}
		i := slices.IndexFunc(deal.Heaps, func(h Heap) bool { return h.Spot == placing.Spot })
		for _, name := range placing.Cards {
			if i < 0 || !slices.Contains(deal.Heaps[i].Cards, name) {
				deal.Missed = append(deal.Missed, name)
			}
		}
	}
	return deal
}
