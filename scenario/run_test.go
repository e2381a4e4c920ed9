package scenario_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/baize-games/baize/internal/gametest"
)

const hands = `"hands": [["Q clubs", "Q hearts"], ["2 clubs", "3 hearts"]], `

// Each case is a scenario with a gap. It passes with the right text there, and fails
// with the wrong one.
var keyCases = []struct{ scenario, right, wrong, message string }{
	{`"name": "x", "players": %s, "start": {"deck": 0}, "steps": []`, `4`, `2`, "at the start: the size of deck is 4, but should be 0"},
	{`"options": {"BONUS": %s}, "steps": [{"seat": 0, "action": "bid", "value": 1, "table": {"players[0].score": 11}}]`, `10`, `0`, "step 1: players[0].score is 1, but should be 11"},
	{`"options": {"LOUD": %s}, "start": {"loud": true}, "steps": []`, `true`, `"False"`, "loud is false, but should be true"},
	{hands + `"start": {"players[1].hand": %s}, "steps": []`, `["3", "2"]`, `["3", "4"]`, `players[1].hand is ["2 clubs" "3 hearts"], but should be ["3", "4"]`},
	{hands + `"start": {"players[0].hand": %s}, "steps": []`, `["Q", "Q clubs"]`, `["Q clubs", "Q clubs"]`, "players[0].hand is"},
	{hands + `"start": {"players[0].hand": %s}, "steps": []`, `[{"suit": "hearts"}, {"rank": "Q"}]`, `["Q"]`, "players[0].hand is"},
	{`"hands": [["Q"], [%s]], "steps": []`, `"Q clubs"`, `"Q club"`, `the game has no card "Q club"; did you mean "Q clubs"?`},
	{`"hands": [["Q clubs"], [%s]], "steps": []`, `"Q"`, `"clubs Q"`, "more often than the game does"},
	{`"hands": [["Q"], [%s]], "steps": []`, `"2"`, `"2", "3"`, "the hands differ in size"},
	{`"hands": [["Q"], ["2"]%s], "steps": []`, ``, `, ["3"]`, "there are 3 hands for 2 players"},
	{`"deck": [%s], "start": {"players[0].hand": ["Q hearts", "3 clubs"]}, "steps": []`, `"Q hearts"`, `"4 hearts"`, "players[0].hand is"},
	{`"deck": ["Q #%s"], "start": {"players[0].hand": ["Q hearts", "3 clubs"]}, "steps": []`, `2`, `3`, `the game has no card "Q #3"`},
	{hands + `"later": [{"hands": [["4", %s], ["2", "2"]]}], "steps": [{"seat": 0, "action": "redeal", "table": {"players[0].hand": ["4", "4"]}}]`, `"4"`, `"3"`, "step 1: players[0].hand is"},
	{`"dice": [%s], "steps": [{"seat": 0, "action": "roll"}, {"seat": 1, "action": "roll", "table": {"rolls": [5, 1]}}]`, `5`, `6`, "step 2: rolls is [6, 1], but should be [5, 1]"},
	{`"dice": [%s], "steps": [{"seat": 0, "action": "roll"}]`, `6`, `7`, "a die with 6 sides cannot show 7"},
	{`"start": {"trump": %s}, "steps": []`, `null`, `"clubs"`, `trump is null, but should be "clubs"`},
	{`"start": {"teams[1].%s": 2}, "steps": []`, `level`, `levl`, `there is no variable or zone teams[1].levl; did you mean "teams[1].level"?`},
	{`"start": {"deck": %s}, "steps": []`, `4`, `"four"`, "deck is a zone; give it a list of cards, or their number"},
	{`"steps": [{"seat": 0, "action": "bid", "value": 2}, {"seat": 1, "action": "stop"}], "results": %s`, `[2, 0]`, `[0, 2]`, "results is [2 0], but should be [0 2]"},
	{`"steps": [{"seat": 0, "action": "bid", "value": 2}, {"seat": 1, "action": "stop"}], "winners": %s`, `[0]`, `[]`, "winners is [0], but should be []"},
	{`"steps": [{"seat": 0, "action": %s}], "winners": []`, `"stop"`, `"roll"`, "the match should be over, but waits for seat 1"},
	{`"steps": [{"seat": 0, "action": "crash"}], "fault": %s`, `"sky"`, `"sea"`, "step 1: the rules fault: line 46, column 9: the sky fell"},
	{`"steps": [{"seat": 0, "action": %s}], "fault": "sky"`, `"crash"`, `"stop"`, `the rules do not fault with "sky"`},
	{`"steps": [{"seat": 0, "action": %s}]`, `"stop"`, `"crash"`, "the sky fell"},
	{`"steps": [{"seat": %s, "action": "roll", "why": "a note"}]`, `0`, `1`, "the move is refused (not_your_turn)"},
	{`"steps": [{"seat": %s, "action": "roll"}]`, `0`, `2`, "there is no seat 2"},
	{`"steps": [{"seat": 0, "action": %s}]`, `"roll"`, `"ROLL"`, `the action "ROLL" is not on offer; did you mean "roll"?`},
	{`"steps": [{"seat": 0%s}]`, `, "action": "roll"`, ``, `several actions are on offer; say which with "action"`},
	{hands + `"steps": [{"seat": 0, "action": "drop", "cards": [%s]}]`, `"Q"`, `"Q hearts"`, "the move is refused (card_not_allowed)"},
	{`"steps": [{"seat": 0, "action": "name", "value": %s, "table": {"trump": "hearts"}}]`, `"hearts"`, `"heart"`, `"heart" is not on offer for suit; did you mean "hearts"?`},
	{`"steps": [{"seat": 0, "action": "mark", "values": {"square": "b1", "owner": %s}, "table": {"board[b1].owner": 1}}]`, `1`, `0`, "board[b1].owner is 0, but should be 1"},
	{`"steps": [{"seat": 0, "action": "bid", "value": 1%s}]`, ``, `, "values": {"amount": 2}`, `give "value" or "values", not both`},
	{hands + `"steps": [{"seat": 0, "action": "play", "cards": ["Q", "Q"], "combo": {"kind": %s, "rank": "Q", "run": 1}, "table": {"last": "twins"}}]`, `"twins"`, `"pair"`, `last is pair, but should be "twins"`},
	{`"steps": [{"seat": 0, "action": "roll", "dice": %s, "table": {"rolls": [3]}}]`, `[3]`, `[3, 3]`, "the move is refused (invalid_dice)"},
	{`"steps": [{"seat": 0, "action": "bid", "value": 4, "reason": %s}]`, `"unlucky"`, `"too_low"`, "the reason is unlucky, but should be too_low"},
	{`"steps": [{"seat": 0, "action": "bid", "value": %s, "accepted": false}]`, `4`, `3`, "the move is accepted, but should be refused"},
	{`"steps": [{"seat": 0, "action": "roll", "nextSeat": %s}]`, `1`, `null`, "nextSeat is 1, but should be null"},
	{`"steps": [{"seat": 0, "action": "stop", "nextSeat": %s}]`, `null`, `1`, "nextSeat is null, but should be 1"},
	{hands + `"steps": [{"seat": 0, "action": "play", "cards": ["Q"], "handCounts": %s}]`, `[1, 2]`, `[2, 1]`, "handCounts is [1 2], but should be [2 1]"},
	{hands + `"steps": [{"seat": 0, "action": "play", "cards": ["Q", "Q"], "combo": {"kind": "pair"}, "table": {"table": %s}}]`, `["clubs", "hearts"]`, `["hearts", "clubs"]`, `table is ["Q clubs" "Q hearts"]`},
	{`"steps": [{"seat": 0, "action": "bid", "value": 1, "events": %s}]`, `["bid", "gasp"]`, `[]`, "events is [bid gasp], but should be []"},
}

