package main

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"
)

func checkCommand() *cobra.Command {
	var file ruleFile
	cmd := &cobra.Command{
		Use:   "check RULES",
		Short: "List every mistake in a rule file",
		Args:  needsRules(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			design, game, err := file.open(cmd, args[0])
			if err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "%s has no mistakes: %s players, %s.\n", design.Name, design.Players, english.Plural(len(game.Faces()), "card", ""))
			for _, option := range game.Options() {
				fmt.Fprintf(cmd.OutOrStdout(), "  --option %s=%q  %s: %s\n", option.Name, option.Chosen, option.Label, strings.Join(option.Values, ", "))
			}
			return nil
		},
	}
	file.addFlags(cmd)
	return cmd
}
