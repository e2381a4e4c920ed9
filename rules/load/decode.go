package load

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/baize-games/baize/internal/jsonhint"
	"github.com/baize-games/baize/rules"
)

// decode reads a design's JSON, whose syntax is known to be sound.
func decode(source []byte) (design *rules.Design, problems rules.Problems) {
	err := json.Unmarshal(source, &design,
		json.RejectUnknownMembers(true), json.MatchCaseInsensitiveNames(true), jsontext.AllowInvalidUTF8(true))
	repeated, _ := errors.AsType[*jsontext.SyntacticError](err)
	unfit, _ := errors.AsType[*json.SemanticError](err)
	switch {
	case err == nil:
		return design, misfits(design)
	case repeated != nil && errors.Is(err, jsontext.ErrDuplicateName):
		problems.Errorf(placeOf(repeated.JSONPointer.Parent()), "the key %.40q is given twice; remove one", repeated.JSONPointer.LastToken())
	case unfit != nil && errors.Is(err, json.ErrUnknownName):
		key := unfit.JSONPointer.LastToken()
		problems.Errorf(placeOf(unfit.JSONPointer.Parent()), "there is no key %.40q here%s", key, rules.Suggest(key, jsonhint.Keys(unfit.GoType)))
	case unfit != nil && unfit.GoType == reflect.TypeFor[rules.Expr]():
		problems.Errorf(placeOf(unfit.JSONPointer), `this must be an expression in quotes, such as "0" or "p.hand"`)
	case unfit != nil && unfit.GoType != nil:
		problems.Errorf(placeOf(unfit.JSONPointer), "this must be %s", jsonhint.Needed(unfit.GoType))
	default:
		problems.Errorf(rules.Place{}, "the design cannot be read: %.200s", err)
	}
	return nil, problems
}

func placeOf(pointer jsontext.Pointer) rules.Place {
	return rules.Place{Flow: strings.Join(slices.Collect(pointer.Tokens()), ".")}
}

// misfits finds what only JSON can get wrong, and the checker would pass over in silence.
func misfits(design *rules.Design) (problems rules.Problems) {
	const most = 100
	for _, p := range design.Properties {
		if p.Role != "" && !slices.Contains(rules.Roles, p.Role) && len(problems) < most {
			problems.Errorf(design.At, "the property %.40q cannot have the role %.40q; choose from %q", p.Name, p.Role, rules.Roles)
		}
	}
	seen := map[rules.Place]bool{}
	for _, part := range design.Parts() {
		s, at := part.Statement, rules.Place{Flow: part.Flow, Node: part.At.Node}
		switch {
		case s == nil || len(problems) >= most:
		case at.Node != "" && seen[at]:
			problems.Errorf(at, "two nodes have the id %.40q; give each its own", at.Node)
		case len(s.Body) > 0 && s.Kind != rules.If && s.Kind != rules.Loop:
			problems.Errorf(at, "only an if or a loop has a body, so these statements would never run; move them out")
		case len(s.Else) > 0 && s.Kind != rules.If:
			problems.Errorf(at, "only an if has an else, so these statements would never run; move them out")
		case s.Kind == rules.Call && s.Operator != "":
			problems.Errorf(at, `a call only stores its result; for %.10s=, make this a "do" with the call as its value`, s.Operator)
		}
		seen[at] = true
	}
	return problems
}
