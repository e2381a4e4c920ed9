package games_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/games"
	"github.com/baize-games/baize/internal/gametest"
	"github.com/baize-games/baize/playtest"
	"github.com/baize-games/baize/rules"
)

// eachSetup runs a test on every game at every number of players and, if asked,
// with every value of every option.
func eachSetup(t *testing.T, withOptions bool, test func(*testing.T, *engine.Game)) {
	for _, name := range games.Names() {
		design := gametest.Design(t, name)
		run := func(label string, setup rules.Setup) *engine.Game {
			game := gametest.Compile(t, design, setup)
			t.Run(name+"/"+label, func(t *testing.T) {
				t.Parallel()
				test(t, game)
			})
			return game
		}
		var game *engine.Game
		for players := design.Players.Min; players <= design.Players.Max; players++ {
			game = run(fmt.Sprint(players), rules.Setup{Players: players})
		}
		for _, option := range game.Options() {
			for _, value := range option.Values {
				if withOptions && value != option.Default {
					run(option.Name+"="+value, rules.Setup{Players: game.Players(), Options: map[string]string{option.Name: value}})
				}
			}
		}
	}
}

// playRandomly plays a live match, and shows each state to visit before its move.
func playRandomly(t *testing.T, game *engine.Game, seed uint64, visit func(*engine.State)) *engine.State {
	t.Helper()
	s, random := engine.Start(game, engine.Secret{byte(seed)}), engine.NewRandom(seed, 0)
	for s.Awaited() != 0 && !t.Failed() {
		visit(s)
		seats := slices.Collect(s.Awaited().All())
		choice, fault := s.Choose(seats[random.Below(len(seats))], random)
		if fault != nil {
			t.Fatalf("move %d: %v", s.Moves(), fault)
		}
		if err := s.Apply(s.Move(choice)); err != nil {
			t.Fatalf("move %d: a bot's move is refused: %v", s.Moves(), err)
		}
	}
	if s.Fault() != nil {
		t.Fatalf("move %d: %v", s.Moves(), s.Fault())
	}
	return s
}

// sparse reports whether a move is one of ever fewer that a long match is looked at on.
func sparse(move int) bool { return move%(1+move*move/300) == 0 }

func TestRandomPlayEndsWithoutAFault(t *testing.T) {
	eachSetup(t, true, func(t *testing.T, game *engine.Game) {
		if report := playtest.Count(t.Context(), game, playtest.Plan{Games: 100, Seed: 7}); report.Faults > 0 || report.Moves == 0 {
			t.Errorf("%d moves, %d faults: %s", report.Moves, report.Faults, report.Fault)
		}
	})
}

func TestCardsAreConserved(t *testing.T) {
	eachSetup(t, true, func(t *testing.T, game *engine.Game) {
		var want []string
		for _, face := range game.Faces() {
			want = append(want, fmt.Sprint(face.Properties))
		}
		slices.Sort(want)
		check := func(s *engine.State) {
			var got []string
			for _, zone := range s.View(engine.Referee).Zones {
				if zone.Count != len(zone.Cards) {
					t.Errorf("move %d: %s counts %d cards and holds %d", s.Moves(), zone.Name, zone.Count, len(zone.Cards))
				}
				for _, card := range zone.Cards {
					got = append(got, fmt.Sprint(card.Properties))
				}
			}
			if slices.Sort(got); !slices.Equal(got, want) {
				t.Errorf("move %d: the zones hold %v", s.Moves(), got)
			}
		}
		check(playRandomly(t, game, 1, func(s *engine.State) {
			if s.Moves() < 100 || s.Moves()%20 == 0 {
				check(s)
			}
		}))
	})
}

