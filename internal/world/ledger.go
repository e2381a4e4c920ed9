package world

import (
	"fmt"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

// The items that the rules name. All others are the content's.
const (
	Stone = "spirit_stone"
	Rice  = "rice"
)

// A holder is a place where goods can be.
type holder struct {
	kind string
	id   int64
}

const characterKind = "character"

// escrow holds all that is listed on the market.
var escrow = holder{kind: "market"}

func purse(characterID int64) holder { return holder{characterKind, characterID} }
func treasury(sectID int64) holder   { return holder{"sect", sectID} }

// A flow names a source that makes goods, or a sink that destroys them.
type flow string

// Goods are a quantity of one item.
type Goods struct {
	ItemKey  string `json:"itemKey"`
	Quantity int64  `json:"quantity"`
}

// balance returns how much of an item a holder has.
func (v *view) balance(h holder, item string) (n int64, err error) {
	err = v.row(`SELECT quantity FROM world_holdings WHERE kind = $1 AND id = $2 AND item = $3`, h.kind, h.id, item).Scan(&n)
	return n, store.OrMissing(err, nil)
}

// holdings returns all that a holder has, by key.
func (v *view) holdings(h holder) ([]Goods, error) {
	return v.rows(func(g *Goods) []any { return []any{&g.ItemKey, &g.Quantity} },
		`SELECT item, quantity FROM world_holdings WHERE kind = $1 AND id = $2 AND quantity > 0 ORDER BY item`, h.kind, h.id)
}

// mint brings goods into the world.
func (t *txn) mint(source flow, to holder, item string, n int64) error {
	if err := t.record(source, item, n, 0); err != nil {
		return err
	}
	return t.credit(to, item, n)
}

// settle mints the goods whose quantity is positive, and burns those whose is negative.
func (t *txn) settle(f flow, h holder, changes ...Goods) (err error) {
	for _, change := range changes {
		switch {
		case err != nil || change.ItemKey == "":
		case change.Quantity > 0:
			err = t.mint(f, h, change.ItemKey, change.Quantity)
		case change.Quantity < 0:
			err = t.burn(f, h, change.ItemKey, -change.Quantity)
		}
	}
	return err
}

// burn takes goods out of the world. It refuses, and changes nothing, if the holder has too few.
func (t *txn) burn(sink flow, from holder, item string, n int64) error {
	if err := t.debit(from, item, n); err != nil {
		return err
	}
	return t.record(sink, item, 0, n)
}

// burnAll takes all that a holder has out of the world.
func (t *txn) burnAll(sink flow, from holder) error {
	goods, err := t.holdings(from)
	for i := 0; i < len(goods) && err == nil; i++ {
		err = t.burn(sink, from, goods[i].ItemKey, goods[i].Quantity)
	}
	return err
}

// move hands goods over. It refuses, and changes nothing, if the giver has too few.
func (t *txn) move(from, to holder, item string, n int64) error {
	if err := t.debit(from, item, n); err != nil {
		return err
	}
	return t.credit(to, item, n)
}

func (t *txn) credit(h holder, item string, n int64) error {
	if n == 0 {
		return nil
	}
	var balance int64
	err := t.row(`
		INSERT INTO world_holdings (kind, id, item, quantity) VALUES ($1, $2, $3, $4)
		ON CONFLICT (kind, id, item) DO UPDATE SET quantity = world_holdings.quantity + $4 RETURNING quantity`, h.kind, h.id, item, n).Scan(&balance)
	if err == nil {
		t.noteBalance(h, item, balance)
	}
	return err
}

func (t *txn) debit(h holder, item string, n int64) error {
	switch {
	case n < 0:
		return fmt.Errorf("%d %s would be taken from %v", n, item, h)
	case n == 0:
		return nil
	}
	var balance int64
	err := t.row(`
		UPDATE world_holdings SET quantity = quantity - $4 WHERE kind = $1 AND id = $2 AND item = $3 AND quantity >= $4
		RETURNING quantity`, h.kind, h.id, item, n).Scan(&balance)
	if err != nil {
		return store.OrMissing(err, tooFew(item, n))
	}
	t.noteBalance(h, item, balance)
	return nil
}

// tooFew refuses someone who has less than n of an item.
func tooFew(item string, n int64) error {
	switch item {
	case Stone:
		return refusal.New(refusal.Conflict, "not_enough_stones", "That takes %d spirit stones, which is more than you have.", n)
	case Rice:
		return refusal.New(refusal.Conflict, "not_enough_rice", "That takes %d rice, which is more than you have.", n)
	}
	return refusal.New(refusal.Conflict, "not_enough_items", "You do not have enough of that item.")
}
