package edit_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/baize-games/baize/games"
	"github.com/baize-games/baize/internal/sharedtest"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/edit"
	"github.com/baize-games/baize/rules/load"
)

const commented = `# About the game.
game("Notes", players = 2)
player(
    # Kept secret.
    hand = zone(seen_by = OWNER),
    score = 0)  # Lower is worse.

def main():
    """Where it starts.

    Two lines."""
    total = sum([  # Everyone's.
        p.score  # So far.
        for p in players
    ]) + len((players[0],
    )[0].hand) if False else len([
        "#1",
    ])
    if total:
        "A remark."
        end()
        # Nothing follows.
    else:  # Otherwise.
        win(players[0])
`

func TestCommentsBecomeNotesAndExpressionsOneLine(t *testing.T) {
	g := edit.AsGraph([]byte(commented), load.About{})
	var got strings.Builder
	for _, part := range g.Design.Parts() {
		fmt.Fprintf(&got, "%s%s %q\n", part.At.Flow, part.At.Node, *part.Note)
	}
	const want = `game "About the game."
zones.0 "Kept secret."
variables.0 "Lower is worse."
main "Where it starts.\n\nTwo lines."
mainn1 "Everyone's.\nSo far."
mainn2 ""
mainn3 "A remark.\nNothing follows."
mainn4 "Otherwise."
`
	if got.String() != want {
		t.Errorf("the notes are\n%s", &got)
	}
	if got := g.Design.Functions[0].Body[0].Value.Text; got != `sum([p.score for p in players]) + len((players[0],)[0].hand) if False else len(["#1",])` {
		t.Errorf("the expression is %s", got)
	}
	if last := g.Origins[len(g.Origins)-1]; last.At.Node != "n4" || last.From.Line != 24 {
		t.Errorf("the last origin is %v", last)
	}
}

func TestNoCommentOfABundledGameIsLostOnTheWayToAGraphAndBack(t *testing.T) {
	comment := regexp.MustCompile(`(?m)(?:^ *|  )# (.+)$`)
	for _, name := range games.Names() {
		source, _ := games.Source(name)
		text, _ := edit.AsText([]byte(graph(t, string(source))), load.About{})
		for _, m := range comment.FindAllStringSubmatch(string(source), -1) {
			if !strings.Contains(text, m[1]) {
				t.Errorf("%s lost %q", name, m[1])
			}
		}
		if again, _ := edit.AsText([]byte(text), load.About{}); again != text || text == "" {
			t.Errorf("%s is printed as\n%s\nand then as\n%s", name, text, again)
		}
	}
}

func TestAGraphKeepsItsIDsButForRepeats(t *testing.T) {
	g := edit.AsGraph([]byte(graph(t, sample, func(d *rules.Design) {
		loop(d).At.Node, loop(d).Body[0].At.Node, loop(d).Body[1].At.Node = "mine", "mine", ""
	})), load.About{})
	var ids []string
	for _, part := range g.Design.Parts() {
		ids = append(ids, part.At.Node)
	}
	if got := strings.Join(strings.Fields(strings.Join(ids, " ")), " "); got != "n1 n2 mine n3 n4 n6" {
		t.Errorf("the ids are %s", got)
	}
}

func TestAnExportKeepsItsArtAndTextSaysThatItCannot(t *testing.T) {
	const art = `"assets":{"card_back":"/static/back.png"}`
	export := bytes.Replace(sharedtest.Read(t, "wildcard/rules/war.json"), []byte("{"), []byte("{"+art+","), 1)
	design := graph(t, string(export))
	if !strings.Contains(design, art) || !strings.Contains(design, `"role":"rank"`) {
		t.Errorf("the graph is %s", design)
	}
	text, problems := edit.AsText([]byte(design), load.About{})
	if again, _ := load.Design([]byte(text), load.About{}); again == nil || !strings.Contains(problems.Error(), "card art") {
		t.Errorf("the problems are %v, for\n%s", problems, text)
	}
}

func TestWhatTextCannotSayIsRefusedAtItsPlace(t *testing.T) {
	for want, change := range map[string]func(*rules.Design){
		"constants.0: in text, the name":    func(d *rules.Design) { d.Constants[0].Name = "hand_size" },
		"main, node n3: a value is missing": func(d *rules.Design) { loop(d).Value.Text = "" },
		`main, node n5: "end()\nmove" cann`: func(d *rules.Design) { loop(d).Body[1].Function = "end()\nmove" },
	} {
		if text, problems := edit.AsText([]byte(graph(t, sample, change)), load.About{}); text != "" || !strings.HasPrefix(problems.Error(), want) {
			t.Errorf("got %v, want %s", problems, want)
		}
	}
}

var jsonString = regexp.MustCompile(`:?"(?:[^"\\]|\\.)*":?`)

// Each string of a design is in turn replaced with each of some awkward ones.
func TestAnyStringInAnyFieldIsSafe(t *testing.T) {
	design := graph(t, sample+`
# A note.
SIZE = option("Size", [2, 3], default = 3)
path = track(SIZE, mark = variable(0, layout = "dice"))
def extra(p):
    p.score += 1
translate("zh", {"Go": "走"})`)
	awkward := []string{"", " ", "1, 2", "a) + (b", "x\nend()", "\x00", "# c", `"`, "main", "None", "\u202e名", "%s{", "*x", "x = 1", "lambda: 0", strings.Repeat("(", 300)}
	for _, span := range jsonString.FindAllStringIndex(design, -1) {
		if design[span[1]-1] == ':' {
			continue // a key
		}
		before := design[:span[0]+strings.IndexByte(design[span[0]:], '"')]
		if strings.HasSuffix(before, `"flow":`) {
			continue // which is worked out anew
		}
		for _, s := range awkward {
			quoted, _ := json.Marshal(s)
			source := before + string(quoted) + design[span[1]:]
			where := fmt.Sprintf("%s%.20s", before[max(len(before)-60, 0):], quoted)
			f := checked(t, source)
			for _, p := range f.Problems {
				if p.At.Flow == "" && p.At.Node == "" && s != "" || len(p.Message) > 500 || strings.Contains(p.Message, "%!") {
					t.Errorf("%s: the problem is %#v", where, p)
				}
			}
			// No string may become a statement of the text, or make sound rules unsound.
			text, problems := edit.AsText([]byte(source), load.About{})
			if text == "" {
				if problems.Err() == nil {
					t.Errorf("%s: there is no text, and no reason", where)
				}
			} else if got, want := load.Read([]byte(text), load.About{}), load.Read([]byte(source), load.About{}); got.Design.Size() != want.Design.Size() {
				t.Errorf("%s: the text is\n%s", where, text)
			} else if back := checked(t, text); (back.Problems.Err() == nil) != (f.Problems.Err() == nil) {
				t.Errorf("%s: the design has %v, but its text %v", where, f.Problems, back.Problems)
			}
		}
	}
}
