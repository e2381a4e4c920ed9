package scenario_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/baize-games/baize/scenario"
)

func TestReadTakesFilesAsEditorsSaveThem(t *testing.T) {
	const plain = "{\"name\": \"一\",\n \"steps\": []}\n\n{\"steps\": []}"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{plain, "\ufeff" + plain, strings.ReplaceAll(plain, "\n", "\r\n") + "\r\n", wide} {
		got, err := scenario.Read([]byte(text))
		if err != nil || len(got) != 2 || got[0].Name != "一" || got[0].Line != 1 || got[1].Line != 4 {
			t.Errorf("%q gives %+v, %v", text, got, err)
		}
	}
}

func TestReadNamesEachMistake(t *testing.T) {
	for text, want := range map[string]string{
		" \n":                                   "there is no scenario in the file",
		"{\"name\": \"caf\xe9\"}":               "save it as UTF-8",
		`{"name": "x"}`:                         `line 1: a scenario needs "steps"`,
		`[{"steps": []}]`:                       "a scenario is a JSON object",
		`{"steps": [`:                           "the file ends inside this scenario",
		"```json\n{}\n```":                      "Markdown fence",
		"{\"steps\": []}\n{\"steps\": [\n{},]}": "line 3: invalid character ']'",
		`{"steps": [{"seat": 0, "seat": 1}]}`:   `gives the key "seat" twice`,
		`{"steps": [{"seat": NaN}]}`:            "JSON has no NaN",
		`{"step": []}`:                          `there is no key "step"; did you mean "steps"?`,
		`{"steps": [{"winners": []}]}`:          `the key "winners" is in the wrong place`,
		`{"players": "2", "steps": []}`:         `"players" has a JSON string where it needs a whole number`,
		`{"hands": ["Q"], "steps": []}`:         `"hands.0" has a JSON string where it needs a list`,
		`{"deck": [10], "steps": []}`:           `10 is not a card; write its labels in quotes`,
		`{"deck": [null], "steps": []}`:         `null is not a card`,
		`{"steps": [{"value": 1.5}]}`:           "1.5 is not a whole number, a truth value or a label",
	} {
		if _, err := scenario.Read([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
