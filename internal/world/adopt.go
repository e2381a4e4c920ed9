package world

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/baize-games/baize/internal/store"
)

// Fits returns what New would refuse the content for, and changes nothing.
func Fits(ctx context.Context, db *store.DB, content *Content) error {
	undo := errors.New("it fits")
	err := newService(db, content).write(ctx, func(t *txn) error { return cmp.Or(t.adopt(), undo) })
	if errors.Is(err, undo) {
		return nil
	}
	return err
}

// adopt brings what is stored into line with the content. Content that lacks
// something in use is refused, since nothing that a player has may be lost to an edit.
func (t *txn) adopt() error {
	if err := errors.Join(t.checkHeldItems(), t.adoptRealms()); err != nil {
		return err
	}
	return t.openCampaign()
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
		in, err := t.rows((*Character).fields, `SELECT `+characterColumns+` FROM world_characters WHERE realm = $1 AND user_id IS NOT NULL`, from)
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
