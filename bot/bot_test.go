package bot_test

import (
	"context"
	"fmt"
	"log"
	"reflect"
	"slices"
	"testing"

	"github.com/baize-games/baize/bot"
	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/games"
	"github.com/baize-games/baize/internal/gametest"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/load"
)

func think(t testing.TB, b *bot.Bot, s *engine.State, random *engine.Random) engine.Move {
	t.Helper()
	b.Watch(s)
	move, err := b.Think(t.Context(), random)
	if err != nil {
		t.Fatalf("move %d: %v", s.Moves(), err)
	}
	return move
}

// playOn finishes a match in which a bot has one seat, and the others play at random.
// Each move of the bot's must be accepted. With no bot, all play at random.
func playOn(t testing.TB, s *engine.State, seat engine.Seat, b *bot.Bot, random *engine.Random) engine.Outcome {
	t.Helper()
	for s.Awaited() != 0 {
		mover := s.Next(random)
		choice, _ := s.Choose(mover, random)
		if mover == seat && b != nil {
			var err error
			if choice, err = s.Adopt(think(t, b, s, random)); err != nil {
				t.Fatalf("move %d: %v", s.Moves(), err)
			}
		}
		s.Play(choice)
	}
	outcome, _ := s.Outcome()
	return outcome
}

func Example() {
	source, _ := games.Source("tic-tac-toe")
	design, _ := load.Design(source, load.About{})
	game, err := load.Game(design, rules.Setup{Players: 2})
	if err != nil {
		log.Fatal(err)
	}
	random := engine.NewRandom(1, 0)
	match := engine.Rehearse(game, random)
	bots := []*bot.Bot{bot.New(0, bot.Hard), bot.New(1, bot.Hard)}
	for match.Awaited() != 0 {
		choice, fault := bots[match.Next(random)].Choose(context.Background(), match, random)
		if fault != nil {
			log.Fatal(fault)
		}
		match.Play(choice)
	}
	outcome, _ := match.Outcome()
	fmt.Println(match.Moves(), "moves,", outcome.Winners.Len(), "winners")
	// Output: 9 moves, 0 winners
}

