package world

import (
	"context"
	"database/sql"

	"github.com/baize-games/baize/internal/store"
)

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

// rowsAmong is store.SelectAmong.
func (v *view) rowsAmong[T, K any](fields func(*T) []any, keys []K, query string) ([]T, error) {
	return store.SelectAmong(v.ctx, v, fields, keys, query)
}

func (v *view) exists(query string, args ...any) (bool, error) {
	return store.Exists(v.ctx, v, query, args...)
}

// refuseIf returns refusal if a query has any row.
func (v *view) refuseIf(refusal error, query string, args ...any) error {
	found, err := v.exists(query, args...)
	if found {
		return refusal
	}
	return err
}

func (s *Service) view(ctx context.Context, r store.Reader) (view, error) {
	content, err := s.contentIn(ctx, r)
	return view{r, ctx, content, s.Crowd, s.Now().UnixMilli()}, err
}

// read runs work against one state of the world.
func (s *Service) read[R any](ctx context.Context, work func(*view) (R, error)) (R, error) {
	return store.Read(ctx, s.db, func(r store.Reader) (result R, err error) {
		v, err := s.view(ctx, r)
		if err != nil {
			return result, err
		}
		return work(&v)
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
	tx      *store.Tx
	pending pending
	news    dispatch
}

// transact runs work in tx, and returns what there is to announce after the commit.
func (s *Service) transact(ctx context.Context, tx *store.Tx, work func(*txn) error) (dispatch, error) {
	v, err := s.view(ctx, tx)
	if err != nil {
		return dispatch{}, err
	}
	t := &txn{view: v, tx: tx}
	if err := work(t); err != nil {
		return dispatch{}, err
	}
	return t.news, t.post()
}

// A lane is for writes that are bound to share a row, such as a counter or a city. Where
// writes run side by side, those of one lane queue in place of spoiling one another.
type lane string

const (
	anyLane      lane = ""
	campaignLane lane = "world/campaign"
	chatLane     lane = "world/chat"
	duelLane     lane = "world/duels"
	marketLane   lane = "world/market"
	sectLane     lane = "world/sects"
)

// write runs work as one transaction, and announces its events once it is on disk.
// As with [store.DB.Write], work may be run again, and others may be waiting for it.
func (s *Service) write(ctx context.Context, in lane, work func(*txn) error) error {
	var (
		news  dispatch
		serve func(func())
	)
	giveUp := func() {
		if serve != nil {
			go serve(func() {})
			serve = nil
		}
	}
	err := s.db.WriteInTurn(ctx, string(in), func(ctx context.Context, tx *store.Tx) (err error) {
		giveUp() // the place of a run that was undone
		if news, err = s.transact(ctx, tx, work); err == nil && len(news.Events) > 0 {
			serve = s.queue.join()
		}
		return err
	})
	if err != nil {
		giveUp()
	} else if serve != nil {
		serve(func() { s.announce(ctx, news) })
	}
	return err
}

func (t *txn) exec(query string, args ...any) error { return t.tx.Exec(t.ctx, query, args...) }

// nextID returns a new id for a kind of thing. They count from 1, in the order of their commits.
func (t *txn) nextID(kind string) (id int64, err error) {
	err = t.row(`INSERT INTO world_ids (kind, last) VALUES ($1, 1) ON CONFLICT (kind) DO UPDATE SET last = world_ids.last + 1 RETURNING last`, kind).Scan(&id)
	return id, err
}

func (v *view) lastID(kind string) (id int64, err error) {
	err = v.row(`SELECT last FROM world_ids WHERE kind = $1`, kind).Scan(&id)
	return id, store.OrMissing(err, nil)
}
