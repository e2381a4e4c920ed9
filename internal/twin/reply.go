package twin

import (
	"context"
	"database/sql"
	"fmt"
	"strings"
	"time"

	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/twin/paper"
)

// maxSideReplies is how many rejections, and acknowledgements of CHECKPOINT, a twin keeps.
// The acknowledgement of an event is kept for as long as the event is.
const maxSideReplies = 1000

// The types of reply.
const (
	Ack       = "ACK"
	Rejection = "REJECTED"
	News      = "EVENT" // an ACK as the other connections get it
)

// A Reply is the answer to a command.
type Reply struct {
	Type      string `json:"type" enum:"ACK,REJECTED,EVENT"`
	CommandID string `json:"commandId"`
	Version   int    `json:"version" doc:"The twin's, when the command was first answered"`

	Event *paper.Event `json:"event,omitzero" doc:"In an ACK, but for that of a CHECKPOINT"`
	Hash  string       `json:"hash,omitzero" doc:"Of the state, in an ACK"`

	Code    string      `json:"code,omitzero"`
	Message string      `json:"message,omitzero"`
	Words   paper.Words `json:"words,omitzero" doc:"The message in both languages"`
}

// Rejected returns the reply that refuses a message. Being too large comes before any other reason.
func Rejected(message []byte, version int, why *paper.Refusal) Reply {
	if len(message) > MaxMessageBytes {
		why = errTooLarge
	}
	return Reply{Type: Rejection, CommandID: commandIDIn(message), Version: version, Code: why.Code, Message: why.Words.En, Words: why.Words}
}

// An answer is a reply as it is stored.
type answer struct {
	Reply
	// digest is that of the command, if its id now stands for this reply. One that was
	// refused before its id was looked up leaves the id free.
	digest  string
	message []byte
}

// key is the command id that the answer takes, if any.
func (a answer) key() sql.NullString {
	return sql.NullString{String: a.CommandID, Valid: a.digest != ""}
}

func (a answer) save(ctx context.Context, tx *store.Tx, id string) error {
	number, command := 0, ""
	if a.Event == nil {
		if err := tx.QueryRowContext(ctx, `SELECT COALESCE(MAX(number), 0) + 1 FROM twin_replies WHERE twin_id = $1`, id).Scan(&number); err != nil {
			return err
		}
		if err := tx.Exec(ctx, `DELETE FROM twin_replies WHERE twin_id = $1 AND number BETWEEN 1 AND $2`, id, number-maxSideReplies); err != nil {
			return err
		}
		command = strings.ReplaceAll(strings.ToValidUTF8(fmt.Sprintf("%.1000s", a.message), "\uFFFD"), "\x00", "\uFFFD")
	}
	return tx.Exec(ctx, `
		INSERT INTO twin_replies (twin_id, number, command_id, digest, command, refused, reply, made_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
		id, number, a.key(), a.digest, command, a.Type == Rejection,
		store.JSON{Of: a.Reply}, time.Now().UnixMilli())
}

// answered returns what a command id stands for. Its digest is empty if that is nothing.
func answered(ctx context.Context, r store.Reader, id, commandID string) (a answer, err error) {
	err = r.QueryRowContext(ctx, `SELECT digest, reply FROM twin_replies WHERE twin_id = $1 AND command_id = $2`, id, commandID).
		Scan(&a.digest, store.JSON{Of: &a.Reply})
	return a, store.OrMissing(err, nil)
}

// Refused is a rejection, as it is kept to be explained later.
type Refused struct {
	Number  int    `json:"number" doc:"It rises with time"`
	MadeAt  int64  `json:"madeAt"`
	Command string `json:"command" doc:"The start of the message; empty if it is a checkpoint that was refused"`
	Reply   Reply  `json:"reply"`
}

// Rejections gives the facilitator up to limit of those with a number below before, the latest first.
func (s *Service) Rejections(ctx context.Context, pass Pass, before, limit int) ([]Refused, error) {
	if err := pass.facilitates(); err != nil {
		return nil, err
	}
	return store.Select(ctx, s.db, func(r *Refused) []any { return []any{&r.Number, &r.MadeAt, &r.Command, store.JSON{Of: &r.Reply}} }, `
		SELECT number, made_at, command, reply FROM twin_replies
		WHERE twin_id = $1 AND number BETWEEN 1 AND $2 AND refused ORDER BY number DESC LIMIT $3`, pass.ID, before-1, limit)
}
