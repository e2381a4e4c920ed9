package games_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/gametest"
	"github.com/baize-games/baize/rules"
)

var guandanRanks = []string{"2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "black joker", "red joker"}

const (
	guandanAce      = 12
	guandanHandSize = 10
)

// A guandanPlay is a combination as the rule book sees it. Its rank is an index of guandanRanks.
type guandanPlay struct {
	kind       string
	rank, size int
}

// A guandanJudge knows the combinations at one level, without the engine's patterns.
type guandanJudge struct {
	faces []engine.Face
	level int
}

func (j guandanJudge) rank(card engine.Card) int {
	return slices.Index(guandanRanks, j.faces[card].Rank)
}

func (j guandanJudge) wild(card engine.Card) bool {
	return j.rank(card) == j.level && j.faces[card].Suit == "hearts"
}

// readings tries every rank for every wild card.
func (j guandanJudge) readings(cards []engine.Card) map[guandanPlay]bool {
	var ranks []int
	suits := map[string]bool{}
	for _, card := range cards {
		if !j.wild(card) {
			ranks, suits[j.faces[card].Suit] = append(ranks, j.rank(card)), true
		}
	}
	if len(ranks) == 0 {
		ranks = slices.Repeat([]int{j.level}, len(cards))
	}
	plays := map[guandanPlay]bool{}
	var complete func(ranks []int)
	complete = func(ranks []int) {
		if len(ranks) < len(cards) {
			for rank := range guandanAce + 1 {
				complete(append(ranks, rank))
			}
		} else if kind, rank := guandanKind(ranks); kind != "" {
			plays[guandanPlay{kind, rank, len(cards)}] = true
			if kind == "straight" && len(suits) == 1 {
				plays[guandanPlay{"straight flush", rank, len(cards)}] = true
			}
		}
	}
	complete(ranks)
	return plays
}

// guandanKind names what some ranks form, if anything, with the rank that counts.
func guandanKind(ranks []int) (kind string, top int) {
	var counts [15]int
	for _, rank := range ranks {
		counts[rank]++
	}
	size, most := len(ranks), slices.Max(counts[:])
	switch {
	case most == size && size > 5:
		return "big bomb", ranks[0]
	case most == size:
		return []string{"single", "pair", "trio", "bomb", "bomb"}[size-1], ranks[0]
	case size == 4 && counts[guandanAce+1]+counts[guandanAce+2] == 4:
		return "four jokers", guandanAce + 2
	case size == 5 && most == 3 && slices.Contains(counts[:], 2):
		return "full house", slices.Index(counts[:], 3)
	case size == 5 && most == 1:
		kind = "straight"
	case size == 6 && most == 2:
		kind = "tube"
	case size == 6 && most == 3:
		kind = "plate"
	default:
		return "", 0
	}
	row := 0
	for rank := -1; rank <= guandanAce; rank++ { // -1 is the low ace
		if row += most; counts[(rank+13)%13] != most {
			row = 0
		}
		if row == size {
			return kind, rank
		}
	}
	return "", 0
}

// power is 0 for all but bombs.
func (p guandanPlay) power() int {
	return map[string]int{"bomb": 2 * p.size, "straight flush": 11, "big bomb": 2 * p.size, "four jokers": 99}[p.kind]
}

func (j guandanJudge) height(p guandanPlay) float64 {
	if p.rank == j.level && !slices.Contains([]string{"straight", "straight flush", "tube", "plate"}, p.kind) {
		return guandanAce + 0.5
	}
	return float64(p.rank)
}

func (j guandanJudge) beats(p, last guandanPlay) bool {
	if p.power() != last.power() {
		return p.power() > last.power()
	}
	return last.kind == "" || p.kind == last.kind && j.height(p) > j.height(last)
}

// name is the same for plays that differ only in which deck a card is from.
func (j guandanJudge) name(cards []engine.Card, p guandanPlay) string {
	var faces []string
	for _, card := range cards {
		faces = append(faces, j.faces[card].String())
	}
	slices.Sort(faces)
	return fmt.Sprintf("%q as %s to %s", faces, p.kind, guandanRanks[p.rank])
}

func (j guandanJudge) legal(hand []engine.Card, last guandanPlay) map[string]guandanPlay {
	legal := map[string]guandanPlay{}
	for subset := 1; subset < 1<<len(hand); subset++ {
		var cards []engine.Card
		for i, card := range hand {
			if subset>>i&1 == 1 {
				cards = append(cards, card)
			}
		}
		for play := range j.readings(cards) {
			if j.beats(play, last) {
				legal[j.name(cards, play)] = play
			}
		}
	}
	return legal
}

// hands deals each seat mostly from a few neighbouring ranks, which may turn the corner at
// the ace. Some hands also favour wild cards, jokers or one suit.
func (j guandanJudge) hands(random *rand.Rand) (hands [4][]engine.Card) {
	left := random.Perm(len(j.faces))
	for _, seat := range random.Perm(4) {
		lowest, width, jokers := random.IntN(13), 1+random.IntN(7), random.IntN(16)-11
		wilds, suit := random.IntN(3), j.faces[left[0]].Suit
		oneSuit := width > 4 && random.IntN(2) == 0
		var others []int
		for _, n := range left {
			card := engine.Card(n)
			wanted := (j.rank(card)+13-lowest)%13 < width && (!oneSuit || j.faces[card].Suit == suit)
			if j.wild(card) {
				wanted, wilds = wilds > 0, wilds-1
			} else if j.rank(card) > guandanAce {
				wanted, jokers = jokers > 0, jokers-1
			}
			if wanted && len(hands[seat]) < guandanHandSize {
				hands[seat] = append(hands[seat], card)
			} else {
				others = append(others, n)
			}
		}
		for left = others; len(hands[seat]) < guandanHandSize; left = left[1:] {
			hands[seat] = append(hands[seat], engine.Card(left[0]))
		}
	}
	return hands
}

// checkTurn compares a seat's legal plays with the judge's, and returns them.
func (j guandanJudge) checkTurn(t *testing.T, state *engine.State, hand []engine.Card, last guandanPlay) []engine.Move {
	t.Helper()
	var moves []engine.Move
	missing := j.legal(hand, last)
	complete := state.Legal(state.Awaited().First(), func(choice *engine.Choice) bool {
		if move := state.Move(choice); move.Action == "play" {
			name := j.name(move.Cards, guandanPlayOf(move))
			if _, found := missing[name]; !found {
				t.Errorf("level %s, after %v: %s is illegal, or listed twice", guandanRanks[j.level], last, name)
			}
			delete(missing, name)
			moves = append(moves, move)
		}
		return true
	})
	if !complete || len(missing) > 0 {
		t.Errorf("level %s, after %v: complete is %v, and these are missing: %v",
			guandanRanks[j.level], last, complete, slices.Sorted(maps.Keys(missing)))
	}
	return moves
}

func guandanPlayOf(move engine.Move) guandanPlay {
	return guandanPlay{move.Combo.Kind, slices.Index(guandanRanks, move.Combo.Rank), len(move.Cards)}
}

// A guandanDeal fixes the cards, and the roll that picks the level.
type guandanDeal struct {
	engine.Order
	level int
}

func (d guandanDeal) Roll(int, int64) int64 { return int64(d.level) + 1 }

func TestGuandanLegalPlaysMatchBruteForce(t *testing.T) {
	game := gametest.GameFor(t, withMain("guandan", fmt.Sprintf(`
def main():
    level_rank = Rank[roll(13) - 1]
    shuffle(deck)
    deal(deck, %d)
    last = None
    for p in players:
        last = take_turn(p, last) or last
`, guandanHandSize)), rules.Setup{})
	random, met := rand.New(rand.NewPCG(1, 2)), map[string]bool{}
	for n := 0; n < 13*12 && !t.Failed(); n++ {
		judge := guandanJudge{game.Faces(), n % 13}
		hands, deal := judge.hands(random), guandanDeal{level: judge.level}
		for i := range 4 * guandanHandSize {
			deal.Order = append(deal.Order, hands[i%4][i/4])
		}
		state, last := engine.Rehearse(game, deal), guandanPlay{}
		for seat, hand := range hands {
			// Choosing a kind first keeps the many singles and full houses from crowding out the rest.
			byKind := map[string][]engine.Move{}
			for _, move := range judge.checkTurn(t, state, hand, last) {
				kind := fmt.Sprint(move.Combo.Kind, " of ", len(move.Cards))
				byKind[kind], met[kind] = append(byKind[kind], move), true
			}
			move := engine.Move{Seat: engine.Seat(seat), Action: "pass"}
			if kinds := slices.Sorted(maps.Keys(byKind)); len(kinds) > 0 {
				moves := byKind[kinds[random.IntN(len(kinds))]]
				move = moves[random.IntN(len(moves))]
				last = guandanPlayOf(move)
			}
			if err := state.Apply(move); err != nil {
				t.Fatalf("%+v: %v", move, err)
			}
		}
	}
	// Seven plain kinds, seven sizes of bomb, the straight flush and the four jokers.
	if len(met) != 16 {
		t.Errorf("the hands held only %v", slices.Sorted(maps.Keys(met)))
	}
}

func TestGuandanClimbEndsPastTheAce(t *testing.T) {
	game := gametest.GameFor(t, "guandan", rules.Setup{Options: map[string]string{"LENGTH": "past A"}})
	for seed := range uint64(5) {
		random := engine.NewRandom(seed, 0)
		state := engine.Playout(game, random)
		for state.Awaited() != 0 {
			choice, fault := state.Choose(state.Awaited().First(), random)
			if fault != nil {
				t.Fatal(fault)
			}
			state.Play(choice)
		}
		// Twelve levels lead from 2 to A, and passing it is one more.
		outcome, _ := state.Outcome()
		if outcome.Winners.Len() != 2 || outcome.Scores[outcome.Winners.First()] != 13 {
			t.Errorf("seed %d: %+v", seed, outcome)
		}
	}
}
