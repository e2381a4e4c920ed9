package scenario

import (
	"bytes"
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
	"github.com/baize-games/baize/internal/jsonhint"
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
		return fmt.Sprintf("%q has a JSON %s where it needs %s", mistyped.Field, mistyped.Value, jsonhint.Needed(mistyped.Type))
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
		known := jsonhint.Keys(reflect.TypeFor[Scenario](), reflect.TypeFor[Step](), reflect.TypeFor[engine.Reading]())
		if !slices.Contains(known, key) {
			return fmt.Sprintf("there is no key %s%s", quoted, rules.Suggest(key, known))
		}
		return fmt.Sprintf("the key %s is in the wrong place; see whether it belongs to a step or to the scenario", quoted)
	}
	return message
}