func TestEachKeyPassesWhenRightAndFailsWhenWrong(t *testing.T) {
	d := gametest.Design(t, sampler)
	for _, c := range keyCases {
		right, wrong := fmt.Sprintf("{"+c.scenario+"}", c.right), fmt.Sprintf("{"+c.scenario+"}", c.wrong)
		if err := run(t, d, right); err != nil {
			t.Errorf("%s: %v", right, err)
		}
		if err := run(t, d, wrong); err == nil || !strings.Contains(err.Error(), c.message) {
			t.Errorf("%s: got %v, want %s", wrong, err, c.message)
		}
	}
}

var codeCases = map[string]string{
	"game_over":         `{"seat": 0, "action": "stop"}, {"seat": 1, "action": "roll"`,
	"not_your_turn":     `{"seat": 1, "action": "name", "value": "clubs"`,
	"invalid_action":    `{"seat": 0, "action": "fly"`,
	"cards_not_in_hand": `{"seat": 0, "action": "drop", "cards": ["2 clubs"]`,
	"card_not_allowed":  `{"seat": 0, "action": "drop", "cards": ["Q hearts"]`,
	"wrong_card_count":  `{"seat": 0, "action": "drop"`,
	"invalid_option":    `{"seat": 0, "action": "name", "value": "spades"`,
	"no_combo":          `{"seat": 0, "action": "roll"}, {"seat": 1, "action": "play", "cards": ["2", "3"]`,
	"too_low":           `{"seat": 0, "action": "play", "cards": ["Q"]}, {"seat": 1, "action": "play", "cards": ["3"]`,
	"ambiguous":         `{"seat": 0, "action": "play", "cards": ["Q", "Q"]`,
	"invalid_dice":      `{"seat": 0, "action": "roll", "dice": [7]`,
}

func TestEachCodeOfARefusal(t *testing.T) {
	d := gametest.Design(t, sampler)
	for code, steps := range codeCases {
		if err := run(t, d, fmt.Sprintf(`{%s"steps": [%s, "reason": %q}]}`, hands, steps, code)); err != nil {
			t.Errorf("%s: %v", code, err)
		}
	}
}

func TestTheManualHasNoKeyOrCodeThatIsNotTested(t *testing.T) {
	manual, err := os.ReadFile("../docs/testing.md")
	if err != nil {
		t.Fatal(err)
	}
	_, tables, _ := strings.Cut(string(manual), "## Scenarios")
	firstCells := regexp.MustCompile("(?m)^\\| `[^|]*").FindAllString(tables, -1)
	names := regexp.MustCompile(`\w+`).FindAllString(strings.Join(firstCells, " "), -1)
	if !slices.Contains(names, "handCounts") {
		t.Fatalf("found only %v", names)
	}
	for _, name := range names {
		if codeCases[name] == "" && !strings.Contains(fmt.Sprint(keyCases), `"`+name+`"`) {
			t.Errorf("%s has no case", name)
		}
	}
}
