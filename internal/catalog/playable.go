package catalog

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/load"
)

// maxCompiled bounds the games that are kept compiled for the next match.
const maxCompiled = 128

// ErrBroken marks a frozen design that this release cannot run in some setup.
var ErrBroken = errors.New("the stored design cannot be run")

// broken is ErrBroken with its cause. It does not wrap that, as rule problems in
// an error are shown to the user as theirs to mend.
type broken struct{ cause error }

func (b broken) Error() string { return fmt.Sprintf("%v: %v", ErrBroken, b.cause) }
func (broken) Unwrap() error   { return ErrBroken }

// Playable is a version of a game, compiled for one setup.
type Playable struct {
	Engine *engine.Game
	Assets json.RawMessage // its pictures, if it has any
	Digest string          // of its design
}

// A table is a version of a game in one setup.
type table struct {
	Ref
	players int
	options string
}

// Load compiles a frozen design, whether or not its game is still published.
func (s *Service) Load(ctx context.Context, ref Ref, setup rules.Setup) (Playable, error) {
	key := table{ref, setup.Players, fmt.Sprintf("%q", setup.Options)} // which sorts by name
	s.mu.Lock()
	game, known := s.compiled[key]
	s.mu.Unlock()
	if known {
		return game, nil
	}

	var frozen []byte
	if err := s.readVersion(ctx, ref, "design, assets", &frozen, (*[]byte)(&game.Assets)); err != nil {
		return Playable{}, err
	}
	var design rules.Design
	err := json.Unmarshal(frozen, &design)
	if err == nil {
		game.Digest = design.Digest()
		game.Engine, err = load.Game(&design, setup)
	}
	if err != nil {
		return Playable{}, broken{err}
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	for other := range s.compiled {
		if len(s.compiled) < maxCompiled {
			break
		}
		delete(s.compiled, other)
	}
	s.compiled[key] = game
	return game, nil
}

// Frozen returns the design of a version, whether or not its game is still published.
func (s *Service) Frozen(ctx context.Context, ref Ref) (design *rules.Design, err error) {
	err = s.readVersion(ctx, ref, "design", store.JSON{Of: &design})
	return design, err
}

// Try compiles a game in a setup that a host proposes, and refuses the setup if
// that fails. Publishing tries each option's values, but not all of them together.
func (s *Service) Try(ctx context.Context, game Game, setup rules.Setup) (*engine.Game, error) {
	if err := CheckPlayers(game.Name, game.Players, setup.Players); err != nil {
		return nil, err
	}
	playable, err := s.Load(ctx, game.Ref, setup)
	b, _ := errors.AsType[broken](err)
	if problems, ok := errors.AsType[rules.Problems](b.cause); ok {
		return nil, RefuseOptions(game.Name, problems)
	}
	return playable.Engine, err
}

// CheckPlayers refuses a number of players that a game does not take.
func CheckPlayers(gameName string, takes rules.Range, players int) error {
	if !takes.Holds(players) {
		return refusal.New(refusal.Malformed, "invalid_player_count", "%s takes %v players, not %d.", gameName, takes, players)
	}
	return nil
}

// RefuseOptions refuses the options with which checked rules did not compile.
func RefuseOptions(gameName string, problems rules.Problems) error {
	return refusal.New(refusal.Malformed, "invalid_options", "%s cannot be played like that: %v", gameName, problems[0])
}

// A Choice is the value that an option has in a room.
type Choice struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	Value string `json:"value"`
}
