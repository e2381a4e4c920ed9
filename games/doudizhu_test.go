package games_test

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/gametest"
	"github.com/baize-games/baize/rules"
)

// The ranks, a letter each, and the positions of some.
const (
	dizhuRanks           = "3456789TJQKA2BR"
	dizhuAce             = 11
	dizhuBlack, dizhuRed = 13, 14
)

// A dizhuPlay is a move without its suits.
type dizhuPlay struct {
	ranks    string // rising
	kind     string
	top, run int
}

func dizhuPlayOf(game *engine.Game, move engine.Move) dizhuPlay {
	return dizhuPlay{dizhuSpell(game, move.Cards), move.Combo.Kind, strings.Index(dizhuRanks, rankLetter(move.Combo.Rank)), move.Combo.Run}
}

func dizhuSpell(game *engine.Game, cards []engine.Card) (ranks string) {
	for _, card := range slices.Sorted(slices.Values(cards)) {
		ranks += rankLetter(game.Faces()[card].Rank)
	}
	return ranks
}

// dizhuCards returns cards for each string of ranks, with none in two.
func dizhuCards(game *engine.Game, hands ...string) [][]engine.Card {
	left := map[string][]engine.Card{}
	for card, face := range game.Faces() {
		left[rankLetter(face.Rank)] = append(left[rankLetter(face.Rank)], engine.Card(card))
	}
	cards := make([][]engine.Card, len(hands))
	for i, hand := range hands {
		for rank := range strings.SplitSeq(hand, "") {
			cards[i], left[rank] = append(cards[i], left[rank][0]), left[rank][1:]
		}
	}
	return cards
}

type dizhuChance struct {
	engine.Order
	rolls []int64
}

func (c dizhuChance) Roll(nth int, _ int64) int64 { return c.rolls[nth] }

// dizhuTable skips the auction, and lets the dice say how many cards two seats get.
func dizhuTable(t *testing.T, fourWithTwo bool) *engine.Game {
	setup := rules.Setup{}
	if fourWithTwo {
		setup.Options = map[string]string{"FOUR_WITH_TWO": "True"}
	}
	return gametest.GameFor(t, withMain("dou-dizhu", `
def main():
    shuffle(deck)
    for p in players[:2]:
        move(deck[:roll(55) - 1], p.hand)
    landlord = players[0]
    win(play_out())
`), setup)
}

func dizhuDeal(game *engine.Game, leader, follower string) *engine.State {
	order := slices.Concat(dizhuCards(game, leader, follower)...)
	return engine.Playout(game, dizhuChance{order, []int64{int64(len(leader) + 1), int64(len(follower) + 1)}})
}

// dizhuPlays returns the plays that are listed as legal.
func dizhuPlays(t *testing.T, game *engine.Game, s *engine.State, seat engine.Seat) (plays []dizhuPlay) {
	t.Helper()
	name := func(move engine.Move) string { return fmt.Sprint(dizhuSpell(game, move.Cards), move.Combo) }
	for _, move := range legalByName(t, s, seat, name) {
		if move.Action == "play" {
			plays = append(plays, dizhuPlayOf(game, move))
		}
	}
	return plays
}

func dizhuRefusal(err error) string {
	if refusal, refused := errors.AsType[*engine.Refusal](err); refused {
		return refusal.Code
	}
	return ""
}

func TestDouDizhuHas26053Plays(t *testing.T) {
	game := dizhuTable(t, false)
	plays := dizhuPlays(t, game, dizhuDeal(game, strings.Repeat(dizhuRanks[:dizhuBlack], 4)+"BR", ""), 0)
	got := map[string]int{}
	for _, play := range plays {
		got[play.kind]++
	}
	want := map[string]int{
		"solo": 15, "pair": 13, "trio": 13, "bomb": 13, "rocket": 1,
		"trio with a solo": 182, "trio with a pair": 156,
		"chain": 36, "chain of pairs": 52, "airplane": 45,
		"airplane with solos": 22_588, "airplane with pairs": 2_939,
	}
	if len(plays) != 26_053 || !maps.Equal(got, want) {
		t.Errorf("there are %d plays: %v", len(plays), got)
	}
}

