package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/world"
)

func worldCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "world", Short: "Print or check the world's content, and audit its goods"}
	cmd.AddCommand(&cobra.Command{
		Use:   "default",
		Short: "Print the default content, to edit and give to serve --world",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := world.DefaultContent().WriteTo(cmd.OutOrStdout())
			return err
		},
	}, worldCheckCommand(), worldAuditCommand())
	return cmd
}

func readWorld(path string) (*world.Content, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return world.ParseContent(path, text)
}

func worldCheckCommand() *cobra.Command {
	var data dataPlace
	cmd := &cobra.Command{
		Use:   "check FILE",
		Short: "Find the mistakes in a content file",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			content, err := readWorld(args[0])
			if err == nil && data.named() {
				err = data.open(cmd.Context(), func(db *store.DB) error { return world.Fits(cmd.Context(), db, content) })
			}
			if err == nil {
				_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s has no mistakes.\n", args[0])
			}
			return err
		},
	}
	data = addOptionalDataFlags(cmd.Flags(), "also check that it has all that the players in this data `folder` hold")
	return cmd
}

func worldAuditCommand() *cobra.Command {
	var data dataPlace
	cmd := &cobra.Command{
		Use:   "audit",
		Short: "Show where every stone and item came from and is, and fail unless the books balance",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return data.open(cmd.Context(), func(db *store.DB) error {
				books, err := world.Audit(cmd.Context(), db)
				if err != nil {
					return err
				}
				return printBooks(cmd.OutOrStdout(), books)
			})
		},
	}
	data = addDataFlags(cmd.Flags())
	return cmd
}

func printBooks(out io.Writer, books world.Books) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	lines := func(what string, totals []world.Total) {
		for _, t := range totals {
			fmt.Fprintf(table, "  %s\t%s\t%15s\n", what, t.Name, humanize.Comma(t.Quantity))
		}
	}
	for _, a := range books.Accounts {
		fmt.Fprintf(table, "%s: %s made, %s destroyed, %s held\n", a.Item,
			humanize.Comma(world.Sum(a.Sources)), humanize.Comma(world.Sum(a.Sinks)), humanize.Comma(world.Sum(a.Held)))
		lines("source", a.Sources)
		lines("sink", a.Sinks)
		lines("held", a.Held)
	}
	if len(books.Faults) > 0 {
		return errors.Join(table.Flush(), errors.New("the books do not balance:\n"+strings.Join(books.Faults, "\n")))
	}
	fmt.Fprintln(table, "The books balance.")
	return table.Flush()
}
