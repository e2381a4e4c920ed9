package world

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"time"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

const maxCommandID = 128

// A Command says who asks for a change.
type Command struct {
	UserID string
	// ID is the sender's own name for the command, if it gave one. Sent again while
	// that is remembered, the command changes nothing and gets its first reply.
	ID string
}

// A command's id is remembered for so long, or until its user has sent so many more.
const (
	commandLifetime = 7 * 24 * time.Hour
	keptCommands    = 10_000
)

var errCommandReused = refusal.New(refusal.Conflict, "command_reused", "That commandId belongs to a different command.")

// A request is what a command asks.
type request struct {
	digest string // of its name and arguments, so that an id cannot be taken for another command's
	lane   lane
}

func (l lane) request(name string, args ...any) request {
	text, _ := json.Marshal(args) // they came as JSON
	sum := sha256.Sum256(append([]byte(name), text...))
	return request{hex.EncodeToString(sum[:12]), l}
}

// once is write for a command. The reply must survive a trip through JSON. A command
// that is refused leaves no trace, and may be tried again under the same id.
func (s *Service) once[R any](ctx context.Context, cmd Command, req request, work func(*txn) (R, error)) (reply R, err error) {
	if err := refusal.CheckText("The commandId", cmd.ID, maxCommandID); err != nil {
		return reply, err
	}
	err = s.write(ctx, req.lane, func(t *txn) (err error) {
		reply = *new(R) // or a stored reply would be laid over that of a run that was undone
		if cmd.ID != "" {
			var first string
			err := t.row(`SELECT request, reply FROM world_commands WHERE user_id = $1 AND command_id = $2`, cmd.UserID, cmd.ID).Scan(&first, store.JSON{Of: &reply})
			if first != "" && first != req.digest {
				return errCommandReused
			}
			if err == nil || store.OrMissing(err, nil) != nil {
				return err
			}
		}
		if reply, err = work(t); err != nil || cmd.ID == "" {
			return err
		}
		return t.exec(`INSERT INTO world_commands (user_id, command_id, request, reply, applied_at) VALUES ($1, $2, $3, $4, $5)`,
			cmd.UserID, cmd.ID, req.digest, store.JSON{Of: reply}, t.now)
	})
	return reply, err
}

// command is once for a user who must have a character. Work must save what it changes.
func (s *Service) command[R any](ctx context.Context, cmd Command, req request, work func(t *txn, me *Character) (R, error)) (R, error) {
	return s.once(ctx, cmd, req, func(t *txn) (reply R, err error) {
		me, err := t.characterOf(cmd.UserID)
		if err != nil {
			return reply, err
		}
		reply, err = work(t, me)
		t.touch(me.ID)
		return reply, err
	})
}
