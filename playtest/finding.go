package playtest

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/baize-games/baize/engine"
)

// A Finding is something that stands out, in a plain sentence.
type Finding struct {
	// Kind is fault, endless, stall, seat, team, draws, forced, skill, card or unreached, or
	// else difference in a comparison.
	Kind string `json:"kind"`
	Text string `json:"text"`
	// Contrast has the figures of a seat, team or difference, for a page that words them
	// itself. Those of the other kinds are in the report.
	Contrast *Contrast `json:"contrast,omitempty"`
}

// A Contrast is a value that surely differs from what it is held against: an even share,
// or the same value in the first of some compared reports.
type Contrast struct {
	// Measure is seat or team for the win rate of the one in Side, or else draws, length or skill.
	Measure string  `json:"measure" enum:"seat,team,draws,length,skill"`
	Side    int     `json:"side"`
	Report  int     `json:"report"` // that has the value, among those compared
	Value   float64 `json:"value"`
	Against float64 `json:"against"`
}

// A finding must be beyond chance, and also large enough to matter.
const (
	largeEdge    = 0.04 // of a fair side's win rate
	manyDraws    = 0.5
	mostlyForced = 0.9
	smallGap     = 0.06
	// fairGames is how many matches must show no advantage before that is worth a sentence.
	fairGames = 1000
	// coveredGames is how many matches must miss a line before that is worth a sentence.
	coveredGames = 100
	maxNamed     = 4 // cards or lines
)

type findings []Finding

func (f *findings) add(kind, format string, args ...any) {
	*f = append(*f, Finding{Kind: kind, Text: fmt.Sprintf(format, args...)})
}

// contrast gives the latest finding its figures.
func (f findings) contrast(c Contrast) { f[len(f)-1].Contrast = &c }

func (r *run) findings(report *Report) []Finding {
	f := findings{}
	for _, failure := range report.Failures {
		if failure.Endless {
			f.add("endless", "%s did not end: %s.", plural(failure.Matches, "game"), trimStop(failure.Error()))
		} else {
			f.add("fault", "%s met a fault: %s.", plural(failure.Matches, "game"), trimStop(failure.Error()))
		}
	}
	if report.Stalled > 0 {
		f.add("stall", "Search bots drew out %s past %s, ten times the longest random game or more; random play finished them.",
			plural(report.Stalled, "game"), plural(r.patience, "move"))
	}
	// Matches that fault are left out of the figures, which could make a fair game look unfair.
	if report.Faults > 0 {
		return f
	}
	if report.evenBots() {
		f.sides(r.game, r.tally, report.play())
	}
	if len(report.Seats) > 1 && report.DrawRate.atLeast(1) > manyDraws {
		f.add("draws", "Most games have no single winner %s: %s are drawn or tied.", report.play(), percent(report.DrawRate.Value))
	}
	if turns := report.Turns; turns != nil && turns.Games >= leastTimes && turns.Forced.atLeast(1) > mostlyForced {
		f.add("forced", "Players seldom have a choice: %s of turns have only one legal move.", percent(turns.Forced.Value))
	}
	if s := report.Skill; s != nil && s.Games >= fewestGames && s.Gap.High < smallGap && s.Gap.Low <= 0 && s.ScoreGap.Low <= 0 && s.ScoreGap.High >= 0 {
		f.add("skill", "Thinking ahead hardly helps: %s.", s.words())
	}
	f.cards(report.Cards)
	if report.Watched >= coveredGames {
		f.lines(report.Unreached, report.sample())
	}
	return f
}

func (r *Report) found(kind string) bool {
	return slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Kind == kind })
}

// summary says whether the game ends, is fair and rewards skill, unless a finding does.
func (r *Report) summary() string {
	if r.Games == 0 || len(r.Failures) > 0 {
		return ""
	}
	text := "Every game ended, without a fault."
	side := "seat"
	if r.Teams != nil {
		side = "team"
	}
	if len(r.Seats) > 1 && r.Games >= fairGames && r.evenBots() && !r.found(side) {
		text += fmt.Sprintf(" No %s has a clear advantage.", side)
	}
	switch s := r.Skill; {
	case s == nil || s.Games == 0 || r.found("skill"):
	case s.Gap.Low > 0:
		text += " Skill pays: " + s.words() + "."
	default:
		text += fmt.Sprintf(" In %s, a search bot did not clearly win more than a random player.", plural(s.Games, "game"))
	}
	return text
}

