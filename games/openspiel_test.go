package games_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/gametest"
	"github.com/baize-games/baize/internal/sharedtest"
	"github.com/baize-games/baize/rules"
)

// A spielGame is a game that OpenSpiel played, with every legal move at each step.
type spielGame struct {
	Hands []string
	Steps []struct {
		Seat        engine.Seat
		Legal, Move string
	}

	Pass   string // these three are for Hearts
	Passed []string
	Points []int64

	Kitty       string // and these for Dou Dizhu
	FirstBidder int64
	Scores      []int64
}

func eachSpielGame(t *testing.T, file string, replay func(*testing.T, spielGame)) {
	lines := bytes.Split(bytes.TrimSpace(sharedtest.Read(t, "openspiel/"+file)), []byte("\n"))
	for n, line := range lines {
		t.Run(fmt.Sprint("line ", n+1), func(t *testing.T) {
			var recorded spielGame
			if err := json.Unmarshal(line, &recorded); err != nil {
				t.Fatal(err)
			}
			replay(t, recorded)
		})
	}
}

// follow makes the recorded moves, which must be all the match has.
func (recorded spielGame) follow(t *testing.T, s *engine.State, notation func(engine.Move) string, scores []int64) {
	for n, step := range recorded.Steps {
		legal := legalByName(t, s, step.Seat, notation)
		got, want := slices.Sorted(maps.Keys(legal)), slices.Sorted(strings.FieldsSeq(step.Legal))
		if s.Awaited() != 1<<step.Seat || !slices.Equal(got, want) {
			t.Fatalf("step %d: seats %b are asked, and seat %d has\n%v, not\n%v", n+1, s.Awaited(), step.Seat, got, want)
		}
		if err := s.Apply(legal[step.Move]); err != nil {
			t.Fatalf("step %d: %s: %v", n+1, step.Move, err)
		}
	}
	outcome, over := s.Outcome()
	if got := outcome.Scores[:len(recorded.Hands)]; !over || outcome.Fault != nil || !slices.Equal(got, scores) {
		t.Errorf("over is %v, the fault %v and the scores %v, not %v", over, outcome.Fault, got, scores)
	}
}

// legalByName returns a seat's legal moves, no two of which may have one name.
func legalByName(t *testing.T, s *engine.State, seat engine.Seat, name func(engine.Move) string) map[string]engine.Move {
	t.Helper()
	legal := map[string]engine.Move{}
	complete := s.Legal(seat, func(choice *engine.Choice) bool {
		move := s.Move(choice)
		if _, again := legal[name(move)]; again {
			t.Errorf("%s is listed twice", name(move))
		}
		legal[name(move)] = move
		return true
	})
	if !complete {
		t.Fatal("the list of legal moves is partial")
	}
	return legal
}

// dealtInTurn returns the order from which deal gives out hands of one size.
func dealtInTurn(hands [][]engine.Card) (order engine.Order) {
	for round := range hands[0] {
		for _, hand := range hands {
			order = append(order, hand[round])
		}
	}
	return order
}

// rankLetter writes a rank as OpenSpiel does.
func rankLetter(rank string) string {
	if rank == "10" {
		return "T"
	}
	return strings.ToUpper(rank[:1])
}

func TestHeartsAgreesWithOpenSpiel(t *testing.T) {
	byPass := map[string]*engine.Game{}
	for _, way := range []string{"left", "right", "across", "none"} {
		byPass[way] = gametest.GameFor(t, "hearts", rules.Setup{Options: map[string]string{"PASSING": way}})
	}
	var names []string
	for _, face := range byPass["none"].Faces() {
		names = append(names, rankLetter(face.Rank)+strings.ToUpper(face.Suit[:1]))
	}
	named := func(text string) (cards []engine.Card) {
		for name := range strings.FieldsSeq(text) {
			cards = append(cards, engine.Card(slices.Index(names, name)))
		}
		return cards
	}
	eachSpielGame(t, "hearts.jsonl", func(t *testing.T, recorded spielGame) {
		var hands [][]engine.Card
		for _, hand := range recorded.Hands {
			hands = append(hands, named(hand))
		}
		s := engine.Rehearse(byPass[recorded.Pass], dealtInTurn(hands))
		for seat := 0; recorded.Pass != "none" && seat < len(hands); seat++ {
			if err := s.Apply(engine.Move{Seat: engine.Seat(seat), Action: "give", Cards: named(recorded.Passed[seat])}); err != nil {
				t.Fatal(err)
			}
		}
		recorded.follow(t, s, func(move engine.Move) string { return names[move.Cards[0]] }, recorded.Points)
	})
}

func TestDouDizhuAgreesWithOpenSpiel(t *testing.T) {
	game := gametest.Game(t, "dou-dizhu")
	notation := func(move engine.Move) string {
		switch move.Action {
		case "pass":
			return "pass"
		case "bid":
			return fmt.Sprint("bid", move.Values["amount"])
		}
		play := dizhuPlayOf(game, move)
		if !strings.HasPrefix(play.kind, "airplane with") {
			return play.ranks
		}
		var trios, kickers string
		for _, rank := range play.ranks {
			if n := strings.IndexRune(dizhuRanks, rank); play.top-play.run < n && n <= play.top {
				trios += string(rank)
			} else {
				kickers += string(rank)
			}
		}
		return trios + "-" + kickers
	}
	eachSpielGame(t, "dou_dizhu.jsonl", func(t *testing.T, recorded spielGame) {
		hands := dizhuCards(game, append(recorded.Hands, recorded.Kitty)...)
		chance := dizhuChance{append(dealtInTurn(hands[:3]), hands[3]...), []int64{recorded.FirstBidder + 1}}
		recorded.follow(t, engine.Rehearse(game, chance), notation, recorded.Scores)
	})
}

// OpenSpiel leaves some of these out.
func TestUnlikeOpenSpielChainsRunThroughARankHeldFourTimes(t *testing.T) {
	game := dizhuTable(t, false)
	for hand, want := range map[string][]string{
		"34555567":   {"34567"},
		"33334567":   {"34567"},
		"345677778":  {"34567", "345678", "45678"},
		"33444455":   {"334455"},
		"3333444":    {"333444"},
		"TJQKAAAA22": {"TJQKA"},
	} {
		var got []string
		for _, play := range dizhuPlays(t, game, dizhuDeal(game, hand, "B"), 0) {
			if play.run > 1 {
				got = append(got, play.ranks)
			}
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("%s has the chains %v, not %v", hand, got, want)
		}
	}
}

// OpenSpiel offers one.
func TestUnlikeOpenSpielNoBombFollowsTheRocket(t *testing.T) {
	game := dizhuTable(t, false)
	s := dizhuDeal(game, "3BR", "44442222")
	cards := dizhuCards(game, "BR", "2222")
	if err := s.Apply(engine.Move{Action: "play", Cards: cards[0]}); err != nil {
		t.Fatal(err)
	}
	if plays := dizhuPlays(t, game, s, 1); len(plays) > 0 {
		t.Errorf("%v are listed", plays)
	}
	err := s.Apply(engine.Move{Seat: 1, Action: "play", Cards: cards[1]})
	if code := dizhuRefusal(err); code != engine.TooLow {
		t.Errorf("a bomb gets %q", code)
	}
}
