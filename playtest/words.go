package playtest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/baize-games/baize/bot"
)

func commas(n int) string { return humanize.Comma(int64(n)) }

func plural(n int, noun string) string { return commas(n) + " " + english.PluralWord(n, noun, "") }

func percent(x float64) string { return fmt.Sprintf("%.1f%%", 100*x) }
func points(x float64) string  { return strings.Replace(fmt.Sprintf("%+.1f", 100*x), "-0.0", "+0.0", 1) }
func decimal(x float64) string { return fmt.Sprintf("%.1f", x) }
func quote(name string) string { return `"` + name + `"` }

// score has more decimals where it is small.
func score(x float64) string {
	if -1 < x && x < 1 {
		return fmt.Sprintf("%.3f", x)
	}
	return fmt.Sprintf("%.2f", x)
}

func trimStop(sentence string) string { return strings.TrimRight(sentence, ".?!") }

func clip(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return text
}

// list joins the first few of some items.
func list(items []string) string {
	const most = 12
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
	}
	return strings.Join(items, ", ")
}

func (i Interval) words(show func(float64) string) string { return show(i.Low) + " to " + show(i.High) }

func (r *Report) name() string { return cmp.Or(r.Label, r.Game) }

// evenBots reports whether every seat has the same bot.
func (r *Report) evenBots() bool {
	return !slices.ContainsFunc(r.Seats, func(seat Seat) bool { return seat.Bot != r.Seats[0].Bot })
}

// play says whom a finding holds for, since better players may fare otherwise.
func (r *Report) play() string {
	if r.evenBots() && r.Seats[0].Bot == bot.Random.String() {
		return "in random play"
	}
	return "with these bots"
}

func (s *Skill) words() string {
	return fmt.Sprintf("a search bot wins %s of its games, and a random player %s", percent(s.WinRate.Value), percent(s.RandomWinRate.Value))
}

// sample names the games that were watched.
func (r *Report) sample() string {
	if r.Watched < r.Games {
		return "a sample of " + plural(r.Watched, "game")
	}
	return plural(r.Watched, "game")
}

// setting says what was played, and by whom.
func (r *Report) setting() string {
	var bots []string
	for _, seat := range r.Seats {
		bots = append(bots, seat.Bot)
	}
	if r.evenBots() {
		bots = bots[:1]
	}
	parts := []string{plural(r.Games, "game"), plural(len(r.Seats), "player"), strings.Join(bots, ",") + " bots"}
	for _, name := range slices.Sorted(maps.Keys(r.Options)) {
		parts = append(parts, name+"="+r.Options[name])
	}
	return strings.Join(append(parts, fmt.Sprint("seed ", r.Seed)), ", ")
}