// dizhuClassify returns every reading of some cards. It follows how-to-play.en.md, and
// uses nothing of the engine or the rule file.
func dizhuClassify(ranks string, fourWithTwo bool) (plays []dizhuPlay) {
	if ranks == "BR" {
		return []dizhuPlay{{ranks, "rocket", dizhuRed, 2}}
	}
	var held [len(dizhuRanks)]int
	for _, rank := range ranks {
		held[strings.IndexRune(dizhuRanks, rank)]++
	}
	if held[dizhuBlack]+held[dizhuRed] == 2 {
		return nil
	}
	for low, alike := range held {
		for top := low; alike > 0 && held[top] == alike && (top == low || top <= dizhuAce); top++ {
			kickers := slices.DeleteFunc(slices.Concat(held[:low], held[top+1:]), func(n int) bool { return n == 0 })
			run := top - low + 1
			if kind := dizhuKind(alike, run, kickers, fourWithTwo); kind != "" {
				plays = append(plays, dizhuPlay{ranks, kind, top, run})
			}
			if top == dizhuRed {
				break
			}
		}
	}
	return plays
}

// dizhuKind names a run of ranks that comes with so many cards of each other rank.
func dizhuKind(alike, run int, kickers []int, fourWithTwo bool) string {
	solos, pairs := 0, len(kickers)
	for _, n := range kickers {
		if n == 4 {
			return ""
		}
		if solos += n; n != 2 {
			pairs = -1
		}
	}
	switch bare := solos == 0; {
	case bare && run == 1:
		return []string{1: "solo", "pair", "trio", "bomb"}[alike]
	case bare && alike == 1 && run >= 5:
		return "chain"
	case bare && alike == 2 && run >= 3:
		return "chain of pairs"
	case bare && alike == 3:
		return "airplane"
	case alike == 3 && run == 1 && solos == 1:
		return "trio with a solo"
	case alike == 3 && run == 1 && pairs == 1:
		return "trio with a pair"
	case alike == 3 && solos == run:
		return "airplane with solos"
	case alike == 3 && pairs == run:
		return "airplane with pairs"
	case alike == 4 && run == 1 && fourWithTwo && solos == 2:
		return "four with two solos"
	case alike == 4 && run == 1 && fourWithTwo && pairs == 2:
		return "four with two pairs"
	}
	return ""
}

func (p dizhuPlay) beats(last *dizhuPlay) bool {
	switch {
	case last == nil || p.kind == "rocket":
		return true
	case p.kind == last.kind:
		return p.run == last.run && p.top > last.top
	}
	return p.kind == "bomb" && last.kind != "rocket"
}

// dizhuAccepted returns the readings in which Apply takes some cards: it tries each
// kind, and each top rank where the kind is not enough.
func dizhuAccepted(game *engine.Game, s *engine.State, seat engine.Seat, cards []engine.Card, kinds []string) (plays []dizhuPlay) {
	trial := s.Fork(nil)
	accepts := func(reading engine.Reading) string {
		code := dizhuRefusal(trial.Apply(engine.Move{Seat: seat, Action: "play", Cards: cards, Combo: reading}))
		if code == "" {
			trial = s.Fork(nil)
		}
		return code
	}
	for _, kind := range kinds {
		if code := accepts(engine.Reading{Kind: kind}); code != "" && code != engine.Ambiguous {
			continue
		}
		for _, top := range dizhuCards(game, dizhuRanks)[0] {
			for run := 1; run <= len(cards); run++ {
				if reading := (engine.Reading{Kind: kind, Rank: game.Faces()[top].Rank, Run: run}); accepts(reading) == "" {
					plays = append(plays, dizhuPlayOf(game, engine.Move{Cards: cards, Combo: reading}))
				}
			}
		}
	}
	return plays
}

// dizhuCompare checks, for every subset of a hand, that the list of moves, the judge of
// a move and the classifier agree. It returns the plays.
func dizhuCompare(t *testing.T, game *engine.Game, s *engine.State, hand []engine.Card, last *dizhuPlay, fourWithTwo bool) []dizhuPlay {
	t.Helper()
	seat := s.Awaited().First()
	all := dizhuPlays(t, game, s, seat)
	listed := map[string][]dizhuPlay{}
	for _, play := range all {
		listed[play.ranks] = append(listed[play.ranks], play)
	}
	sorted := func(plays []dizhuPlay) []dizhuPlay {
		return slices.SortedFunc(slices.Values(plays), func(p, q dizhuPlay) int { return strings.Compare(fmt.Sprint(p), fmt.Sprint(q)) })
	}
	spelt := map[string]bool{}
	for subset := range 1 << len(hand) {
		var cards []engine.Card
		for i, card := range hand {
			if subset>>i&1 == 1 {
				cards = append(cards, card)
			}
		}
		ranks := dizhuSpell(game, cards)
		spelt[ranks] = true
		want := sorted(slices.DeleteFunc(dizhuClassify(ranks, fourWithTwo), func(p dizhuPlay) bool { return !p.beats(last) }))
		accepted := sorted(dizhuAccepted(game, s, seat, cards, dizhuKinds))
		if !slices.Equal(sorted(listed[ranks]), want) || !slices.Equal(accepted, want) {
			t.Fatalf("%s after %v: listed as %v, accepted as %v, and classified as %v", ranks, last, listed[ranks], accepted, want)
		}
	}
	for ranks := range listed {
		if !spelt[ranks] {
			t.Fatalf("%s is listed, but not held", ranks)
		}
	}
	return all
}

