package room

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

const (
	maxChatLines  = 100 // that a room keeps
	maxLineLength = 300
	maxMessageID  = 64
)

// A Line is something said in a room. Only members read or write there: a spectator
// who could speak could coach, and friends who talk do not expect an audience.
type Line struct {
	Number       int64 // from 1, in the order said
	UserID, Name string
	Text         string
	SaidAt       int64

	messageID string
}

// Say adds a line to the chat of the user's room, which they name so that a line
// sent late cannot land in the next. A line that the room has under the same
// messageID is returned instead. Otherwise allow is asked, once, and may refuse.
func (s *Service) Say(ctx context.Context, userID, code, messageID, text string, allow func() error) (line Line, err error) {
	text = strings.TrimSpace(text)
	if err := refusal.CheckLine("A message", text, maxLineLength); err != nil {
		return Line{}, err
	}
	if err := refusal.CheckText("A message's id", messageID, maxMessageID); err != nil {
		return Line{}, err
	}
	allow = sync.OnceValue(allow)
	err = s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		room, err := s.own(ctx, tx, userID, code)
		if err != nil {
			return err
		}
		lines, err := chat(ctx, tx, room.ID)
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(lines, func(l Line) bool { return messageID != "" && l.messageID == messageID && l.UserID == userID }); i >= 0 {
			if line = lines[i]; line.Text != text {
				return refusal.New(refusal.Conflict, "message_reused", "That id was given to another message.")
			}
			return nil
		}
		speaker := room.member(userID)
		if speaker.Silenced {
			return refusal.New(refusal.Forbidden, "silenced", "The host has silenced you in this room.")
		}
		if err := allow(); err != nil {
			return err
		}
		line = Line{Number: 1, UserID: userID, Name: speaker.Name, Text: text, SaidAt: time.Now().UnixMilli()}
		if len(lines) > 0 {
			line.Number += lines[len(lines)-1].Number
		}
		tx.Touch(chatOf(room.ID))
		tx.AfterCommit(func() { s.OnLine(room.Code, line) })
		if err := tx.Exec(ctx, `INSERT INTO room_chat (room_id, number, user_id, name, message_id, text, said_at) VALUES ($1, $2, $3, $4, $5, $6, $7)`,
			room.ID, line.Number, userID, line.Name, messageID, text, line.SaidAt); err != nil {
			return err
		}
		return tx.Exec(ctx, `DELETE FROM room_chat WHERE room_id = $1 AND number <= $2`, room.ID, line.Number-maxChatLines)
	})
	return line, err
}

// Chat returns the lines that a user's room has kept, the latest last.
func (s *Service) Chat(ctx context.Context, userID, code string) ([]Line, error) {
	return store.Read(ctx, s.db, func(r store.Reader) ([]Line, error) {
		room, err := s.own(ctx, r, userID, code)
		if err != nil {
			return nil, err
		}
		return chat(ctx, r, room.ID)
	})
}

// Lines is Chat for a caller who has just found its user in the room.
func (s *Service) Lines(ctx context.Context, room Room) ([]Line, error) {
	return s.chats.Get(s.db, room.ID, func() (store.Fact[[]Line], error) {
		lines, err := chat(ctx, s.db, room.ID)
		return chatFact(room.ID, lines), err
	})
}

// chatOf is the subject of what is said in a room.
func chatOf(roomID string) string { return "chat of " + roomID }

// chatFact rests on the speakers too, whose lines change when they sign in or are erased.
func chatFact(roomID string, lines []Line) store.Fact[[]Line] {
	fact := store.Fact[[]Line]{Answer: lines, Keys: []string{roomID}, Subjects: []string{chatOf(roomID)}}
	for _, line := range lines {
		fact.Subjects = append(fact.Subjects, line.UserID)
	}
	return fact
}

func chat(ctx context.Context, r store.Reader, roomID string) ([]Line, error) {
	return store.Select(ctx, r, func(l *Line) []any { return []any{&l.Number, &l.UserID, &l.Name, &l.messageID, &l.Text, &l.SaidAt} },
		`SELECT number, user_id, name, message_id, text, said_at FROM room_chat WHERE room_id = $1 ORDER BY number`, roomID)
}

// own returns a user's room if it has the given code. It refuses all other codes
// alike, so that it is no way to guess at them.
func (s *Service) own(ctx context.Context, r store.Reader, userID, code string) (Room, error) {
	room, err := s.of(ctx, r, userID)
	if errors.Is(err, ErrNoRoom) || err == nil && !room.Named(code) {
		return Room{}, ErrNotMember
	}
	return room, err
}
