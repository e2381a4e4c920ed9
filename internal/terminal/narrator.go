package terminal

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/baize-games/baize/engine"
)

// A Narrator tells a match that has been played.
type Narrator struct {
	*console
	*words
	game *engine.Game
}

// NewNarrator returns one who knows what a viewer does. The names are the players', by seat; any without one
// goes by their seat.
func NewNarrator(out io.Writer, game *engine.Game, viewer engine.Seat, names []string, language string) *Narrator {
	n := &Narrator{&console{out: Safe(out)}, newWords(Match{Game: game, Seat: viewer, Language: language}), game}
	for _, name := range names {
		n.names = append(n.names, oneLine(name))
	}
	return n
}

// Open names the game, its options and its players.
func (n *Narrator) Open(gameName string) {
	n.print(n.word(gameName))
	for _, option := range n.game.Options() {
		n.print(n.pair(n.word(option.Label), n.setting(option.Chosen)))
	}
	if len(n.names) > 0 {
		n.print(n.phrase("Players: %s", strings.Join(n.names, ", ")))
	}
	n.print("")
}

// Moves tells the set-up and every move, each under its number.
func (n *Narrator) Moves(state *engine.State) {
	for step := range state.Moves() + 1 {
		n.move(state, step)
	}
}

func (n *Narrator) move(state *engine.State, step int) {
	told := state.Step(n.me, step)
	if told.Seat == engine.Table {
		n.Say(step, n.phrase("Set-up"))
	} else {
		n.Say(step, n.pair(n.player(told.Seat), n.deed(told)))
	}
	if rolls := state.Entry(step).Rolls; len(rolls) > 0 && n.me == engine.Referee { // they may be secret
		n.print("  " + n.phrase("Dice: %s", strings.Trim(fmt.Sprint(rolls), "[]")))
	}
	n.print(n.sequel(told, state.View(n.me))...)
}

// Say tells an event that is in words already.
func (n *Narrator) Say(number int, words string) {
	n.print(fmt.Sprintf("%d. %s", number, oneLine(words)))
}

// Round heads the events of a round.
func (n *Narrator) Round(number int) { n.print("", n.phrase("Round %d", number)) }

// Close says how a match stands, and that its log has been verified. A match that was broken
// off has a reason. The state is nil if the match never started.
func (n *Narrator) Close(state *engine.State, brokenOff string) {
	var outcome engine.Outcome
	over := false
	if state != nil {
		outcome, over = state.Outcome()
	}
	var winners []string
	for seat := range outcome.Winners.All() {
		winners = append(winners, n.player(seat))
	}
	switch n.print(""); {
	case !over:
		n.print(cmp.Or(oneLine(brokenOff), n.phrase("The match has not ended.")))
	case outcome.Fault != nil:
		n.print(n.phrase("The rules have a fault: %s", outcome.Fault.Message))
	case winners == nil && n.game.Players() == 1:
		n.print(n.soloVerdict(&outcome))
	case winners == nil:
		n.print(n.phrase("Nobody won."))
	default:
		n.print(n.phrase("Won by %s.", strings.Join(winners, ", ")))
	}
	if slices.Max(outcome.Places[:]) > 0 {
		n.grid(n.ranking(&outcome, n.game.Players()))
	}
	n.print(n.phrase("The log holds: every step follows from the rules."))
}

// Speaks reports whether this package has its own phrases in a language. With none named, it speaks English.
func Speaks(language string) bool {
	return language == "" || language == "en" || glossaries[language] != nil
}
