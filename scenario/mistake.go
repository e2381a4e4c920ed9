package scenario

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/rules"
)

// linesBefore returns how many lines of the scenario that starts a text come before
// its mistake, if that is one of syntax.
func linesBefore(text []byte, err error) int {
	var broken *json.SyntaxError
	// A decoder's own offsets do not count from where the scenario starts.
	if errors.As(err, &broken) && errors.As(json.Unmarshal(text, new(json.RawMessage)), &broken) {
		return bytes.Count(text[:max(broken.Offset-1, 0)], []byte("\n"))
	}
	return 0
}

// repeatedKey finds one that the decoder would take the last value of, leaving the first unchecked.
func repeatedKey(value []byte) (key string, found bool) {
	err := jsontext.NewDecoder(bytes.NewBuffer(value)).SkipValue()
	if repeated, ok := errors.AsType[*jsontext.SyntacticError](err); ok && errors.Is(err, jsontext.ErrDuplicateName) {
		return repeated.JSONPointer.LastToken(), true
	}
	return "", false
}

var needs = map[reflect.Kind]string{
	reflect.Int:    "a whole number, with no quotes or point",
	reflect.Int64:  "a whole number, with no quotes or point",
	reflect.Bool:   "true or false",
	reflect.String: "a text in quotes",
	reflect.Slice:  "a list in square brackets",
}

// explain words why a scenario cannot be decoded.
func explain(err error) string {
	message := strings.TrimPrefix(err.Error(), "json: ")
	quoted, unknown := strings.CutPrefix(message, "unknown field ")
	var mistyped *json.UnmarshalTypeError
	var broken *json.SyntaxError
	switch {
	case errors.As(err, &mistyped) && mistyped.Field == "":
		return "a scenario is a JSON object; put several one after another, with no brackets or commas"
	case errors.As(err, &mistyped):
		return fmt.Sprintf("%q has a JSON %s where it needs %s",
			mistyped.Field, mistyped.Value, cmp.Or(needs[mistyped.Type.Kind()], "an object in braces"))
	case errors.Is(err, io.ErrUnexpectedEOF):
		return "the file ends inside this scenario"
	case errors.As(err, &broken) && strings.Contains(message, "'`'"):
		return "the scenarios are inside a Markdown fence; remove the lines with ```"
	case errors.As(err, &broken) && (strings.Contains(message, "'N' looking") || strings.Contains(message, "'I' looking")):
		return "JSON has no NaN, None or Infinity; write a whole number, null, or a text in quotes"
	case errors.As(err, &broken):
		return message + `; JSON has straight "double quotes", no comments and no comma before a closing bracket`
	case unknown:
		key, _ := strconv.Unquote(quoted)
		if known := keys(); !slices.Contains(known, key) {
			return fmt.Sprintf("there is no key %s%s", quoted, rules.Suggest(key, known))
		}
		return fmt.Sprintf("the key %s is in the wrong place; see whether it belongs to a step or to the scenario", quoted)
	}
	return message
}

// keys returns those of every part of a scenario.
func keys() (known []string) {
	for _, part := range []any{Scenario{}, Step{}, engine.Reading{}} {
		for _, field := range reflect.VisibleFields(reflect.TypeOf(part)) {
			if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" && key != "-" {
				known = append(known, key)
			}
		}
	}
	return known
}