func TestParse(t *testing.T) {
	for text, want := range map[string]bot.Strength{"random": 0, "easy": bot.Easy, "search": 1000, "search:25": 25, bot.Hard.String(): bot.Hard} {
		if got, err := bot.Parse(text); got != want || err != nil {
			t.Errorf("%s: got %d, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "clever", "search:", "search:0", "search:-3", "search:1000001", "12"} {
		if _, err := bot.Parse(text); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}

func TestItFindsTheBestMove(t *testing.T) {
	for name, c := range map[string]struct{ rules, want string }{
		"for its team, at its own cost": {`game("G", players = 4, teams = 2)
player(score = 0)
def main():
    if ask(players[0], "Go", action("keep"), action("give")).action == "keep":
        players[0].score = 1
        win(teams[1])
    else:
        players[2].score = 1
        win(teams[0])`, "give map[]"},
		"with the lowest score": {`game("G", players = 2, lowest_score_wins = True)
player(score = 0)
def main():
    players[0].score = abs(ask(players[0], "Go", action("go", n = number(0, 12))).n - 7) + roll(20)
    players[1].score = roll(20)`, "go map[n:7]"},
		"at the end of a huge range": {`game("G", players = 1)
player(score = 0)
def main():
    players[0].score = ask(players[0], "Go", action("stop"), action("go", n = number(-5, 1000000000000))).n`, "go map[n:1000000000000]"},
		"hidden among very many": {`game("G", players = 1)
deck = zone(cards(rank = range(40)), seen_by = EVERYONE)
def main():
    if ask(players[0], "Go", action("take", cards = pick(deck, 0, 40)), action("stop")).action == "stop":
        win(players[0])`, "stop map[]"},
		"by the odds of dice": {`game("G", players = 1)
def main():
    if ask(players[0], "Go", action("call", n = one_of(2, 4, 7, 11))).n == roll(6) + roll(6):
        win(players[0])`, "call map[n:7]"},
		"against a rival who will answer well": {`game("G", players = 2)
player(score = 0)
def main():
    if ask(players[0], "Go", action("safe"), action("risk")).action == "safe":
        players[0].score = 1
    elif ask(players[1], "Go", action("go", n = number(0, 5))).n == 3:
        players[1].score = 5
    else:
        players[0].score = 5`, "safe map[]"},
		"against one who cannot see a sealed answer": {`game("G", players = 2)
player(score = 0, n = variable(0, seen_by = OWNER))
def main():
    for p in together(players):
        answer = ask(p, "Go", action("go", n = number(0, 1 + 4 * int(p))))
        p.n = answer.n
    players[0].score = 1 if players[0].n == 0 else -5 if players[1].n == 3 else 5`, "go map[n:1]"},
	} {
		game := gametest.Game(t, c.rules)
		for seed := range uint64(5) {
			random := engine.NewRandom(seed, 0)
			move := think(t, bot.New(0, 4000), engine.Rehearse(game, random), random)
			if got := fmt.Sprint(move.Action, " ", move.Values); got != c.want {
				t.Errorf("%s, seed %d: got %s, want %s", name, seed, got, c.want)
			}
		}
	}
}

// A fuse is a context that ends after it has been looked at so often.
type fuse struct {
	context.Context
	looks int
}

func (f *fuse) Err() error {
	if f.looks--; f.looks < 0 {
		return context.Canceled
	}
	return nil
}

func TestABotThatIsCutShortMovesLegallyAndThinksOnLater(t *testing.T) {
	game := gametest.Game(t, "hearts")
	for looks := range 40 {
		random, b := engine.NewRandom(1, uint64(looks)), bot.New(0, 100)
		s := engine.Rehearse(game, random)
		for s.Moves() < 40 || s.Awaited().First() != 0 {
			seat := s.Next(random)
			choice, _ := s.Choose(seat, random)
			if seat == 0 {
				choice, _ = b.Choose(&fuse{t.Context(), looks * looks}, s, random)
			}
			if err := s.Apply(s.Move(choice)); err != nil {
				t.Fatal(err)
			}
		}
		playOn(t, s, 0, b, random)
	}
}

func TestABotStopsWithinAnIterationOfSlowRules(t *testing.T) {
	random, b := engine.NewRandom(1, 0), bot.New(0, bot.Hard)
	s := engine.Rehearse(gametest.Game(t, `game("Slow", players = 1)
player(score = 0)
def main():
    for _ in range(1000):
        n = ask(players[0], "Take", action("take", n = number(1, 9))).n
        for i in range(1000):
            players[0].score = (players[0].score + i * n) % 1009
`), random)
	choice, _ := b.Choose(&fuse{t.Context(), 3}, s, random)
	before := s.Work()
	s.Play(choice)
	if moves := b.Work() / (s.Work() - before); moves > 50 {
		t.Errorf("it played %d moves", moves)
	}
}

// lookAlike returns a match that shows a seat the same steps and view, but hides other
// things: two cards swapped throughout, another roll, or another move in place of one
// that the seat did not see. It is nil if none is found.
func lookAlike(s *engine.State, seat engine.Seat, random *engine.Random) *engine.State {
	game := s.Game()
	for range 100 {
		log := s.Log()
		switch n, cards := random.Below(len(log)), len(game.Faces()); {
		case cards > 0 && random.Below(2) == 0:
			x, y := engine.Card(random.Below(cards)), engine.Card(random.Below(cards))
			for _, entry := range log {
				lists := entry.Shuffles
				if entry.Move != nil {
					lists = append(lists, entry.Move.Cards)
				}
				for _, list := range lists {
					for i, card := range list {
						if card == x || card == y {
							list[i] = x + y - card
						}
					}
				}
			}
		case len(log[n].Rolls) > 0:
			log[n].Rolls[random.Below(len(log[n].Rolls))] = int64(1 + random.Below(6))
		case n > 0 && log[n].Move.Seat != seat:
			before, _ := engine.Replay(game, engine.Secret{}, log[:n], nil)
			choice, _ := before.Choose(log[n].Move.Seat, random)
			*log[n].Move = before.Move(choice)
		}
		other, err := engine.Replay(game, engine.Secret{}, log, nil)
		alike := err == nil && !reflect.DeepEqual(other.Log(), s.Log()) && reflect.DeepEqual(other.View(seat), s.View(seat))
		for n := 0; alike && n < len(log); n++ {
			alike = reflect.DeepEqual(other.Step(seat, n), s.Step(seat, n))
		}
		if alike {
			return other
		}
	}
	return nil
}

const secrets = `game("Secrets", players = 3)
player(die = variable(0, seen_by = OWNER), score = 0)
jackpot = variable(0, seen_by = NOBODY)
def main():
    jackpot = roll(6)
    for p in players:
        p.die = roll(6)
    for round in range(3):
        for p in together(players):
            answer = ask(p, "Guess", action("guess", n = number(1, 6)))
            p.die = answer.n if answer.n == (p + 1).die else p.die
    for p in players:
        p.score = int(p.die == jackpot) + int(p.die == (p + 1).die)
`

func TestBotsCannotCheat(t *testing.T) {
	for _, name := range append(games.Names(), secrets) {
		t.Run(fmt.Sprintf("%.14s", name), func(t *testing.T) {
			t.Parallel()
			game, compared := gametest.Game(t, name), 0
			for seed := range uint64(2) {
				random := engine.NewRandom(seed, 0)
				for s := engine.Rehearse(game, random); s.Awaited() != 0 && s.Moves() < 24; {
					seat := slices.Max(slices.Collect(s.Awaited().All())) // who may answer after others have
					if other := lookAlike(s, seat, random); other != nil {
						compared++
						got := think(t, bot.New(seat, 60), other, engine.NewRandom(seed, 1))
						if want := think(t, bot.New(seat, 60), s, engine.NewRandom(seed, 1)); !reflect.DeepEqual(got, want) {
							t.Fatalf("move %d: what is hidden turns %+v into %+v", s.Moves(), want, got)
						}
					}
					choice, _ := s.Choose(s.Next(random), random)
					s.Play(choice)
				}
			}
			if compared == 0 && name != "tic-tac-toe" && name != "library-walk" {
				t.Error("nothing was ever hidden")
			}
		})
	}
}
