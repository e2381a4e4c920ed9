package playtest

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"text/tabwriter"
)

const noDifference = "No difference in wins, draws or length is both beyond chance and large enough to matter."

var trailingSpaces = regexp.MustCompile(` +\n`)

// WriteText writes a report for the terminal, or several side by side.
func WriteText(w io.Writer, reports ...Report) error {
	var text bytes.Buffer
	table := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	if len(reports) == 1 {
		reports[0].writeFigures(table)
		if summary := reports[0].Summary; summary != "" {
			fmt.Fprintf(table, "\n%s\n", summary)
		}
		writeFindings(table, "What stands out", reports[0].Findings)
	} else {
		writeCompared(table, reports)
	}
	table.Flush()
	_, err := w.Write(trailingSpaces.ReplaceAll(text.Bytes(), []byte("\n")))
	return err
}

func (r *Report) writeHeading(w io.Writer) {
	if fmt.Fprintf(w, "%s: %s\n", r.name(), r.setting()); r.Stopped != "" {
		fmt.Fprintln(w, r.Stopped)
	}
}

func (r *Report) writeFigures(w io.Writer) {
	if r.writeHeading(w); r.Games == r.Faults {
		return
	}
	if fmt.Fprint(w, "\n\twins\t95% interval"); r.Scored {
		fmt.Fprint(w, "\tmean score\t95% interval\t90% of scores")
	}
	for n, seat := range r.Seats {
		if fmt.Fprintf(w, "\nseat %d\t%s\t%s", n, percent(seat.WinRate), seat.WinRateInterval.words(percent)); r.Scored {
			fmt.Fprintf(w, "\t%s\t%s\t%d to %d", score(seat.MeanScore), seat.MeanScoreInterval.words(score), seat.Scores.P5, seat.Scores.P95)
		}
	}
	for n, team := range r.Teams {
		fmt.Fprintf(w, "\nteam %d\t%s\t%s\t", n, percent(team.WinRate), team.WinRateInterval.words(percent))
	}
	fmt.Fprint(w, "\n\n")
	for _, f := range r.figures() {
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", f.Name, f.Value, f.Interval, f.Note)
	}
	writeCards(w, "Being dealt a card changes a seat's chance of winning:", ranked(r.Cards, dealt))
	writeCards(w, "Choosing a card, to play, keep or give away, changes a random player's chance of winning:", ranked(r.Cards, picked))
	// In a larger sample these are findings.
	if len(r.Unreached) > 0 && r.Watched < coveredGames {
		fmt.Fprintf(w, "\nNot reached in so few games: %s of the rules.\n", plural(len(r.Unreached), "part"))
	}
}

type rankedCard struct {
	name string
	*Effect
}

func dealt(c Card) *Effect  { return c.Dealt }
func picked(c Card) *Effect { return c.Picked }

// ranked returns the cards that have an effect of one kind, the best first.
func ranked(cards []Card, kind func(Card) *Effect) (list []rankedCard) {
	for _, card := range cards {
		if effect := kind(card); effect != nil {
			list = append(list, rankedCard{card.Name, effect})
		}
	}
	slices.SortStableFunc(list, func(x, y rankedCard) int { return cmp.Compare(y.Value, x.Value) })
	return list
}

// writeCards shows the best and worst of the cards whose effect is beyond chance.
func writeCards(w io.Writer, lead string, cards []rankedCard) {
	const shown = 3 // from each end
	tests := len(cards)
	cards = slices.DeleteFunc(cards, func(c rankedCard) bool { return c.atLeast(tests) == 0 })
	if len(cards) > 2*shown {
		cards = slices.Delete(cards, shown, len(cards)-shown)
	}
	if len(cards) > 0 {
		fmt.Fprintf(w, "\n%s\ncard\tpercentage points\t95%% interval\n", lead)
	}
	for _, card := range cards {
		fmt.Fprintf(w, "%s\t%s\t%s\n", clip(card.name, 40), points(card.Value), card.words(points))
	}
}

func writeFindings(w io.Writer, title string, findings []Finding) {
	if len(findings) > 0 {
		fmt.Fprintf(w, "\n%s:\n", title)
	}
	for _, finding := range findings {
		fmt.Fprintln(w, "-", finding.Text)
	}
}

func writeCompared(w io.Writer, reports []Report) {
	for i := range reports {
		reports[i].writeHeading(w)
	}
	fmt.Fprint(w, "\n(95% intervals)")
	for i := range reports {
		fmt.Fprint(w, "\t", reports[i].name())
	}
	for _, row := range compared(reports) {
		fmt.Fprint(w, "\n", row.Name)
		for _, cell := range row.Cells {
			if fmt.Fprint(w, "\t", cell.Value); cell.Interval != "" {
				fmt.Fprintf(w, " (%s)", cell.Interval)
			}
		}
	}
	fmt.Fprintln(w)
	differences := Differences(reports)
	if writeFindings(w, "What differs", differences); len(differences) == 0 {
		fmt.Fprintf(w, "\n%s\n", noDifference)
	}
	for i := range reports {
		writeFindings(w, "What stands out with "+reports[i].name(), reports[i].Findings)
	}
}
