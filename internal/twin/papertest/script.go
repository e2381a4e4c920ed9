package papertest

import (
	"errors"
	"fmt"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/twin/paper"
)

// A Script is a fixed sequence of commands, of which the rules may refuse some. Each has the
// id that [CommandID] gives for its position.
type Script struct {
	Game     string // a bundled one
	Options  map[string]string
	Secret   engine.Secret
	Commands []Command
}

// CommandID returns the id of a script's command.
func CommandID(i int) string { return fmt.Sprint("c", i+1) }

// An Outcome is what comes of a script.
type Outcome struct {
	Verdicts []string // for each command, the code that refuses it, or nothing
	Log      []string
	Count    int // of accepted events
	State    paper.State
}

// Compose returns up to so many commands: an opening, and then whatever [Invent] gives.
func Compose(edition paper.Edition, secret engine.Secret, most int, random *engine.Random) ([]Command, error) {
	commands := Opening()
	t, _, err := Play(edition, commands, secret)
	for err == nil && len(commands) < most && t.State().Status != paper.StatusFinished {
		command := Invent(t, random)
		commands = append(commands, command)
		if _, err = Decide(t, command, secret); errors.As(err, new(*paper.Refusal)) {
			err = nil
		}
	}
	return commands, err
}

// Run plays a script in memory: with no server, store or checkpoint, and each command once.
func (s Script) Run(edition paper.Edition) (Outcome, error) {
	t, err := paper.New(edition)
	if err != nil {
		return Outcome{}, err
	}
	outcome := Outcome{Verdicts: make([]string, len(s.Commands))}
	for i, command := range s.Commands {
		line, err := t.Decide(commandOf(CommandID(i), command), s.Secret)
		if refused, ok := errors.AsType[*paper.Refusal](err); ok {
			outcome.Verdicts[i] = refused.Code
		} else if err != nil {
			return Outcome{}, err
		} else {
			outcome.Log = append(outcome.Log, string(line.Encode()))
		}
	}
	outcome.Count, outcome.State = t.Version(), t.State()
	return outcome, nil
}
