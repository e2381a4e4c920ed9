package kit

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/baize-games/baize/internal/gametest"
	"github.com/baize-games/baize/rules"
)

// kitOf takes a bundled game's name, or rules.
func kitOf(t *testing.T, text string, options map[string]string) Kit {
	t.Helper()
	return Of(t.Context(), gametest.GameFor(t, text, rules.Setup{Options: options}))
}

func (k Kit) contents() string {
	var things []string
	for _, p := range k.Pieces {
		things = append(things, strings.TrimSpace(fmt.Sprintf("%d %s %s %s", p.Count, p.Shape, p.Name, p.Label)))
	}
	for _, d := range k.Dice {
		things = append(things, fmt.Sprintf("%dd%d", d.Count, d.Sides))
	}
	if k.Stack > 0 {
		things = append(things, fmt.Sprint(k.Stack, " chips"))
	}
	return strings.Join(things, ", ")
}

const sowing = `game("Sowing", players = 2)
pits = track(4, loop = True, seeds = 3, price = 7, prize = False)
player(herd = [pits[0], pits[0], pits[1]])
def main():
    pits[roll(4) - 1].prize = True
    for turn in range(6):
        pit = ask(players[turn % 2], "Sow", action("sow", pit = one_of(pits))).pit
        target = pit + roll(6) + roll(6)
        if pit.seeds > 0:
            pit.seeds -= 1
            target.seeds += 1
`

func TestAKitHasWhatMatchesUse(t *testing.T) {
	for _, c := range []struct {
		rules   string
		options map[string]string
		want    string
	}{
		{"tic-tac-toe", nil, "5 mark mark X, 4 mark mark O"},
		{"library-walk", nil, "1 pawn pawn, 1 pawn pawn"},
		{"library-walk", map[string]string{"DICE": "True"}, "1 pawn pawn, 1 pawn pawn, 1d3"},
		{"dou-dizhu", nil, ""}, // whose one roll only picks the first bidder
		{"blackjack", nil, "200 chips"},
		{sowing, nil, "3 pawn herd, 3 pawn herd, 1 counter prize, 12 counter seeds, 1d4, 2d6"},
	} {
		if got := kitOf(t, c.rules, c.options).contents(); got != c.want {
			t.Errorf("%.20s with %v has %q, want %q", c.rules, c.options, got, c.want)
		}
	}
}

func TestTheBoardShowsOnlyWhatEveryMatchStartsWith(t *testing.T) {
	kit := kitOf(t, sowing, nil)
	for _, cell := range kit.Boards[0].Cells {
		var shown []string
		for _, v := range cell.Values {
			shown = append(shown, v.Name+" "+v.Label)
		}
		if want := []string{"seeds 3", "price 7"}; !slices.Equal(shown, want) {
			t.Errorf("cell %s shows %q, want %q", cell.Label, shown, want)
		}
	}
	if again := kitOf(t, sowing, nil); !reflect.DeepEqual(kit, again) {
		t.Errorf("the same rules gave %v and then %v", kit, again)
	}
}

func TestAnEndlessGameHasABoundedKit(t *testing.T) {
	kit := kitOf(t, `game("Endless", players = 1)
field = grid(20, 20, grains = 0)
def main():
    while True:
        ask(players[0], "Go on", action("pour"))
        for cell in field:
            cell.grains += 1000
`, nil)
	if got, want := kit.contents(), fmt.Sprint(maxPieces, " counter grains"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
