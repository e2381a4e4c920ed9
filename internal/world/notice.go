package world

import (
	"cmp"
	"context"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

const (
	// noticeHistory is how many notices are kept.
	noticeHistory = 20
	noticeIDs     = "notice"
)

type (
	// A Notice is the data of system_notice.
	Notice struct {
		Title   string `json:"title"`
		Content string `json:"content"`
		Type    string `json:"type" doc:"Any word, such as maintenance"`
	}
	// A PostedNotice is a Notice that was given.
	PostedNotice struct {
		ID int64 `json:"id"`
		Notice
		PostedAt int64 `json:"postedAt"`
	}
)

// Post gives notice to the whole world. The caller must know that the user may.
func (s *Service) Post(ctx context.Context, cmd Command, n Notice) (PostedNotice, error) {
	if err := cmp.Or(
		refusal.CheckLine("The title", n.Title, 100),
		refusal.CheckText("The content", n.Content, 2000),
		refusal.CheckLine("The type", n.Type, 32),
	); err != nil {
		return PostedNotice{}, err
	}
	return s.once(ctx, cmd, anyLane.request("notice", n), func(t *txn) (PostedNotice, error) {
		id, err := t.nextID(noticeIDs)
		if err != nil {
			return PostedNotice{}, err
		}
		t.news = dispatch{Events: []Event{{Type: NoticeEvent, Data: n}}, Notice: id}
		return PostedNotice{id, n, t.now}, cmp.Or(
			t.exec(`INSERT INTO world_notices (id, title, content, type, posted_at) VALUES ($1, $2, $3, $4, $5)`, id, n.Title, n.Content, n.Type, t.now),
			t.exec(`DELETE FROM world_notices WHERE id <= $1`, id-noticeHistory),
		)
	})
}

const selectNotices = `SELECT id, title, content, type, posted_at FROM world_notices`

func (n *PostedNotice) fields() []any {
	return []any{&n.ID, &n.Title, &n.Content, &n.Type, &n.PostedAt}
}

// Notices returns the latest notices, the newest first.
func (s *Service) Notices(ctx context.Context) ([]PostedNotice, error) {
	return store.Select(ctx, s.db, (*PostedNotice).fields, selectNotices+` ORDER BY id DESC`)
}

// noticesAfter returns the events of the notices that are kept after an id, and the id that they reach.
func (v *view) noticesAfter(id int64) (events []Event, reached int64, err error) {
	notices, err := v.rows((*PostedNotice).fields, selectNotices+` WHERE id > $1 ORDER BY id`, id)
	for _, n := range notices {
		events, id = append(events, Event{Type: NoticeEvent, Data: n.Notice}), n.ID
	}
	return events, id, err
}
