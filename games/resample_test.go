package games_test

import (
	"flag"
	"reflect"
	"slices"
	"testing"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/gametest"
)

var full = flag.Bool("full", false, "resample as often at large tables as at small ones")

// skimmed reports whether a quick run passes over a move. The search for a world grows
// steeply with the seats, so a large table is looked at only now and then, and early on.
func skimmed(game *engine.Game, move int) bool {
	return !*full && game.Players() > 4 && (move > 50 || move%(game.Players()+1) != 0)
}

func resample(t *testing.T, s *engine.State, seat engine.Seat, seed uint64) *engine.State {
	t.Helper()
	world, err := s.Resample(seat, engine.NewRandom(seed, uint64(s.Moves())))
	if err != nil {
		t.Fatalf("move %d, seat %d: %v", s.Moves(), seat, err)
	}
	return world
}

// checkResample checks that a resampled state looks the same, and plays to its end.
func checkResample(t *testing.T, s *engine.State, seat engine.Seat) {
	t.Helper()
	world, random := resample(t, s, seat, 1), engine.NewRandom(1, 1)
	// A fork is the same state without card ids, which a resampled one lacks too.
	if got, want := world.View(seat), s.Fork(nil).View(seat); !reflect.DeepEqual(got, want) {
		t.Fatalf("move %d: seat %d sees\n%+v\nin place of\n%+v", s.Moves(), seat, got, want)
	}
	for world.Awaited() != 0 {
		choice, fault := world.Choose(world.Awaited().First(), random)
		if fault != nil {
			t.Fatalf("move %d, seat %d: %v", s.Moves(), seat, fault)
		}
		world.Play(choice)
	}
	if world.Fault() != nil {
		t.Fatalf("move %d, seat %d: %v", s.Moves(), seat, world.Fault())
	}
}

// twin returns a match that differs only in two cards that a seat has never seen, or
// nil if none is found. It is made from the log alone, by swapping the two throughout;
// the swap counts if the rules accept it and show the seat the same steps.
func twin(game *engine.Game, s *engine.State, seat engine.Seat, secret engine.Secret, random *engine.Random) *engine.State {
	for range 60 * min(len(game.Faces()), 1) {
		x, y := engine.Card(random.Below(len(game.Faces()))), engine.Card(random.Below(len(game.Faces())))
		swap := func(cards []engine.Card) {
			for i, card := range cards {
				if card == x || card == y {
					cards[i] = x + y - card
				}
			}
		}
		// Only from the last shuffle on, or in a long match every card would have been seen.
		log, from := s.Log(), 0
		for n, entry := range log {
			if slices.ContainsFunc(entry.Shuffles, func(pile []engine.Card) bool { return slices.Contains(pile, x) && slices.Contains(pile, y) }) {
				from = n
			}
		}
		for n := from; n < len(log); n++ {
			for _, pile := range log[n].Shuffles {
				swap(pile)
			}
			if n > from {
				swap(log[n].Move.Cards)
			}
		}
		other, err := engine.Replay(game, secret, log, nil)
		if err == nil && other.Awaited() == s.Awaited() && sameSteps(s, other, seat, from) &&
			!reflect.DeepEqual(other.Fork(nil).View(engine.Referee), s.Fork(nil).View(engine.Referee)) {
			return other
		}
	}
	return nil
}

func sameSteps(s, other *engine.State, seat engine.Seat, from int) bool {
	for n := from; n <= s.Moves(); n++ {
		if !reflect.DeepEqual(s.Step(seat, n), other.Step(seat, n)) {
			return false
		}
	}
	return true
}

