package world

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/baize-games/baize/internal/refusal"
)

const (
	// maxConversations bounds a player's list of them.
	maxConversations = 50
	// linesAtOnce bounds one read of a node that is catching up.
	linesAtOnce = 500
	// lineIDs number all chat, and so give it one order.
	lineIDs = "line"
)

type (
	// WorldChat is the data of chat_world.
	WorldChat struct {
		Person
		Content   string `json:"content"`
		Timestamp int64  `json:"timestamp"`
	}
	// PrivateChat is the data of chat_private.
	PrivateChat struct {
		FromPlayerID int64  `json:"fromPlayerId"`
		FromName     string `json:"fromName"`
		ToPlayerID   int64  `json:"toPlayerId"`
		Content      string `json:"content"`
		Timestamp    int64  `json:"timestamp"`
	}
	// A Line is something that was said, to the world or to one other.
	Line struct {
		ID int64 `json:"id" doc:"Rises in the order said"`
		WorldChat
	}
	// A Conversation is the private chat with one other character.
	Conversation struct {
		With Person `json:"with"`
		Last Line   `json:"last"`
	}
)

const (
	lineColumns = `l.id, from_id, speaker.name, content, said_at`
	fromLines   = ` FROM world_chat l JOIN world_characters speaker ON speaker.id = from_id `
)

func (l *Line) fields() []any { return []any{&l.ID, &l.PlayerID, &l.Name, &l.Content, &l.Timestamp} }

// A channel is a pair of characters, the lower id first. The zero channel is the world's.
type channel struct{ low, high int64 }

func between(a, b int64) channel { return channel{min(a, b), max(a, b)} }

var errEmptyLine = refusal.New(refusal.Malformed, "invalid_text", "The message must not be empty.")

// Say says something to one character, or with 0 for it to the world.
func (s *Service) Say(ctx context.Context, cmd Command, toID int64, content string) (Line, error) {
	if strings.TrimSpace(content) == "" {
		return Line{}, errEmptyLine
	}
	if err := refusal.CheckText("The message", content, s.Content().Chat.MaxLength); err != nil {
		return Line{}, err
	}
	return s.once(ctx, cmd, chatLane.request("say", toID, content), func(t *txn) (line Line, err error) {
		me, err := t.characterOf(cmd.UserID)
		if err != nil {
			return line, err
		}
		if toID != 0 {
			if _, err := t.other(me, toID); err != nil {
				return line, err
			}
		}
		line.WorldChat = WorldChat{me.person(), content, t.now}
		if line.ID, err = t.nextID(lineIDs); err != nil {
			return line, err
		}
		t.news = dispatch{Events: []Event{line.event(toID)}, Line: line.ID}
		rules := t.content.Chat
		if toID == 0 {
			return line, t.keepLine(channel{}, line, rules.WorldHistory)
		}
		return line, cmp.Or(t.keepLine(between(me.ID, toID), line, rules.PrivateHistory), t.exec(`
			INSERT INTO world_conversations (character_id, partner_id, last_id) VALUES ($1, $2, $3), ($2, $1, $3)
			ON CONFLICT (character_id, partner_id) DO UPDATE SET last_id = $3`, me.ID, toID, line.ID))
	})
}

// event tells of a line to one character, or with 0 for it to the world.
func (l *Line) event(toID int64) Event {
	if toID == 0 {
		return Event{Type: "chat_world", Data: l.WorldChat}
	}
	return Event{"chat_private", PrivateChat{l.PlayerID, l.Name, toID, l.Content, l.Timestamp}, []int64{l.PlayerID, toID}}
}

// chatAfter returns the events of the lines that are kept after an id, and the id that they reach.
func (v *view) chatAfter(id int64) (events []Event, reached int64, err error) {
	if reached, err = v.lastID(lineIDs); err != nil || reached == id {
		return nil, id, err
	}
	type addressed struct {
		Line
		toID int64
	}
	lines, err := v.rows(func(l *addressed) []any { return append(l.fields(), &l.toID) }, `
		SELECT `+lineColumns+`, CASE low_id WHEN from_id THEN high_id ELSE low_id END`+fromLines+`WHERE l.id > $1 ORDER BY l.id LIMIT $2`, id, linesAtOnce)
	for _, l := range lines {
		events = append(events, l.event(l.toID))
	}
	if len(lines) == linesAtOnce {
		reached = lines[linesAtOnce-1].ID
	}
	return events, reached, err
}

// keepLine adds a line to a channel, which keeps only its latest.
func (t *txn) keepLine(ch channel, line Line, keep int) error {
	return cmp.Or(
		t.exec(`INSERT INTO world_chat (low_id, high_id, id, from_id, content, said_at) VALUES ($1, $2, $3, $4, $5, $6)`,
			ch.low, ch.high, line.ID, line.PlayerID, line.Content, line.Timestamp),
		t.exec(`DELETE FROM world_chat WHERE low_id = $1 AND high_id = $2 AND id <= (
			SELECT id FROM world_chat WHERE low_id = $1 AND high_id = $2 ORDER BY id DESC LIMIT 1 OFFSET $3)`, ch.low, ch.high, keep),
	)
}

// Chat returns the latest lines, the oldest first, that a user's character has exchanged
// with another, or with 0 for it those said to the world.
func (s *Service) Chat(ctx context.Context, userID string, withID int64) ([]Line, error) {
	return s.readAs(ctx, userID, func(v *view, me *Character) ([]Line, error) {
		ch, limit := channel{}, v.content.Chat.WorldHistory
		if withID != 0 {
			ch, limit = between(me.ID, withID), v.content.Chat.PrivateHistory
		}
		lines, err := v.rows((*Line).fields, `
			SELECT `+lineColumns+fromLines+`
			WHERE low_id = $1 AND high_id = $2 ORDER BY l.id DESC LIMIT $3`, ch.low, ch.high, limit)
		slices.Reverse(lines)
		return lines, err
	})
}

// Conversations returns the latest of a user's character, the newest first.
func (s *Service) Conversations(ctx context.Context, userID string) ([]Conversation, error) {
	return s.readAs(ctx, userID, func(v *view, me *Character) ([]Conversation, error) {
		return v.rows(func(c *Conversation) []any { return append(c.Last.fields(), &c.With.PlayerID, &c.With.Name) }, `
			SELECT `+lineColumns+`, partner.id, partner.name FROM world_conversations JOIN world_chat l ON l.id = last_id
			JOIN world_characters speaker ON speaker.id = from_id JOIN world_characters partner ON partner.id = partner_id
			WHERE character_id = $1 ORDER BY last_id DESC LIMIT $2`, me.ID, maxConversations)
	})
}
