package games_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/gametest"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/scenario"
)

// holdemCensus ranks every hand, and stops after each batch for the test to read
// it. A hand's code is the positions of its cards, as digits in base 52.
const holdemCensus = `
counts = [0] * len(Category)
batch_codes = []
batch_strengths = []

def main():
    for five in subsets(deck, 5):
        code = 0
        for c in five:
            code = code * 52 + int(c)
        worth = strength(five)
        batch_codes.append(code)
        batch_strengths.append(worth)
        counts[worth // (13 * 13 * 13 * 13 * 13)] += 1  # its first digit in base 13 is its category
        if len(batch_codes) == 256:
            ask(players[0], "Read the batch", action("next"))
            batch_codes, batch_strengths = [], []
`

// holdemStacks plays as usual, once each player has said how many chips they have.
const holdemStacks = `
def main():
    for p in players:
        p.chips = ask(p, "Buy in", action("buy", chips = number(1, 1000))).chips
    usual_main()
`

func holdemVariable(view engine.View, name string, owner engine.Seat) engine.Value {
	return view.Variables[slices.IndexFunc(view.Variables, func(v engine.Variable) bool {
		return v.Name == name && v.Owner == owner
	})].Value
}

// holdemValue ranks five to seven cards in another way than the rule file does: it
// looks for each kind of hand in turn, best first, and tries no subsets. A card is
// 13 times its suit plus its rank, as the rule file declares them.
func holdemValue(cards []engine.Card) []int {
	var all []int
	var suits [4][]int
	var count [13]int
	for _, card := range cards {
		rank := int(card % 13)
		all, suits[card/13] = append(all, rank), append(suits[card/13], rank)
		count[rank]++
	}
	best := func(n int, ranks []int, but ...int) []int {
		ranks = slices.DeleteFunc(slices.Sorted(slices.Values(ranks)), func(r int) bool { return slices.Contains(but, r) })
		slices.Reverse(ranks)
		return ranks[:n]
	}
	set := func(size, but int) int {
		for rank := 12; rank >= 0; rank-- {
			if count[rank] >= size && rank != but {
				return rank
			}
		}
		return -1
	}
	straight := func(ranks []int) int {
		for top := 12; top >= 3; top-- {
			if !slices.ContainsFunc([]int{0, 1, 2, 3, 4}, func(i int) bool { return !slices.Contains(ranks, (top-i+13)%13) }) {
				return top
			}
		}
		return -1
	}
	flush := slices.MaxFunc(suits[:], func(a, b []int) int { return len(a) - len(b) })
	four, three, pair := set(4, -1), set(3, -1), set(2, -1)
	switch {
	case straight(flush) >= 0:
		return []int{8, straight(flush)}
	case four >= 0:
		return append([]int{7, four}, best(1, all, four)...)
	case three >= 0 && set(2, three) >= 0:
		return []int{6, three, set(2, three)}
	case len(flush) >= 5:
		return append([]int{5}, best(5, flush)...)
	case straight(all) >= 0:
		return []int{4, straight(all)}
	case three >= 0:
		return append([]int{3, three}, best(2, all, three)...)
	case set(2, pair) >= 0:
		return append([]int{2, pair, set(2, pair)}, best(1, all, pair, set(2, pair))...)
	case pair >= 0:
		return append([]int{1, pair}, best(3, all, pair)...)
	}
	return append([]int{0}, best(5, all)...)
}

func TestHoldemRanksEveryFiveCardHand(t *testing.T) {
	t.Parallel()
	s := engine.Playout(gametest.Game(t, withMain("holdem", holdemCensus)), engine.Order{})
	examples := map[int64]int64{} // a hand's code for each strength
	for {
		view := s.View(engine.Referee)
		codes := holdemVariable(view, "batch_codes", engine.Table).Items
		for i, strength := range holdemVariable(view, "batch_strengths", engine.Table).Items {
			examples[strength.Number] = codes[i].Number
		}
		if s.Awaited() == 0 {
			break
		}
		if err := s.Apply(engine.Move{Action: "next"}); err != nil {
			t.Fatal(err)
		}
	}
	if s.Fault() != nil {
		t.Fatal(s.Fault())
	}

	var counts []int64
	for _, count := range holdemVariable(s.View(engine.Referee), "counts", engine.Table).Items {
		counts = append(counts, count.Number)
	}
	if want := []int64{1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 40}; !slices.Equal(counts, want) {
		t.Errorf("from high card to straight flush there are %v hands, want %v", counts, want)
	}
	if len(examples) != 7462 {
		t.Errorf("there are %d strengths, want 7462", len(examples))
	}
	var below []int
	for _, strength := range slices.Sorted(maps.Keys(examples)) {
		var five []engine.Card
		for code := examples[strength]; len(five) < 5; code /= 52 {
			five = append(five, engine.Card(code%52))
		}
		value := holdemValue(five)
		if slices.Compare(below, value) >= 0 {
			t.Fatalf("%v is ranked above %v", value, below)
		}
		below = value
	}
}

