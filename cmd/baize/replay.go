package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/catalog"
	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/internal/pool"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/terminal"
	"github.com/baize-games/baize/internal/twin"
	"github.com/baize-games/baize/internal/twin/paper"
)

// A replay is one run of the command.
type replay struct {
	cmd      *cobra.Command
	rules    string // empty if the log is to say
	log      string // a file's name, or a match's id
	language string
}

func replayCommand() *cobra.Command {
	var r replay
	var data dataPlace
	cmd := &cobra.Command{
		Use:   "replay [RULES] LOG",
		Short: "Verify a match's log, and tell it in plain words",
		Long: "Verify a match's log, and tell it in plain words. LOG is a file that a replay or a paper session exported;\n" +
			"with --data or --database, it is the id of either. RULES is needed only for a file whose game is not bundled.",
		Args: func(_ *cobra.Command, args []string) error {
			switch {
			case len(args) == 0 || len(args) > 2:
				return errors.New("name one log, after its rule file if it needs one")
			case len(args) == 2 && data.named():
				return errors.New("a server's data has its matches' rules, so name only the id")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if r.cmd, r.log = cmd, args[len(args)-1]; len(args) == 2 {
				r.rules = args[0]
			}
			if data.named() {
				return data.open(cmd.Context(), r.stored)
			}
			source, err := os.ReadFile(r.log)
			if errors.Is(err, fs.ErrNotExist) && r.rules == "" && data.inEnvironment() {
				return data.open(cmd.Context(), r.stored)
			} else if err != nil {
				return fmt.Errorf("%w; for a match's id, name the server's data with --data or --database", err)
			}
			if paper.IsLog(source) {
				return r.twinFile(source)
			}
			return r.scenarios(source)
		},
	}
	data = addOptionalDataFlags(cmd.Flags(), "a server's data `folder`, in which to find the match")
	cmd.Flags().StringVar(&r.language, "language", "", "en, zh, or another language that the game is translated to")
	return cmd
}

// narrator begins the telling of a match.
func (r *replay) narrator(gameName string, game *engine.Game, viewer engine.Seat, players []string) (*terminal.Narrator, error) {
	if !terminal.Speaks(r.language) && game.Translation(r.language) == nil {
		return nil, fmt.Errorf("%s has no translation to %q", gameName, r.language)
	}
	n := terminal.NewNarrator(r.cmd.OutOrStdout(), game, viewer, players, r.language)
	n.Open(gameName)
	return n, nil
}

// stored tells a match or a twin of a server's.
func (r *replay) stored(db *store.DB) (err error) {
	ctx := r.cmd.Context()
	games := catalog.New(db, pool.New(1))
	if twin.IsID(r.log) {
		var log *paper.Log
		if log, err = twin.ReadLog(ctx, db, games, r.log); err == nil {
			err = r.twin(log)
		}
	} else {
		var audit match.Audit
		if audit, err = match.Examine(ctx, db, games, r.log); err == nil {
			err = r.match(audit)
		}
	}
	return r.placed(err)
}

// placed puts the log's name before an error, if there is one.
func (r *replay) placed(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", r.log, err)
}

// match tells a stored match. One that is still being played keeps its secrets.
func (r *replay) match(audit match.Audit) error {
	viewer := engine.Spectator
	if audit.Over() {
		viewer = engine.Referee
	}
	var players []string
	for _, seat := range audit.Seats {
		players = append(players, seat.Name)
	}
	n, err := r.narrator(audit.GameName, audit.Rules, viewer, players)
	if err != nil {
		return err
	}
	if audit.State != nil {
		n.Moves(audit.State)
	}
	if audit.Flaw != nil {
		return audit.Flaw
	}
	n.Close(audit.State, cmp.Or(audit.Message, string(audit.Ending)))
	return nil
}
