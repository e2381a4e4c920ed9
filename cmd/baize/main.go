// Baize is a game server for card and board games written as rules.
package main

import (
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/baize-games/baize/internal/terminal"
)

func main() { os.Exit(execute(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

// execute runs a command line, and returns the exit status.
func execute(args []string, in io.Reader, out, errOut io.Writer) int {
	root := &cobra.Command{
		Use:           "baize",
		Short:         "Check, playtest and host card and board games written as rules",
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.AddCommand(
		serveCommand(),
		backupCommand(),
		restoreCommand(),
		copyToPostgresCommand(),
		userCommand(),
		openAPICommand(),
		newCommand(),
		checkCommand(),
		playCommand(),
		testCommand(),
		playtestCommand(),
		replayCommand(),
		worldCommand(),
		simulateCommand(),
		versionCommand(),
	)
	root.SetArgs(args)
	root.SetIn(in)
	// Names, faults and refusals come from files that anyone may have written.
	root.SetOut(terminal.Safe(out))
	root.SetErr(terminal.Safe(errOut))
	if err := root.Execute(); err != nil {
		root.PrintErrln("baize:", err)
		return 1
	}
	return 0
}