var dizhuKinds = []string{
	"solo", "pair", "trio", "trio with a solo", "trio with a pair", "chain", "chain of pairs", "airplane",
	"airplane with solos", "airplane with pairs", "four with two solos", "four with two pairs", "bomb", "rocket",
}

// dizhuSmallHands takes two hands from a few neighbouring ranks, where the disputed plays are.
func dizhuSmallHands(random *rand.Rand) [2]string {
	const size = 9
	width := 5 + random.IntN(3)
	low := random.IntN(dizhuBlack - width + 1)
	var pool []string
	for rank := range strings.SplitSeq(dizhuRanks[low:low+width], "") {
		alike := 1 + random.IntN(4)
		pool = append(pool, strings.Repeat(rank, alike), strings.Repeat(rank, 4-alike))
	}
	pool = append(pool, "BR")
	random.Shuffle(len(pool), func(i, j int) { pool[i], pool[j] = pool[j], pool[i] })
	all := strings.Join(pool, "")
	return [2]string{all[:size], all[size : 2*size]}
}

func TestPitfall17ListedMovesAreExactlyThoseAccepted(t *testing.T) {
	for _, fourWithTwo := range []bool{false, true} {
		t.Run(fmt.Sprint("four with two ", fourWithTwo), func(t *testing.T) {
			game, random := dizhuTable(t, fourWithTwo), rand.New(rand.NewPCG(17, 0))
			deals := [][2]string{
				{"33334444BR", "5555666677"}, {"3344455556", "77788899BR"}, {"333444555666", "777888999T"},
				{"3344556789", "TJQKKAA22"}, {"KKKAAA222B", "33334455R"},
			}
			for range 12 {
				deals = append(deals, dizhuSmallHands(random))
			}
			met := map[string]bool{}
			for _, deal := range deals {
				s, hands := dizhuDeal(game, deal[0], deal[1]), dizhuCards(game, deal[0], deal[1])
				for _, play := range dizhuCompare(t, game, s, hands[0], nil, fourWithTwo) {
					met[play.kind] = true
				}
				// The follower answers the first lead of each kind that leaves the leader a card.
				led := map[string]bool{}
				s.Fork(nil).Legal(0, func(choice *engine.Choice) bool {
					move := s.Move(choice)
					if lead := dizhuPlayOf(game, move); !led[lead.kind] && len(move.Cards) < len(deal[0]) {
						led[lead.kind] = true
						after := s.Fork(nil)
						if err := after.Apply(move); err != nil {
							t.Fatal(err)
						}
						dizhuCompare(t, game, after, hands[1], &lead, fourWithTwo)
					}
					return true
				})
			}
			for _, kind := range dizhuKinds {
				if met[kind] != (fourWithTwo || !strings.HasPrefix(kind, "four")) {
					t.Errorf("%s came up: %v", kind, met[kind])
				}
			}
		})
	}
}

func TestPitfall17DisputedPlays(t *testing.T) {
	plain, withFours := dizhuTable(t, false), dizhuTable(t, true)
	for _, c := range []struct{ ranks, plain, withFours string }{
		{"33334444", engine.NoCombo, engine.NoCombo},
		{"34445555", engine.NoCombo, engine.NoCombo},
		{"3334447777", engine.NoCombo, engine.NoCombo},
		{"333BR", engine.NoCombo, engine.NoCombo},
		{"333444BR", "rocket_as_kickers", "rocket_as_kickers"},
		{"3333BR", engine.NoCombo, "rocket_as_kickers"},
		{"333377", engine.NoCombo, ""},
		{"33335577", engine.NoCombo, ""},
		{"33344477", "", ""},
		{"333444555777", "", ""},
		{"333444555666", engine.Ambiguous, engine.Ambiguous},
	} {
		for game, want := range map[*engine.Game]string{plain: c.plain, withFours: c.withFours} {
			err := dizhuDeal(game, c.ranks, "2").Apply(engine.Move{Action: "play", Cards: dizhuCards(game, c.ranks)[0]})
			if got := dizhuRefusal(err); got != want {
				t.Errorf("%s, with four with two %v, gets %q, not %q", c.ranks, game == withFours, got, want)
			}
		}
	}
}
