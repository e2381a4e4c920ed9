package world

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/baize-games/baize/internal/store"
)

// Fits returns what New would refuse the content for, and changes nothing.
func Fits(ctx context.Context, db *store.DB, content *Content) error {
	undo := errors.New("it fits")
	err := db.Write(ctx, func(ctx context.Context, tx *store.Tx) error { return cmp.Or(opening(ctx, tx, content).adopt(), undo) })
	if errors.Is(err, undo) {
		return nil
	}
	return err
}

// opening is a transaction that goes by new content, and not by what is stored.
func opening(ctx context.Context, tx *store.Tx, content *Content) *txn {
	return &txn{Reader: tx, ctx: ctx, content: content, now: time.Now().UnixMilli(), tx: tx}
}

// open stores the content, unless it is the one that is stored, and lets the calendar resume.
func (s *Service) open(ctx context.Context, content *Content) error {
	e, err := editionOf(content)
	if err != nil {
		return err
	}
	s.edition.Store(e)
	return s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		t := opening(ctx, tx, content)
		changed, err := t.rows(store.Column[int], `
			INSERT INTO world_content (id, digest, content) VALUES (1, $1, $2)
			ON CONFLICT (id) DO UPDATE SET digest = $1, content = $2 WHERE world_content.digest <> $1 RETURNING id`, e.digest, e.text)
		if len(changed) > 0 {
			err = t.adopt()
		}
		if err != nil || !s.node.First() {
			return err
		}
		return t.resumeCalendar()
	})
}

// adopt brings what is stored into line with the content. Content that lacks
// something in use is refused, since nothing that a player has may be lost to an edit.
func (t *txn) adopt() error {
	if err := errors.Join(t.checkHeldItems(), t.adoptRealms()); err != nil {
		return err
	}
	return t.adoptCampaign()
}

func (t *txn) checkHeldItems() error {
	held, err := t.rows(func(g *Goods) []any { return []any{&g.ItemKey, &g.Quantity} }, `
		SELECT item, SUM(quantity) FROM world_holdings WHERE kind IN ($1, $2, $3) AND quantity > 0 GROUP BY item ORDER BY item`,
		characterKind, escrow.kind, treasury(0).kind)
	for _, g := range held {
		if _, known := t.content.item(g.ItemKey); !known {
			err = errors.Join(err, fmt.Errorf("items: %q is gone, but players hold %d; keep it, and stop giving it out", g.ItemKey, g.Quantity))
		}
	}
	return err
}

// adoptRealms keeps each character in the realm of the same key, wherever in the list that now is.
func (t *txn) adoptRealms() error {
	old, err := t.rows(store.Column[string], `SELECT name FROM world_realms ORDER BY realm`)
	if err != nil || slices.EqualFunc(old, t.content.Realms, func(key string, r Realm) bool { return key == r.Key }) {
		return err
	}
	var moved []Character
	for from, key := range old {
		to := t.content.realm(key)
		if to == from {
			continue
		}
		in, err := t.rows((*Character).fields, selectCharacters+` WHERE realm = $1 AND user_id IS NOT NULL`, from)
		switch {
		case err != nil:
			return err
		case to < 0 && len(in) > 0:
			return fmt.Errorf("realms: %q is gone, but %d characters are in it; keep its key, and change its name if you like", key, len(in))
		}
		for _, c := range in {
			c.Realm = to
			moved = append(moved, c)
		}
	}
	for _, c := range moved {
		if err := cmp.Or(t.save(&c), ByRealm.ladder().Rescore(t.ctx, t.tx, c.ID, int64(c.Realm))); err != nil {
			return err
		}
	}
	err = t.exec(`DELETE FROM world_realms`)
	for i := 0; i < len(t.content.Realms) && err == nil; i++ {
		err = t.exec(`INSERT INTO world_realms (realm, name) VALUES ($1, $2)`, i, t.content.Realms[i].Key)
	}
	return err
}