// sides names the seat or team that does best, and the one that does worst, if surely so.
func (f *findings) sides(g *engine.Game, t *tally, play string) {
	kind, name, count := "seat", "Seat", g.Players()
	if g.Teams() > 0 {
		kind, name, count = "team", "Team", g.Teams()
	}
	if count < 2 || t.finished() == 0 {
		return
	}
	// In a fair game all edges vary alike, so their spread is taken from all of them.
	edges, squares := make([]float64, count), 0.0
	for side := range edges {
		edge := t.edge(g.Side(engine.Seat(side)))
		edges[side], squares = edge.mean, squares+edge.squares/float64(edge.count)+edge.mean*edge.mean
	}
	fair, _ := t.averageSeat()
	bar := largeEdge*fair.Value + deviations(falseAlarm/float64(count))*math.Sqrt(squares/float64(count)/float64(t.finished()))
	say := func(edge float64, what string) {
		f.add(kind, "%s %d has %s %s: it wins %s of games, where an even share is %s.",
			name, slices.Index(edges, edge), what, play, percent(fair.Value+edge), percent(fair.Value))
		f.contrast(Contrast{Measure: kind, Side: slices.Index(edges, edge), Value: fair.Value + edge, Against: fair.Value})
	}
	best, worst := slices.Max(edges), slices.Min(edges)
	if best > bar {
		say(best, "an advantage")
	}
	// Every other side pays a share of an advantage, which is no finding of its own.
	if -worst-max(best, 0)/float64(count-1) > bar || best <= bar && -worst > bar {
		say(worst, "a disadvantage")
	}
}

func (f *findings) cards(cards []Card) {
	type standout struct {
		name, how string
		value     float64
	}
	var found []standout
	for _, card := range cards {
		if e := card.Dealt; e != nil && e.StandsOut {
			found = append(found, standout{card.Name, "being dealt", e.Value})
		} else if e := card.Picked; e != nil && e.StandsOut {
			found = append(found, standout{card.Name, "choosing", e.Value})
		}
	}
	slices.SortStableFunc(found, func(x, y standout) int { return cmp.Compare(math.Abs(y.value), math.Abs(x.value)) })
	for _, s := range found[:min(len(found), maxNamed)] {
		verdict, verb := "is far stronger than most cards", "raises"
		if s.value < 0 {
			verdict, verb = "is far worse to have than most cards", "lowers"
		}
		if s.how == "choosing" {
			verdict = "matters far more than most cards"
		}
		f.add("card", "%s %s: %s it %s the chance of winning by %.0f points.", quote(s.name), verdict, s.how, verb, 100*math.Abs(s.value))
	}
	if len(found) > maxNamed {
		var names []string
		for _, s := range found[maxNamed:] {
			names = append(names, quote(s.name))
		}
		f.add("card", "Standing out too: %s.", list(names))
	}
}

func (f *findings) lines(lines []Line, sample string) {
	for _, line := range lines[:min(len(lines), maxNamed)] {
		end := "."
		if line.Source != "" {
			end = ": " + line.Source
		}
		f.add("unreached", "The rule at %s was never reached in %s%s", line.Place(), sample, end)
	}
	if len(lines) > maxNamed {
		var places []string
		for _, line := range lines[maxNamed:] {
			places = append(places, line.Place())
		}
		f.add("unreached", "Never reached either: %s.", list(places))
	}
}

// Place names a line, or a flow and node.
func (l Line) Place() string {
	if l.At.Node == "" && l.At.Line > 0 {
		return fmt.Sprint("line ", l.At.Line)
	}
	return l.At.String()
}

// Differences says how each later report surely differs from the first, by their labels.
func Differences(reports []Report) []Finding {
	const largeRate, largeLength = 0.01, 0.02
	f := findings{}
	for i := 1; i < len(reports); i++ {
		x, y := &reports[0], &reports[i]
		if x.Games-x.Faults < leastTimes || y.Games-y.Faults < leastTimes {
			continue
		}
		tests := (len(reports) - 1) * (len(x.Seats) + 3)
		say := func(measure string, side int, what string, from, to Estimate, large float64, show func(float64) string) {
			if to.minus(from).atLeast(tests) > large {
				f.add("difference", "%s %s with %s, against %s with %s.", what, show(to.Value), y.name(), show(from.Value), x.name())
				f.contrast(Contrast{measure, side, i, to.Value, from.Value})
			}
		}
		if len(x.Seats) == len(y.Seats) && len(x.Teams) == len(y.Teams) {
			for n := range x.Teams {
				say("team", n, fmt.Sprintf("Team %d wins", n), x.Teams[n].wins(), y.Teams[n].wins(), largeRate, percent)
			}
			for n := 0; n < len(x.Seats) && x.Teams == nil; n++ {
				say("seat", n, fmt.Sprintf("Seat %d wins", n), x.Seats[n].wins(), y.Seats[n].wins(), largeRate, percent)
			}
		}
		say("draws", 0, "Draws and ties are", x.DrawRate, y.DrawRate, largeRate, percent)
		say("length", 0, "A game takes", x.Length.Mean, y.Length.Mean, largeLength*x.Length.Mean.Value, func(n float64) string { return decimal(n) + " moves" })
		if x.Skill != nil && y.Skill != nil && x.Skill.Games > 0 && y.Skill.Games > 0 && x.Skill.Bot == y.Skill.Bot {
			say("skill", 0, "Search gains", x.Skill.Gap, y.Skill.Gap, largeRate, func(n float64) string { return points(n) + " points" })
		}
	}
	return f
}
