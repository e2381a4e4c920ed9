package world

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/baize-games/baize/internal/store"
)

// Books are the accounts of the whole world at one moment.
type Books struct {
	Accounts []Account // by item
	Faults   []string  // none if the books balance
}

// An Account is where all of one item came from, went and is.
type Account struct {
	Item    string
	Sources []Total
	Sinks   []Total
	Held    []Total // by kind of holder
}

// A Total is a named quantity.
type Total struct {
	Name     string
	Quantity int64
}

// Sum adds totals up.
func Sum(totals []Total) (sum int64) {
	for _, t := range totals {
		sum += t.Quantity
	}
	return sum
}

// Audit counts everything that is held, and checks it against the sources and sinks.
func Audit(ctx context.Context, db *store.DB) (Books, error) {
	return store.Read(ctx, db, func(r store.Reader) (books Books, err error) {
		v := &view{Reader: r, ctx: ctx}
		totals := func(query string, args ...any) map[string][]Total {
			byItem, failed := v.totals(query, args...)
			err = errors.Join(err, failed)
			return byItem
		}
		sources := totals(`SELECT item, flow, SUM(created) FROM world_flows WHERE created <> 0 GROUP BY item, flow ORDER BY flow`)
		sinks := totals(`SELECT item, flow, SUM(destroyed) FROM world_flows WHERE destroyed <> 0 GROUP BY item, flow ORDER BY flow`)
		held := totals(`SELECT item, kind, SUM(quantity) FROM world_holdings WHERE quantity <> 0 GROUP BY item, kind ORDER BY kind`)
		escrowed := totals(`SELECT item, kind, quantity FROM world_holdings WHERE kind = $1`, escrow.kind)
		listed := totals(`SELECT item, 'listed', SUM(quantity) FROM world_listings GROUP BY item`)
		stranded := totals(`
			SELECT item, kind, SUM(quantity) FROM world_holdings
			WHERE kind = $1 AND id NOT IN (SELECT id FROM world_characters WHERE user_id IS NOT NULL) OR kind = $2 AND id NOT IN (SELECT id FROM world_sects)
			GROUP BY item, kind`, characterKind, treasury(0).kind)

		var items []string
		for _, byItem := range []map[string][]Total{sources, sinks, held, listed} {
			items = slices.AppendSeq(items, maps.Keys(byItem))
		}
		slices.Sort(items)
		for _, item := range slices.Compact(items) {
			books.Accounts = append(books.Accounts, Account{item, sources[item], sinks[item], held[item]})
			if want, got := Sum(sources[item])-Sum(sinks[item]), Sum(held[item]); got != want {
				books.Faults = append(books.Faults, fmt.Sprintf("%s: %d are held, but the sources and sinks leave %d", item, got, want))
			}
			if want, got := Sum(listed[item]), Sum(escrowed[item]); got != want {
				books.Faults = append(books.Faults, fmt.Sprintf("%s: %d are in escrow, but %d are listed", item, got, want))
			}
			if n := Sum(stranded[item]); n != 0 {
				books.Faults = append(books.Faults, fmt.Sprintf("%s: %d belong to characters or sects that are gone", item, n))
			}
		}
		return books, err
	})
}

// totals runs a query for an item, a name and a quantity, and groups its rows by the item.
func (v *view) totals(query string, args ...any) (map[string][]Total, error) {
	type row struct {
		item string
		Total
	}
	rows, err := v.rows(func(r *row) []any { return []any{&r.item, &r.Name, &r.Quantity} }, query, args...)
	byItem := map[string][]Total{}
	for _, r := range rows {
		byItem[r.item] = append(byItem[r.item], r.Total)
	}
	return byItem, err
}
