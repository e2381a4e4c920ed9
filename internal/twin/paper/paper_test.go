package paper_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/twin/paper"
	. "github.com/baize-games/baize/internal/twin/papertest"
	"github.com/baize-games/baize/rules"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var walk = must(Design("library-walk"))

func editionOf(design *rules.Design, options map[string]string) paper.Edition {
	return paper.EditionOf(design, "game", 1, options)
}

func play(t *testing.T, edition paper.Edition, commands ...Command) (*paper.Twin, []paper.Line) {
	t.Helper()
	twin, lines, err := Play(edition, commands, engine.Secret{})
	if err != nil {
		t.Fatal(err)
	}
	return twin, lines
}

func codeOf(err error) string {
	if r, ok := errors.AsType[*paper.Refusal](err); ok {
		return r.Code
	}
	return fmt.Sprint(err)
}

func holds(t *testing.T, got []byte, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !bytes.Contains(got, []byte(text)) {
			t.Errorf("%s is not in %s", text, got)
		}
	}
}

func TestPoint2TheSampleMatch(t *testing.T) {
	twin, lines := play(t, editionOf(walk, nil), Sample()...)
	holds(t, lines[8].Encode(), `"number":9,"type":"MOVED"`, `"playerId":"p1"`, `"from":3`, `"steps":2`, `"to":5`)
	holds(t, lines[22].Encode(), `"number":23,"type":"MOVED"`, `"round":5`, `"to":12`, "to the Library; Ann wins", "到图书馆；Ann 获胜")
	state := twin.State()
	if got := fmt.Sprint(state.Status, state.Winners, state.Round, state.Positions, state.Zones["p1.satchel"], state.Zones["p2.satchel"]); got !=
		"finished[p1] 5 map[p1:12 p2:5] [Plants Animals Building] []" || len(lines) != 23 {
		t.Errorf("after %d events: %s", len(lines), got)
	}
}

func TestEachRefusalComesInItsTurnAndChangesNothing(t *testing.T) {
	sample, paused := Sample(), append(Opening(), Verify(2, 1))
	for i, c := range []struct {
		before  []Command
		command Command
		code    string
	}{
		{sample, Move("p9", 9), paper.GameOver},
		{sample, Verify(12, 5), paper.GameOver},
		{paused, Move("p9", 9), paper.IsPaused},
		{paused, sample[0], paper.IsPaused},
		{sample[:3], Move("p9", 9), paper.UnknownPlayer},
		{sample[:3], Move("p2", 9), paper.NotYourTurn},
		{sample[:3], Move("p1", 4), "ILLEGAL_STEPS"},
		{sample[:3], Move("p1", 0), "ILLEGAL_STEPS"},
		{sample[:4], Move("p1", -1), "ILLEGAL_STEPS"},
		{sample[:2], Move("p1", 4), "ILLEGAL_STEPS"},
		{sample[:3], Act("ROLL", "p1"), paper.IllegalAction},
		{sample[:3], Act("END_TURN", "p1"), paper.IllegalAction},
		{sample[:3], Command{"type": "MOVE", "playerId": "p1", "steps": 2.0, "value": 2.0}, paper.IllegalAction},
		{sample[:4], Move("p1", 1), paper.IllegalAction},
		{sample[:5], Act("COLLECT_CARD", "p1"), paper.IllegalAction},
		{sample[:1], sample[0], paper.IllegalAction},
		{sample[:1], sample[2], paper.IllegalAction},
		{sample[:2], Command{"type": paper.AddPlayer, "playerId": "p3", "name": "Cy"}, paper.IllegalAction},
		{sample[:2], Move("p1", 1), paper.IllegalAction},
		{sample[:2], Verify(1, 1), paper.IllegalAction},
		{sample[:3], sample[2], paper.IllegalAction},
		{sample[:3], Verify(13, 1), paper.IllegalAction},
		{sample[:3], Correct("p1", 2, "not paused"), paper.IllegalAction},
		{paused, Command{"type": paper.Verify, "positions": map[string]any{"p1": 1.0}}, paper.IllegalAction},
		{paused, Command{"type": paper.Verify, "positions": map[string]any{"p1": 1.0, "p2": 1.0, "p9": 1.0}}, paper.UnknownPlayer},
		{paused, Correct("p9", 2, "nobody"), paper.UnknownPlayer},
		{paused, Correct("p1", 13, "past the end"), paper.IllegalAction},
		{paused, Correct("p1", 0, "off the board"), paper.IllegalAction},
		{paused, Correct("p1", 1, "there already"), paper.IllegalAction},
	} {
		twin, _ := play(t, editionOf(walk, nil), c.before...)
		before := twin.Checkpoint()
		_, err := Decide(twin, c.command, engine.Secret{})
		if r, _ := errors.AsType[*paper.Refusal](err); codeOf(err) != c.code || r.Words.Zh == r.Words.En || strings.Contains(r.Words.En+r.Words.Zh, "%") {
			t.Errorf("case %d: got %#v, want %s in two languages", i, err, c.code)
		}
		if after := twin.Checkpoint(); after.Hash != before.Hash || after.Version != before.Version {
			t.Errorf("case %d: the state changed", i)
		}
	}
}

