// Package papertest has commands for tests of twins, and plays them with no server.
package papertest

import (
	"fmt"
	"strconv"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/games"
	"github.com/baize-games/baize/internal/twin/paper"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/load"
)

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
	playerID, _ := command["playerId"].(string)
	return t.Decide(paper.Command{ID: "c" + strconv.Itoa(t.Version()+1), Type: fmt.Sprint(command["type"]), PlayerID: playerID, Fields: command}, chance)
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
