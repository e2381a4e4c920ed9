package twin

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/twin/paper"
)

// maxGrammars bounds the games whose schemas are kept compiled.
const maxGrammars = 128

// A grammar is a game's schema, compiled type by type. Only the forms of a command's own
// type are tried, so that what is wrong with it can be said.
type grammar map[string]*jsonschema.Schema

type grammars struct {
	mu     sync.Mutex
	byGame map[*engine.Game]func() (grammar, error)
}

func (g *grammars) of(game *engine.Game) (grammar, error) {
	g.mu.Lock()
	compile := g.byGame[game]
	if compile == nil {
		if g.byGame == nil || len(g.byGame) == maxGrammars {
			g.byGame = map[*engine.Game]func() (grammar, error){}
		}
		compile = sync.OnceValues(func() (grammar, error) { return newGrammar(game) })
		g.byGame[game] = compile
	}
	g.mu.Unlock()
	return compile()
}

func newGrammar(game *engine.Game) (grammar, error) {
	const name = "urn:baize:command"
	g := grammar{}
	for kind, forms := range commandsOf(game) {
		compiler := jsonschema.NewCompiler()
		err := compiler.AddResource(name, Schema{"anyOf": forms})
		if err == nil {
			g[kind], err = compiler.Compile(name)
		}
		if err != nil {
			return nil, fmt.Errorf("compile the schema of %s: %w", kind, err)
		}
	}
	return g, nil
}

// An envelope is a command that fits the schema.
type envelope struct {
	paper.Command
	sessionID string
	expected  int
	digest    string // of its content, whatever the order of its keys
}

// open checks a message's size, protocol and form, in that order.
func (g grammar) open(message []byte) (envelope, *paper.Refusal) {
	if len(message) > MaxMessageBytes {
		return envelope{}, errTooLarge
	}
	var fields map[string]any
	if json.Unmarshal(message, &fields) != nil || fields == nil {
		return envelope{}, errBadMessage("it must be a JSON object, with each key once")
	}
	if version, given := fields["protocolVersion"].(float64); given && version != paper.ProtocolVersion {
		return envelope{}, errProtocol
	}
	kind, _ := fields["type"].(string)
	if g[kind] == nil {
		return envelope{}, errBadMessage("its type must be one of " + strings.Join(slices.Sorted(maps.Keys(g)), ", "))
	}
	if misfit, ok := errors.AsType[*jsonschema.ValidationError](g[kind].Validate(fields)); ok {
		return envelope{}, errBadMessage(strings.Join(faults(misfit.Causes[0].Causes[0]), "; "))
	}
	e := envelope{sessionID: fields["sessionId"].(string), expected: int(fields["expectedVersion"].(float64)), digest: paper.Hash(fields)}
	e.ID, e.Type, e.Fields = fields["commandId"].(string), kind, fields
	e.PlayerID, _ = fields["playerId"].(string)
	return e, nil
}

// faults lists the innermost causes of an error.
func faults(e *jsonschema.ValidationError) (found []string) {
	if len(e.Causes) == 0 {
		return []string{strings.TrimPrefix(e.Error(), "at '': ")}
	}
	for _, cause := range e.Causes {
		found = append(found, faults(cause)...)
	}
	slices.Sort(found)
	return found
}

// commandIDIn returns as much of a command id as can be found in a message that may be malformed.
func commandIDIn(message []byte) string {
	var probe struct {
		CommandID string `json:"commandId"`
	}
	_ = json.Unmarshal(message, &probe, jsontext.AllowDuplicateNames(true)) // what was read before a mistake stays
	return fmt.Sprintf("%.128s", probe.CommandID)
}