func TestARealDieIsTakenAndMustBeMatched(t *testing.T) {
	twin, lines := play(t, editionOf(walk, map[string]string{"DICE": "True"}), Opening()...)
	if questions := twin.Questions(); len(questions[0].Moves) != 1 || !slices.Equal(questions[0].Moves[0].Dice, []int64{3}) {
		t.Errorf("the questions are %+v", questions)
	}
	for _, c := range []struct {
		command Command
		code    string
	}{
		{Move("p1", 2), paper.IllegalAction},
		{Move("p1", 4), "ILLEGAL_STEPS"},
		{Command{"type": "ROLL", "playerId": "p1", "value": 4.0}, paper.IllegalAction},
		{Command{"type": "ROLL", "playerId": "p1", "value": 3.0}, "<nil>"},
		{Move("p1", 2), "ILLEGAL_STEPS"},
		{Move("p1", 3), "<nil>"},
	} {
		line, err := Decide(twin, c.command, nil) // which would panic if it were drawn on
		if codeOf(err) != c.code {
			t.Fatalf("%v: got %v, want %s", c.command, err, c.code)
		} else if err == nil {
			lines = append(lines, line)
		}
	}
	holds(t, lines[3].Encode(), `"type":"ROLLED"`, `"value":3`, `"rolls":[3]`)
}

func TestPoint8TheOrderOfKeysLeavesTheHashAlone(t *testing.T) {
	hash := func(text string) string { return paper.Hash(json.RawMessage(text)) }
	// This is the SHA-256 of {"a":[1,{"x":"é","y":9007199254740993}],"b":null}, as sha256sum gives it.
	const want = "9870ea805c979aad48a13a2079ebde584e8bd368c2d4be4ef7773c53ceefa773"
	if got := hash(`{ "b": null, "a": [1, {"y": 9007199254740993, "x": "\u00e9"}] }`); got != want {
		t.Errorf("got %s", got)
	}
	if hash(`[1,2]`) == hash(`[2,1]`) {
		t.Error("the order of a list must count")
	}

	edition := editionOf(walk, nil)
	twin, _ := play(t, edition, Sample()[:9]...)
	var sorted struct {
		State map[string]any
	}
	stored := twin.Checkpoint().Encode()
	var whole map[string]any // a map is written with its keys sorted, which a checkpoint's are not
	if err := errors.Join(json.Unmarshal(stored, &whole), json.Unmarshal(stored, &sorted)); err != nil {
		t.Fatal(err)
	}
	reordered := must(json.MarshalIndent(whole, "", " "))
	if restored, err := paper.Restore(edition, reordered); err != nil || restored.Hash() != twin.Hash() || paper.Hash(sorted.State) != twin.Hash() {
		t.Errorf("%v in %s", err, reordered)
	}
}

func TestACheckpointWithAnyByteChangedIsRefused(t *testing.T) {
	edition := editionOf(walk, nil)
	twin, _ := play(t, edition, Sample()[:9]...)
	stored := twin.Checkpoint().Encode()
	for i := range stored {
		damaged := bytes.Clone(stored)
		damaged[i] ^= 0x10
		restored, err := paper.Restore(edition, damaged)
		// A key that is lost stands for its zero value, which may be the one that it had.
		if code := codeOf(err); code != paper.CorruptCheckpoint && code != paper.IncompatibleRules &&
			(err != nil || !reflect.DeepEqual(restored.Checkpoint(), twin.Checkpoint())) {
			t.Fatalf("byte %d: %v", i, err)
		}
	}
	if _, err := paper.Restore(editionOf(walk, map[string]string{"LENGTH": "16"}), stored); codeOf(err) != paper.ForeignCheckpoint {
		t.Errorf("as another program: %v", err)
	}
}

func TestALogFileIsVerified(t *testing.T) {
	edition := editionOf(walk, nil)
	twin, lines := play(t, edition, Sample()...)
	file := string((&paper.Log{ProtocolVersion: 1, Rules: edition.Rules, Design: walk, Lines: lines}).Encode())
	rows := strings.Split(file, "\n")
	for name, c := range map[string]struct{ file, want string }{
		"clean":            {file, ""},
		"from Windows":     {"\uFEFF" + strings.ReplaceAll(file, "\n", "\r\n\r\n"), ""},
		"reworded":         {strings.ReplaceAll(file, "Ann joins", "Ann comes in"), ""},
		"a field edited":   {strings.Replace(file, `"to":5`, `"to":6`, 1), "Event 9 of the log is not"},
		"a move edited":    {strings.Replace(file, `{"steps":3}`, `{"steps":4}`, 1), "refuse event 19"},
		"a roll added":     {strings.Replace(file, `{"steps":3}}`, `{"steps":3}},"rolls":[1]`, 1), "Event 19 of the log is not"},
		"a line missing":   {strings.Join(slices.Delete(slices.Clone(rows), 5, 6), "\n"), "Event 5 of the log is missing"},
		"cut short":        {file[:len(file)-9], "Event 23 of the log is missing"},
		"other rules":      {strings.Replace(file, "A move is 1 to 3", "A move is 1 to 4", 1), "other rules"},
		"a later protocol": {strings.Replace(file, `"protocolVersion":1`, `"protocolVersion":2`, 1), "protocol version 2"},
	} {
		var again *paper.Twin
		log, err := paper.ReadLog([]byte(c.file))
		if err == nil {
			again, err = log.Verify(log.Design, nil)
		}
		if c.want == "" && (err != nil || again.Hash() != twin.Hash()) || !strings.Contains(fmt.Sprint(err), c.want) || !paper.IsLog([]byte(c.file)) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
	if paper.IsLog([]byte(`{"name": "a scenario"}`)) {
		t.Error("a scenario is no log")
	}
}

func TestANameCannotReorderItsSentence(t *testing.T) {
	_, lines := play(t, editionOf(walk, nil), Command{"type": paper.AddPlayer, "playerId": "p1", "name": "ليلى %s {who}"})
	if got := lines[0].Words.En; got != "\u2068ليلى %s {who}\u2069 joins" {
		t.Errorf("got %q", got)
	}
}