// checkSecrets checks that what a seat cannot know changes neither its view nor what
// it resamples. It reports whether anything was hidden.
func checkSecrets(t *testing.T, game *engine.Game, s *engine.State, seat engine.Seat, secret engine.Secret) bool {
	t.Helper()
	other := twin(game, s, seat, secret, engine.NewRandom(uint64(seat), uint64(s.Moves())))
	if other == nil {
		return false
	}
	if got, want := other.View(seat), s.View(seat); !reflect.DeepEqual(got, want) {
		t.Fatalf("move %d: hidden cards change the view of seat %d from\n%+v\nto\n%+v", s.Moves(), seat, want, got)
	}
	if !reflect.DeepEqual(resample(t, other, seat, 2).View(engine.Referee), resample(t, s, seat, 2).View(engine.Referee)) {
		t.Fatalf("move %d: hidden cards change what seat %d resamples", s.Moves(), seat)
	}
	return true
}

func TestResampleLooksTheSameAndPlaysOn(t *testing.T) {
	eachSetup(t, false, func(t *testing.T, game *engine.Game) {
		playRandomly(t, game, 5, func(s *engine.State) {
			if sparse(s.Moves()) && s.Moves() < 400 && !skimmed(game, s.Moves()) {
				checkResample(t, s, engine.Seat(s.Moves()%game.Players()))
			}
		})
	})
}

func TestWhatASeatCannotKnowChangesNothing(t *testing.T) {
	eachSetup(t, false, func(t *testing.T, game *engine.Game) {
		compared := false
		playRandomly(t, game, 6, func(s *engine.State) {
			if n := s.Moves(); n&(n-1) == 0 && n < 200 && (*full || game.Players() <= 4 || n < 50) {
				compared = checkSecrets(t, game, s, engine.Seat(n%game.Players()), engine.Secret{6}) || compared
			}
		})
		if !compared && len(game.HiddenZones()) > 0 {
			t.Error("no two cards were ever found to be hidden")
		}
	})
}

func TestResampleHeartsAtEveryMove(t *testing.T) {
	game := gametest.Game(t, "hearts")
	compared := 0
	playRandomly(t, game, 8, func(s *engine.State) {
		for seat := range engine.Seat(4) {
			checkResample(t, s, seat)
			if checkSecrets(t, game, s, seat, engine.Secret{8}) {
				compared++
			}
		}
	})
	if compared < 150 {
		t.Errorf("hidden cards could be changed in only %d of 224 positions", compared)
	}
}

func TestResampleRemembersWhoDidNotFollowSuit(t *testing.T) {
	game, voids := gametest.Game(t, "hearts"), 0
	for seed := range uint64(5) {
		void, led := map[engine.Seat][]string{}, ""
		playRandomly(t, game, seed, func(s *engine.State) {
			if s.Moves() <= 4 {
				return
			}
			step := s.Step(engine.Spectator, s.Moves())
			if suit := step.Cards[0].Suit; s.Moves()%4 == 1 {
				led = suit
			} else if suit != led {
				void[step.Seat], voids = append(void[step.Seat], led), voids+1
			}
			for _, zone := range resample(t, s, 0, seed).View(engine.Referee).Zones {
				if zone.Hand && slices.ContainsFunc(zone.Cards, func(c engine.CardView) bool { return slices.Contains(void[zone.Owner], c.Suit) }) {
					t.Errorf("seed %d, move %d: seat %d has no %v, but is given %v", seed, s.Moves(), zone.Owner, void[zone.Owner], zone.Cards)
				}
			}
		})
	}
	if voids == 0 {
		t.Error("everyone always followed suit")
	}
}

func TestResampleDealsHiddenCardsEvenly(t *testing.T) {
	game := gametest.Game(t, "hearts")
	s, held := engine.Start(game, engine.Secret{}), map[string][4]int{}
	const samples = 900
	for seed := range uint64(samples) {
		for _, zone := range resample(t, s, 0, seed).View(engine.Referee).Zones {
			for _, card := range zone.Cards {
				counts := held[card.String()]
				counts[zone.Owner]++
				held[card.String()] = counts
			}
		}
	}
	for card, counts := range held {
		// Five standard deviations from a third.
		if counts[0] != samples && (counts[0] != 0 || slices.Min(counts[1:]) < 230 || slices.Max(counts[1:]) > 370) {
			t.Errorf("%s went to the seats %v times", card, counts)
		}
	}
}
