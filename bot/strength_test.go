package bot_test

import (
	"flag"
	"math"
	"testing"

	"github.com/baize-games/baize/bot"
	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/games"
	"github.com/baize-games/baize/internal/gametest"
	"github.com/baize-games/baize/rules"
)

var full = flag.Bool("full", false, "measure strength at 1,000 iterations over many matches, which takes about 20 minutes")

// A sample gives the mean of some numbers, and its standard error.
type sample struct{ n, sum, squares float64 }

func (s *sample) add(x float64) { s.n, s.sum, s.squares = s.n+1, s.sum+x, s.squares+x*x }
func (s *sample) mean() float64 { return s.sum / s.n }
func (s *sample) error() float64 {
	return math.Sqrt((s.squares/s.n - s.mean()*s.mean()) / (s.n - 1))
}

func won(outcome engine.Outcome, seat engine.Seat) float64 {
	if outcome.Winners.Has(seat) && !outcome.Tied {
		return 1
	}
	return 0
}

func size(quick, measured int) int {
	if *full {
		return measured
	}
	return quick
}

func TestStrengthAtHearts(t *testing.T) {
	t.Parallel()
	game := gametest.Game(t, "hearts")
	var points sample
	for n := range size(60, 1000) {
		random, seat := engine.NewRandom(1, uint64(n)), engine.Seat(n%4)
		points.add(float64(playOn(t, engine.Rehearse(game, random), seat, bot.New(seat, 1000), random).Scores[seat]))
	}
	if t.Logf("%.2f ± %.2f points in %.0f matches", points.mean(), 1.96*points.error(), points.n); points.mean() >= 3.5 {
		t.Error("the aim is under 3.5")
	}
}

// The bot is made to bid 3 whatever its hand, or it would choose when to be the landlord.
func TestStrengthAsLandlord(t *testing.T) {
	t.Parallel()
	game := gametest.Game(t, "dou-dizhu")
	var wins sample
	for n := range size(15, 1000) {
		random := engine.NewRandom(2, uint64(n))
		s := engine.Rehearse(game, random)
		seat := s.Awaited().First()
		if err := s.Apply(engine.Move{Seat: seat, Action: "bid", Values: map[string]int64{"amount": 3}}); err != nil {
			t.Fatal(err)
		}
		wins.add(won(playOn(t, s, seat, bot.New(seat, 1000), random), seat))
	}
	if t.Logf("wins %.3f ± %.3f of %.0f matches", wins.mean(), 1.96*wins.error(), wins.n); wins.mean() < 0.8 {
		t.Error("the aim is at least 0.8")
	}
}

// Each match of the bot's is paired with one in which it plays at random, after the
// same shuffles and rolls. A full run seats four where the game allows, and a quick one the fewest.
func TestStrengthAgainstRandomPlay(t *testing.T) {
	for _, name := range games.Names() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			players := size(0, 4)
			if name == "go-fish" { // which for two is nearly all luck
				players = 4
			}
			design := gametest.Design(t, name)
			game := gametest.Compile(t, design, rules.Setup{Players: min(max(players, design.Players.Min), design.Players.Max)})
			var wins, randomWins, gain sample
			// It plays on until the gap is so many standard errors.
			doubt := float64(size(3, 4))
			for n := 0; n < size(10, 100) || n < 2000 && gain.mean() < doubt*gain.error(); n++ {
				seat, secret := engine.Seat(n%game.Players()), engine.Secret{byte(n), byte(n >> 8)}
				play := func(player *bot.Bot) float64 {
					return won(playOn(t, engine.Start(game, secret), seat, player, engine.NewRandom(3, uint64(n))), seat)
				}
				searched, drawn := play(bot.New(seat, bot.Strength(size(int(bot.Easy), 1000)))), play(nil)
				wins.add(searched)
				randomWins.add(drawn)
				gain.add(searched - drawn)
			}
			t.Logf("of %d players, wins %.2f against %.2f at random, a gain of %.2f ± %.2f in %.0f matches",
				game.Players(), wins.mean(), randomWins.mean(), gain.mean(), 1.96*gain.error(), gain.n)
			if gain.mean() <= 0 || gain.mean() < doubt*gain.error() {
				t.Error("that is not clearly better")
			}
		})
	}
}

// BenchmarkSearch has one seat search at 1,000 iterations. Its time takes in everything:
// watching, finding worlds, and the other seats' random moves.
func BenchmarkSearch(b *testing.B) {
	for _, name := range games.Names() {
		b.Run(name, func(b *testing.B) {
			game, iterations, n := gametest.Game(b, name), 0, 0
			for b.Loop() {
				random, seat := engine.NewRandom(4, uint64(n)), engine.Seat(n%game.Players())
				player := bot.New(seat, 1000)
				playOn(b, engine.Rehearse(game, random), seat, player, random)
				iterations, n = iterations+player.Iterations(), n+1
			}
			b.ReportMetric(float64(iterations)/b.Elapsed().Seconds(), "iterations/s")
		})
	}
}