func TestPitfall18SidePots(t *testing.T) {
	scenarios, err := scenario.Read([]byte(`{"players": 4, "options": {"HANDS": 1},
		"hands": [["A spades", "A hearts"], ["K spades", "K hearts"], ["K clubs", "K diamonds"], ["Q spades", "Q hearts"]],
		"deck": ["2 clubs", "7 diamonds", "9 hearts", "J clubs", "3 diamonds"],
		"steps": [
			{"seat": 0, "value": 10}, {"seat": 1, "value": 50}, {"seat": 2, "value": 50}, {"seat": 3, "value": 100},
			{"seat": 3, "action": "raise to", "value": 100},
			{"seat": 0, "action": "call"}, {"seat": 1, "action": "call"},
			{"seat": 2, "action": "call", "nextSeat": null, "table": {"pot": 0,
				"players[0].chips": 40, "players[1].chips": 60, "players[2].chips": 60, "players[3].chips": 50}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	if err := scenarios[0].Run(gametest.GameFor(t, withMain("holdem", holdemStacks), scenarios[0].Setup())); err != nil {
		t.Error(err)
	}
}

// A holdemLedger follows one hand from its moves and cards alone.
type holdemLedger struct {
	button       int
	stacks, paid []int64
	folded       []bool
	values       [][]int
	// level is what a caller must have paid in all, and floor what it was as the round began.
	level, floor int64
}

func (l *holdemLedger) payUpTo(seat int, total int64) {
	l.paid[seat] = min(total, l.stacks[seat])
	l.level = max(l.level, total)
}

func (l *holdemLedger) record(move engine.Move) {
	switch seat := int(move.Seat); move.Action {
	case "fold":
		l.folded[seat] = true
	case "call":
		l.payUpTo(seat, l.level)
	case "bet", "raise to":
		l.payUpTo(seat, l.floor+move.Values["amount"])
	}
}

// payout goes up the stakes one chip at a time, gathering the chips that the same
// players compete for. An uncalled bet is just a pot with one such player.
func (l *holdemLedger) payout() (chips []int64, contested, odd int) {
	pots := map[engine.Seats]int{}
	for nth := int64(1); nth <= slices.Max(l.paid); nth++ {
		var eligible engine.Seats
		payers := 0
		for seat, paid := range l.paid {
			if paid >= nth {
				payers++
				if !l.folded[seat] {
					eligible |= 1 << seat
				}
			}
		}
		pots[eligible] += payers
	}
	for seat, stack := range l.stacks {
		chips = append(chips, stack-l.paid[seat])
	}
	for eligible, amount := range pots {
		var winners []int
		for i := range chips {
			seat := (l.button + 1 + i) % len(chips)
			switch {
			case !eligible.Has(engine.Seat(seat)):
			case winners == nil || slices.Compare(l.values[seat], l.values[winners[0]]) > 0:
				winners = []int{seat}
			case slices.Equal(l.values[seat], l.values[winners[0]]):
				winners = append(winners, seat)
			}
		}
		for chip := range amount {
			chips[winners[chip%len(winners)]]++
		}
		contested += min(eligible.Len()-1, 1)
		odd += amount % len(winners)
	}
	return chips, contested, odd
}

// holdemDeal plays a random hand with uneven stacks, some of them shorter than a blind.
func holdemDeal(t *testing.T, game *engine.Game, seed uint64) (*engine.State, *holdemLedger) {
	t.Helper()
	n, random := game.Players(), engine.NewRandom(seed, 0)
	s := engine.Rehearse(game, engine.NewRandom(seed, 1))
	l := &holdemLedger{paid: make([]int64, n), folded: make([]bool, n)}
	apply := func(move engine.Move) {
		if err := s.Apply(move); err != nil || s.Fault() != nil {
			t.Fatalf("seed %d: %v: refusal %v, fault %v", seed, move, err, s.Fault())
		}
	}
	for seat := range n {
		l.stacks = append(l.stacks, int64(1+random.Below([]int{3, 20, 200}[random.Below(3)])))
		apply(engine.Move{Seat: engine.Seat(seat), Action: "buy", Values: map[string]int64{"chips": l.stacks[seat]}})
	}
	chance := s.Entry(n)
	deck := chance.Shuffles[0]
	for seat := range n {
		l.values = append(l.values, holdemValue(append([]engine.Card{deck[seat], deck[n+seat]}, deck[2*n:2*n+5]...)))
	}
	l.button = int(chance.Rolls[0] - 1)
	small := l.button + min(n-2, 1)
	l.payUpTo(small%n, 1)
	l.payUpTo((small+1)%n, 2)
	for turned := 0; s.Awaited() != 0; {
		zones := s.View(engine.Spectator).Zones
		if now := zones[slices.IndexFunc(zones, func(z engine.ZoneView) bool { return z.Name == "community" })].Count; now > turned {
			turned, l.floor = now, l.level
		}
		choice, fault := s.Choose(s.Awaited().First(), random)
		if fault != nil {
			t.Fatalf("seed %d: %v", seed, fault)
		}
		move := s.Move(choice)
		l.record(move)
		apply(move)
	}
	return s, l
}

func holdemTable(t *testing.T, players int) *engine.Game {
	t.Helper()
	return gametest.GameFor(t, withMain("holdem", holdemStacks), rules.Setup{Players: players, Options: map[string]string{"HANDS": "1"}})
}

func TestPitfall18RandomDealsPayWhatALedgerSays(t *testing.T) {
	t.Parallel()
	var sidePots, oddChips int
	for players := 2; players <= 9; players++ {
		game := holdemTable(t, players)
		for seed := range uint64(500) {
			s, ledger := holdemDeal(t, game, seed)
			view := s.View(engine.Spectator)
			var got []int64
			var gained int64
			for seat, stack := range ledger.stacks {
				got = append(got, holdemVariable(view, "chips", engine.Seat(seat)).Number)
				gained += got[seat] - stack
			}
			want, contested, odd := ledger.payout()
			if gained != 0 || !slices.Equal(got, want) {
				t.Fatalf("seed %d: the table gains %d chips and ends with %v, want %v, after %+v", seed, gained, got, want, ledger)
			}
			sidePots += max(contested-1, 0)
			oddChips += odd
		}
	}
	if sidePots < 1000 || oddChips < 50 {
		t.Errorf("only %d side pots and %d odd chips came up", sidePots, oddChips)
	}
}

func TestHoldemShowsOnlyHandsThatReachAShowdown(t *testing.T) {
	const players = 4
	game := holdemTable(t, players)
	for seed := range uint64(200) {
		s, ledger := holdemDeal(t, game, seed)
		var seen strings.Builder
		for _, zone := range s.View(engine.Spectator).Zones {
			for _, card := range zone.Cards {
				fmt.Fprintln(&seen, card.Face)
			}
		}
		for n := range s.Moves() + 1 {
			for _, event := range s.Step(engine.Spectator, n).Events {
				for _, card := range event.Cards {
					fmt.Fprintln(&seen, card.Face)
				}
				for _, field := range event.Fields {
					fmt.Fprintln(&seen, field.Label)
				}
			}
		}
		showdown := slices.Contains(ledger.folded[slices.Index(ledger.folded, false)+1:], false)
		for i, card := range s.Entry(players).Shuffles[0][:2*players] {
			face := game.Faces()[card].String()
			if got, want := strings.Contains(seen.String(), face), showdown && !ledger.folded[i%players]; got != want {
				t.Fatalf("seed %d: seat %d's %s is shown: %t, want %t", seed, i%players, face, got, want)
			}
		}
	}
}
