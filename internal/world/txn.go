package world

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"encoding/json"
	"time"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

const maxCommandID = 128

// A view is one state of the world, at one moment.
type view struct {
	store.Reader
	ctx     context.Context
	content *Content
	crowd   Crowd
	now     int64 // in Unix milliseconds, as all times are
}

func (v *view) row(query string, args ...any) *sql.Row {
	return v.QueryRowContext(v.ctx, query, args...)
}

// rows is store.Select.
func (v *view) rows[T any](fields func(*T) []any, query string, args ...any) ([]T, error) {
	return store.Select(v.ctx, v, fields, query, args...)
}

func (v *view) exists(query string, args ...any) (bool, error) {
	return store.Exists(v.ctx, v, query, args...)
}

// read runs work against one state of the world.
func (s *Service) read[R any](ctx context.Context, work func(*view) (R, error)) (R, error) {
	return store.Read(ctx, s.db, func(r store.Reader) (R, error) {
		return work(&view{r, ctx, s.content, s.Crowd, s.Now().UnixMilli()})
	})
}

// readAs is read for a user who must have a character.
func (s *Service) readAs[R any](ctx context.Context, userID string, work func(v *view, me *Character) (R, error)) (R, error) {
	return s.read(ctx, func(v *view) (result R, err error) {
		me, err := v.characterOf(userID)
		if err != nil {
			return result, err
		}
		return work(v, me)
	})
}

// A txn is a view that can be changed, all or not at all.
type txn struct {
	view
	tx     *store.Tx
	events []Event
}

func (s *Service) begin(ctx context.Context, tx *store.Tx) *txn {
	return &txn{view: view{tx, ctx, s.content, s.Crowd, s.Now().UnixMilli()}, tx: tx}
}

func (t *txn) exec(query string, args ...any) error { return t.tx.Exec(t.ctx, query, args...) }

// nextID returns a new id for a kind of thing, counting from 1.
func (t *txn) nextID(kind string) (id int64, err error) {
	err = t.row(`INSERT INTO world_ids (kind, last) VALUES ($1, 1) ON CONFLICT (kind) DO UPDATE SET last = world_ids.last + 1 RETURNING last`, kind).Scan(&id)
	return id, err
}

// write runs work as one transaction, and announces its events once it is on disk.
// Every other write of the server waits while work runs.
func (s *Service) write(ctx context.Context, work func(*txn) error) error {
	var (
		events     []Event
		turn, done chan struct{}
	)
	err := s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		t := s.begin(ctx, tx)
		if err := work(t); err != nil || len(t.events) == 0 {
			return err
		}
		// The callers of one commit wake in any order, so each waits for the one before.
		events, turn, done = t.events, s.announced, make(chan struct{})
		s.announced = done
		return nil
	})
	if done == nil {
		return err
	}
	defer close(done)
	<-turn
	if err == nil {
		s.announce(events)
	}
	return err
}

func (s *Service) announce(events []Event) {
	for _, e := range events {
		s.OnEvent(e)
	}
}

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

// request names a command and its arguments, so that an id cannot be taken for another's.
func request(name string, args ...any) string {
	text, _ := json.Marshal(args) // they came as JSON
	sum := sha256.Sum256(append([]byte(name), text...))
	return hex.EncodeToString(sum[:12])
}

// once is write for a command. The reply must survive a trip through JSON. A command
// that is refused leaves no trace, and may be tried again under the same id.
func (s *Service) once[R any](ctx context.Context, cmd Command, request string, work func(*txn) (R, error)) (reply R, err error) {
	if err := refusal.CheckText("The commandId", cmd.ID, maxCommandID); err != nil {
		return reply, err
	}
	err = s.write(ctx, func(t *txn) (err error) {
		if cmd.ID != "" {
			var first string
			err := t.row(`SELECT request, reply FROM world_commands WHERE user_id = $1 AND command_id = $2`, cmd.UserID, cmd.ID).Scan(&first, store.JSON{Of: &reply})
			if first != "" && first != request {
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
			cmd.UserID, cmd.ID, request, store.JSON{Of: reply}, t.now)
	})
	return reply, err
}

// command is once for a user who must have a character. Work must save what it changes.
func (s *Service) command[R any](ctx context.Context, cmd Command, request string, work func(t *txn, me *Character) (R, error)) (R, error) {
	return s.once(ctx, cmd, request, func(t *txn) (reply R, err error) {
		me, err := t.characterOf(cmd.UserID)
		if err != nil {
			return reply, err
		}
		reply, err = work(t, me)
		t.touch(me.ID)
		return reply, err
	})
}
