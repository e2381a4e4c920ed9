package twin

import (
	"context"
	"maps"
	"reflect"
	"slices"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/twin/paper"
	"github.com/baize-games/baize/rules"
)

// A Schema is a JSON Schema, as JSON gives it.
type Schema = map[string]any

// mostExact is the largest whole number that every reader of JSON gets right.
const mostExact = 1<<53 - 1

func whole(least, most int64) Schema {
	return Schema{"type": "integer", "minimum": least, "maximum": most}
}

// line is a text that is not blank, and has no control characters.
func line(longest int) Schema {
	return Schema{"type": "string", "maxLength": longest, "pattern": `^ *[^\x00-\x20\x7f-\x9f][^\x00-\x1f\x7f-\x9f]*$`}
}

func array(items Schema, least, most int) Schema {
	return Schema{"type": "array", "items": items, "minItems": least, "maxItems": most}
}

func object(required, optional Schema) Schema {
	properties, names := Schema{}, []any{}
	maps.Copy(properties, optional)
	for _, name := range slices.Sorted(maps.Keys(required)) {
		properties[name], names = required[name], append(names, name)
	}
	return Schema{"type": "object", "properties": properties, "required": names, "additionalProperties": false}
}

var (
	playerID = Schema{"type": "string", "pattern": "^[A-Za-z0-9_-]{1,32}$"}
	position = whole(0, rules.MaxCells)
	// The rules judge a number's range, so that they can say what is wrong with it.
	number = whole(-mostExact, mostExact)
	label  = Schema{"type": "string"}

	parameters = map[engine.Type]Schema{
		engine.Number: number, engine.Truth: {"type": "boolean"}, engine.Enum: label, engine.Player: playerID, engine.Cell: {"anyOf": []any{number, label}},
	}
)

// commandsOf returns the forms that each type of command can take in a game.
func commandsOf(game *engine.Game) map[string][]any {
	forms := map[string][]any{}
	add := func(kind string, required, optional Schema) {
		maps.Copy(required, Schema{
			"protocolVersion": Schema{"const": paper.ProtocolVersion}, "sessionId": line(128), "commandId": line(128),
			"expectedVersion": whole(0, mostExact), "type": Schema{"const": kind},
		})
		form := object(required, optional)
		if !slices.ContainsFunc(forms[kind], func(other any) bool { return reflect.DeepEqual(other, form) }) {
			forms[kind] = append(forms[kind], form)
		}
	}
	add(paper.AddPlayer, Schema{"playerId": playerID, "name": line(40)}, nil)
	add(paper.Start, Schema{}, nil)
	add(paper.Verify, Schema{"positions": Schema{"type": "object", "propertyNames": line(200), "additionalProperties": position}}, nil)
	add(paper.Correct, Schema{"playerId": playerID, "position": position, "reason": line(200)}, Schema{"piece": line(200)})
	add(paper.Correct, Schema{"piece": line(200), "position": position, "reason": line(200)}, nil)
	add(paper.SaveCheckpoint, Schema{}, nil)
	rolling := game.RollingActions()
	for _, action := range game.Signatures() {
		required, optional := Schema{"playerId": playerID}, Schema{}
		for _, p := range action.Parameters {
			required[paper.FieldOf(p.Name)] = parameters[p.Type]
		}
		if action.Pick != "" {
			required[paper.FieldOf(action.Pick)] = array(label, 0, rules.MaxCards)
		}
		if action.Combo {
			optional["combo"] = object(nil, Schema{"kind": label, "rank": label, "run": whole(0, rules.MaxCards)})
		}
		if rolling[action.Name] {
			optional["value"], optional["dice"] = number, array(number, 1, paper.MostDice)
		}
		add(paper.TypeOf(action.Name), required, optional)
	}
	return forms
}

// schemaOf returns the schema that every command for a game must fit.
func schemaOf(game *engine.Game) Schema {
	var all []any
	forms := commandsOf(game)
	for _, kind := range slices.Sorted(maps.Keys(forms)) {
		all = append(all, forms[kind]...)
	}
	return Schema{"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "A facilitator's command", "anyOf": all}
}

// GameSchema returns the schema of the commands for a game, with its usual options.
func (s *Service) GameSchema(ctx context.Context, userID, gameID string) (Schema, error) {
	_, game, err := s.playable(ctx, userID, gameID, nil)
	if err != nil {
		return nil, err
	}
	return schemaOf(game), plainly(paper.Check(game))
}

// Schema returns the schema of the commands for a twin.
func (s *Service) Schema(ctx context.Context, pass Pass) (Schema, error) {
	_, t, _, err := s.load(ctx, pass.ID)
	if err != nil {
		return nil, plainly(err)
	}
	return schemaOf(t.Game()), nil
}