func TestListedMovesAreAcceptedAndOthersRefused(t *testing.T) {
	eachSetup(t, true, func(t *testing.T, game *engine.Game) {
		random, refused := engine.NewRandom(2, 1), 0
		playRandomly(t, game, 2, func(s *engine.State) {
			if !sparse(s.Moves()) {
				return
			}
			// The listing merges moves that the rules cannot tell apart, so an accepted
			// move that is not listed must at least have a listed move's numbers.
			seat, listed := s.Awaited().First(), map[string]bool{}
			var moves []engine.Move
			if !s.Legal(seat, func(choice *engine.Choice) bool { moves = append(moves, s.Move(choice)); return true }) {
				t.Errorf("move %d: the list of moves is cut short", s.Moves())
			}
			for _, move := range moves {
				listed[outline(game, move)] = true
				if err := s.Fork(random).Apply(move); err != nil {
					t.Fatalf("move %d: %+v is listed but refused: %v", s.Moves(), move, err)
				}
			}
			before := s.View(engine.Referee)
			for range 20 {
				move := disturb(game, s, moves[random.Below(len(moves))], random)
				if _, ok := errors.AsType[*engine.Refusal](s.Fork(random).Apply(move)); ok {
					refused++
					if s.Apply(move) == nil {
						t.Fatalf("move %d: %+v is refused by a fork alone", s.Moves(), move)
					}
				} else if move.Seat == seat && !listed[outline(game, move)] {
					t.Fatalf("move %d: %+v is accepted but not listed", s.Moves(), move)
				}
			}
			if !reflect.DeepEqual(before, s.View(engine.Referee)) {
				t.Errorf("move %d: a refused move changed the state", s.Moves())
			}
		})
		if refused == 0 {
			t.Error("no move was ever refused")
		}
	})
}

// outline is what every game tells apart in a move: all but suits and copies.
func outline(game *engine.Game, move engine.Move) string {
	var cards []string
	for _, card := range move.Cards {
		cards = append(cards, game.Faces()[card].Rank+game.Faces()[card].Title)
	}
	slices.Sort(cards)
	return fmt.Sprint(move.Action, cards, move.Values)
}

// disturb changes one thing in a legal move.
func disturb(game *engine.Game, s *engine.State, move engine.Move, random *engine.Random) engine.Move {
	var near []engine.Card
	for _, zone := range s.View(move.Seat).Zones {
		for _, shown := range zone.Cards {
			if card, _ := s.Card(move.Seat, shown.ID); zone.Owner == move.Seat {
				near = append(near, card)
			}
		}
	}
	near = append(near, engine.Card(random.Below(len(game.Faces())+1)))
	card := near[random.Below(len(near))]
	move.Cards, move.Combo = slices.Clone(move.Cards), engine.Reading{}
	values := map[string]int64{}
	maps.Copy(values, move.Values)
	move.Values = values
	switch way := random.Below(6); {
	case way == 0:
		move.Seat = engine.Seat(random.Below(game.Players()))
	case way == 1:
		move.Cards = append(move.Cards, card)
	case way == 2 && len(move.Cards) > 0:
		move.Cards = move.Cards[1:]
	case way <= 4 && len(move.Cards) > 0:
		move.Cards[random.Below(len(move.Cards))] = card
	case len(values) > 0:
		by := int64(random.Below(9) - 4)
		for name := range values {
			values[name] += by
		}
	default:
		move.Action = []string{"pass", "play", "draw", "check", "call", "knock", "split", "double"}[random.Below(8)]
	}
	return move
}

func TestALogReplaysToTheSameState(t *testing.T) {
	eachSetup(t, true, func(t *testing.T, game *engine.Game) {
		views := map[int]engine.View{}
		s := playRandomly(t, game, 3, func(s *engine.State) {
			if sparse(s.Moves()) {
				views[s.Moves()] = s.View(engine.Referee)
			}
		})
		views[s.Moves()] = s.View(engine.Referee)
		stored, _ := json.Marshal(s.Log())
		var log []engine.Entry
		if err := json.Unmarshal(stored, &log); err != nil {
			t.Fatal(err)
		}
		again, err := engine.Replay(game, engine.Secret{3}, log, func(again *engine.State) {
			if want, kept := views[again.Moves()]; kept && !reflect.DeepEqual(again.View(engine.Referee), want) {
				t.Errorf("the replay differs after move %d", again.Moves())
			}
		})
		if err != nil || again.Moves() != s.Moves() {
			t.Fatalf("the replay fails: %v", err)
		}
	})
}

func TestPlayingAllocatesNothing(t *testing.T) {
	for _, name := range games.Names() {
		game, random := gametest.Game(t, name), engine.NewRandom(0, 0)
		for kind, s := range map[string]*engine.State{"a playout": engine.Playout(game, random), "a recorded match": engine.Rehearse(game, random)} {
			match := func() {
				random.Seed(4, 0)
				for s.Restart(); s.Awaited() != 0; {
					choice, _ := s.Choose(s.Awaited().First(), random)
					s.Play(choice)
				}
			}
			if allocations := testing.AllocsPerRun(3, match); allocations > 0 {
				t.Errorf("%s: %s allocates %v times", name, kind, allocations)
			}
		}
	}
}
