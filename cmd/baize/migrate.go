package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/baize-games/baize/internal/catalog"
	"github.com/baize-games/baize/internal/cluster"
	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/internal/pool"
	"github.com/baize-games/baize/internal/store"
)

func copyToPostgresCommand() *cobra.Command {
	var dir, database string
	cmd := &cobra.Command{
		Use:   "copy-to-postgres",
		Short: "Copy all of a stopped server's data folder to an empty PostgreSQL database",
		Long: "Copy all of a stopped server's data folder to an empty PostgreSQL database, for serve --database.\n\n" +
			"The copy is one transaction, and is verified: if it fails or is interrupted, just run it again.\n" +
			"The folder keeps its data. BAIZE_DATABASE keeps the URL's password out of the process list.",
		Args:    cobra.NoArgs,
		PreRunE: readEnvironment,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := cmp.Or(checkFolder(dir), checkURL(database), checkData(dir)); err != nil {
				return err
			}
			claim, err := store.Claim(dir)
			if err != nil {
				return err
			}
			defer claim.Close()
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			err = withDB(ctx, dir, func(db *store.DB) error { return copyToPostgres(ctx, db, database, cmd.OutOrStdout()) })
			switch {
			case errors.Is(err, store.ErrNotEmpty):
				return fmt.Errorf("%w; create a new database, and start no server on it before the copy", err)
			case errors.Is(err, store.ErrUncertain):
				return fmt.Errorf("%w; run this again, and if the database holds data, the copy is whole", err)
			case err != nil:
				return fmt.Errorf("nothing was copied: %w", err)
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Serve it with --database from now on: %s keeps its data, but gets no more.\n", dir)
			return err
		},
	}
	addDataFlag(cmd.Flags(), &dir)
	cmd.Flags().StringVar(&database, "database", "", "`URL` of the empty database, such as postgres://USER:PASSWORD@HOST/NAME")
	return cmd
}

func copyToPostgres(ctx context.Context, db *store.DB, database string, out io.Writer) error {
	// Only a lone server reads the journal, in which one that was killed has left its last moves.
	matches, err := match.New(ctx, db, cluster.Alone(), catalog.New(db, pool.New(1)), match.Bots{}, slog.Default())
	if err != nil {
		return err
	}
	if err := matches.Flush(ctx); err != nil {
		return fmt.Errorf("empty the journal: %v", err) //nolint:errorlint // its ErrUncertain is not the copy's
	}

	var rows int64
	began, shown := time.Now(), time.Now()
	foreign, err := db.CopyTo(ctx, database, func(c store.Copied) {
		switch {
		case c.Verified && c.Rows > 0:
			rows += c.Rows
			fmt.Fprintf(out, "%-24s %13s\n", c.Table, humanize.Comma(c.Rows))
			if c.Mended > 0 {
				fmt.Fprintf(out, "  texts whose NUL or invalid UTF-8 became U+FFFD: %d\n", c.Mended)
			}
		case !c.Verified && time.Since(shown) > 5*time.Second:
			fmt.Fprintf(out, "%-24s %13s of %s...\n", c.Table, humanize.Comma(c.Rows), humanize.Comma(c.Total))
		default:
			return
		}
		shown = time.Now()
	})
	if err != nil {
		return err
	}
	for _, table := range foreign {
		fmt.Fprintf(out, "The table %s is not Baize's, and was left out.\n", table)
	}
	fmt.Fprintf(out, "Copied and verified %s rows in %s.\n", humanize.Comma(rows), time.Since(began).Round(100*time.Millisecond))
	return nil
}
