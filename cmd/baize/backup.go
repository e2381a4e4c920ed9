package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/baize-games/baize/internal/store"
)

// addFolderFlag is addDataFlags for a command that takes --database only to say what to use in
// its place. It would otherwise work on a folder that the server has left behind.
func addFolderFlag(flags *pflag.FlagSet) dataPlace {
	data := addDataFlags(flags)
	data.database.Hidden = true
	return data
}

func backupCommand() *cobra.Command {
	var data dataPlace
	cmd := &cobra.Command{
		Use:   "backup [FILE|FOLDER]",
		Short: "Copy all of a server's data to one file, whether or not it is running",
		Long: "Copy all of a server's data to one file, whether or not it is running.\n\n" +
			"In a folder, by default the current one, the file is named after the time. No file is ever overwritten.\n" +
			"For a server on PostgreSQL, use pg_dump.",
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			dir, err := data.where()
			if err == nil && store.IsURL(dir) {
				err = errors.New("this backs up a data folder; for PostgreSQL, use pg_dump --format=custom --file=FILE URL")
			}
			if err := cmp.Or(err, checkData(dir)); err != nil {
				return err
			}
			file := append(args, ".")[0]
			if info, err := os.Stat(file); err == nil && info.IsDir() {
				file = filepath.Join(file, time.Now().UTC().Format("baize-20060102-150405.db.gz"))
			} else if file != "" && os.IsPathSeparator(file[len(file)-1]) {
				return fmt.Errorf("there is no folder %s", file)
			}
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM) // to clear up
			defer stop()
			if err := store.Backup(ctx, dir, file); err != nil {
				return fmt.Errorf("back up %s: %w", dir, err)
			}
			info, err := os.Stat(file)
			if err != nil {
				return err
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Backed up %s to %s (%s)\n", dir, file, humanize.Bytes(uint64(info.Size())))
			return err
		},
	}
	data = addFolderFlag(cmd.Flags())
	return cmd
}

func restoreCommand() *cobra.Command {
	var (
		data           dataPlace
		replace, check bool
	)
	cmd := &cobra.Command{
		Use:   "restore FILE",
		Short: "Verify a backup, and put it in the data folder of a stopped server",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			file, out := args[0], cmd.OutOrStdout()
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM) // to clear up
			defer stop()
			if check {
				if err := store.Verify(ctx, file); err != nil {
					return fmt.Errorf("check %s: %w", file, err)
				}
				_, err := fmt.Fprintf(out, "%s is whole, and this version can restore it\n", file)
				return err
			}
			dir, err := data.where()
			if err != nil {
				return err
			} else if store.IsURL(dir) {
				return errors.New("this restores to a data folder: give one with --data, and then use baize copy-to-postgres; for a file from pg_dump, use pg_restore")
			}
			kept, err := store.Restore(ctx, file, dir, replace)
			if kept != "" {
				fmt.Fprintf(out, "The earlier data is in %s\n", kept)
			}
			if errors.Is(err, store.ErrOccupied) {
				return fmt.Errorf("%w; give --replace to set that aside, or choose another folder with --data", err)
			} else if err != nil {
				return fmt.Errorf("restore %s: %w", file, err)
			}
			_, err = fmt.Fprintf(out, "Restored %s to %s\n", file, dir)
			return err
		},
	}
	data = addFolderFlag(cmd.Flags())
	cmd.Flags().BoolVar(&replace, "replace", false, "move the data that is there to a subfolder, in place of refusing")
	cmd.Flags().BoolVar(&check, "check", false, "only verify the backup")
	cmd.MarkFlagsMutuallyExclusive("replace", "check")
	return cmd
}
