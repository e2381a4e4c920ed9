package match

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/store"
)

// GameIDs is a subquery for the games that have been played. It is quick only with a condition on game_id.
const GameIDs = `SELECT game_id FROM matches`

// erasedAtOnce keeps a long history from holding up other writes.
const erasedAtOnce = 50

// Export is an account.Export. It gives each match's players and result and, once it is
// over, the user's own moves: never a shuffle, or another player's move.
func Export(ctx context.Context, to *account.Archive, userID string) error {
	seats, err := store.Select(ctx, to, (*heldSeat).fields, selectSeatsOf, userID)
	for i := 0; i < len(seats) && err == nil; i++ {
		err = seats[i].export(ctx, to)
	}
	return err
}

// A heldSeat is a user's seat in one match.
type heldSeat struct {
	matchID       string
	seat          engine.Seat
	name, message string
	over          bool
}

const selectSeatsOf = `SELECT id, seat, name, message, ending <> '' FROM match_seats JOIN matches ON id = match_id WHERE user_id = $1`

func (h *heldSeat) fields() []any { return []any{&h.matchID, &h.seat, &h.name, &h.message, &h.over} }

func (h *heldSeat) export(ctx context.Context, to *account.Archive) error {
	found, err := to.Rows(ctx, `
		SELECT id, game_id, game_version, game_name, options AS options_json, started_at, ended_at, ending, message
		FROM matches WHERE id = $1`, h.matchID)
	if len(found) == 0 {
		return err
	}
	file := found[0]
	file["own_seat"] = h.seat
	if file["seats"], err = to.Rows(ctx, `SELECT seat, name, bot, team, score, place, won, quit FROM match_seats WHERE match_id = $1 ORDER BY seat`, h.matchID); err != nil {
		return err
	}
	if h.over {
		lines, err := readLog(ctx, to, h.matchID)
		if err != nil {
			return err
		}
		moves := []*engine.Move{}
		for _, l := range lines {
			var entry struct{ Move *engine.Move }
			if err := json.Unmarshal(l.Entry, &entry); err != nil {
				return err
			}
			if entry.Move != nil && entry.Move.Seat == h.seat {
				moves = append(moves, entry.Move)
			}
		}
		file["own_moves"] = moves
	}
	return to.JSON("matches/"+h.matchID+".json", file)
}

// Erase is an account.Erasure. The user's matches stay for the others who played them. Each
// of the user's seats gets an id of its own, so that nothing links one to another.
func (s *Service) Erase(ctx context.Context, userID string) error {
	for more := true; more; {
		if err := s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
			seats, err := store.Select(ctx, tx, (*heldSeat).fields, selectSeatsOf+` LIMIT $2`, userID, erasedAtOnce)
			more = len(seats) == erasedAtOnce
			for i := 0; i < len(seats) && err == nil; i++ {
				err = seats[i].erase(ctx, tx)
				tx.AfterCommit(func() { s.forget(seats[i].matchID) })
			}
			return err
		}); err != nil {
			return err
		}
	}
	return nil
}

func (h *heldSeat) erase(ctx context.Context, tx *store.Tx) error {
	if err := touch(ctx, tx, h.matchID); err != nil {
		return err
	}
	if message := unnamed(h.message, h.name); message != h.message {
		if err := tx.Exec(ctx, `UPDATE matches SET message = $1 WHERE id = $2`, message, h.matchID); err != nil {
			return err
		}
	}
	return tx.Exec(ctx, `UPDATE match_seats SET user_id = $1, name = $2, avatar = '' WHERE match_id = $3 AND seat = $4`,
		fmt.Sprint("deleted-", h.matchID, "-", int(h.seat)), account.DeletedName, h.matchID, h.seat)
}

// unnamed takes a name out of a match's message, which can have it only as its first or last words.
func unnamed(message, name string) string {
	if rest, named := strings.CutPrefix(message, name+" "); named {
		return account.DeletedName + " " + rest
	}
	if rest, named := strings.CutSuffix(message, " "+name+"."); named {
		return rest + " " + account.DeletedName + "."
	}
	return message
}
