// Package papertest has commands for tests of twins, and plays them with no server.
package papertest

import (
	_ "embed"
	"encoding/json"
	"fmt"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/games"
	"github.com/baize-games/baize/internal/twin/paper"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/load"
)

// Market is a rule file with every kind of parameter, piece, prompt and chance.
//
//go:embed market.star
var Market string

// A Command is one without its envelope.
type Command = map[string]any

// Act returns an action that needs nothing but its player.
func Act(kind, playerID string) Command { return Command{"type": kind, "playerId": playerID} }

// Move returns a move of Library Walk.
func Move(playerID string, steps int) Command {
	return Command{"type": "MOVE", "playerId": playerID, "steps": float64(steps)}
}

// Verify returns a check of two players' pieces.
func Verify(p1, p2 int) Command {
	return Command{"type": paper.Verify, "positions": map[string]any{"p1": float64(p1), "p2": float64(p2)}}
}

// Correct returns a correction of a player's piece.
func Correct(playerID string, position int, reason string) Command {
	return Command{"type": paper.Correct, "playerId": playerID, "position": float64(position), "reason": reason}
}

// Opening returns the commands with which Ann and Bo join and start.
func Opening() []Command {
	return []Command{
		{"type": paper.AddPlayer, "playerId": "p1", "name": "Ann"}, {"type": paper.AddPlayer, "playerId": "p2", "name": "Bo"}, {"type": paper.Start},
	}
}

// Sample returns a match of Library Walk that Ann wins with its 23rd event.
func Sample() []Command {
	commands := Opening()
	for round, steps := range []int{2, 2, 2, 3} {
		if commands = append(commands, Move("p1", steps)); round < 3 {
			commands = append(commands, Act("COLLECT_CARD", "p1"))
		}
		commands = append(commands, Act("END_TURN", "p1"), Move("p2", 1), Act("END_TURN", "p2"))
	}
	return append(commands, Move("p1", 2))
}

// Design reads a rule file, or the bundled game with that name.
func Design(source string) (*rules.Design, error) {
	text, bundled := games.Source(source)
	if !bundled {
		text = []byte(source)
	}
	design, problems := load.Design(text, load.About{})
	return design, problems.Err()
}

// Decide gives a twin a command, with an id that goes by the event's number.
func Decide(t *paper.Twin, command Command, chance engine.Chance) (paper.Line, error) {
	return t.Decide(commandOf(CommandID(t.Version()), command), chance)
}

func commandOf(id string, command Command) paper.Command {
	playerID, _ := command["playerId"].(string)
	return paper.Command{ID: id, Type: fmt.Sprint(command["type"]), PlayerID: playerID, Fields: command}
}

// Play runs commands that must all be accepted.
func Play(edition paper.Edition, commands []Command, chance engine.Chance) (*paper.Twin, []paper.Line, error) {
	t, err := paper.New(edition)
	lines := make([]paper.Line, len(commands))
	for i := 0; i < len(commands) && err == nil; i++ {
		if lines[i], err = Decide(t, commands[i], chance); err != nil {
			err = fmt.Errorf("command %d, %v: %w", i+1, commands[i], err)
		}
	}
	return t, lines, err
}

// Invent returns a command for a twin that is under way: mostly a legal move, but now and then
// one out of turn, a real die that may not fit, or a check of the pieces that may go wrong.
func Invent(t *paper.Twin, random *engine.Random) (command Command) {
	state, pieces := t.State(), t.Pieces()
	if state.Reported != nil || random.Below(8) == 0 {
		positions := map[string]any{}
		for _, piece := range pieces {
			if reported, paused := state.Reported[piece.ID]; paused && reported != piece.Position && random.Below(2) == 0 {
				return Command{"type": paper.Correct, "piece": piece.ID, "position": float64(reported), "reason": "It was entered wrongly"}
			}
			if positions[piece.ID] = float64(piece.Position); state.Reported == nil && random.Below(3) == 0 {
				positions[piece.ID] = float64(1 + random.Below(6))
			}
		}
		return Command{"type": paper.Verify, "positions": positions}
	}
	questions := t.Questions()
	moves := questions[random.Below(len(questions))].Moves
	move := moves[random.Below(len(moves))]
	sent, _ := json.Marshal(move.Command) // JSON to JSON cannot fail
	_ = json.Unmarshal(sent, &command)
	switch {
	case random.Below(10) == 0:
		command["playerId"] = state.Players[random.Below(len(state.Players))].ID
	case move.Dice != nil && random.Below(2) == 0:
		var faces []any
		for _, sides := range move.Dice {
			faces = append(faces, float64(random.Roll(0, sides+1)))
		}
		command["dice"] = faces
	}
	return command
}
