package world

import (
	"cmp"
	"context"

	"github.com/baize-games/baize/internal/ranking"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

const toMarketFee flow = "market_fee"

type (
	// A Listing is a lot on the market, and the data of market_list.
	Listing struct {
		ID         int64  `json:"listingId"`
		SellerID   int64  `json:"sellerId"`
		SellerName string `json:"sellerName"`
		Goods
		Price     int64 `json:"price" doc:"In spirit stones, for the whole lot"`
		Timestamp int64 `json:"timestamp"`
	}
	// A Sale is the data of market_sold.
	Sale struct {
		ListingID int64  `json:"listingId"`
		BuyerID   int64  `json:"buyerId"`
		BuyerName string `json:"buyerName"`
		Goods
		Price int64 `json:"price"`
	}
	// A MarketPage is some of the listings that were asked for.
	MarketPage struct {
		Listings []Listing `json:"listings"`
		Total    int       `json:"total"`
	}
)

const selectListings = `SELECT l.id, seller_id, name, item, quantity, price, listed_at FROM world_listings l JOIN world_characters c ON c.id = seller_id`

func (l *Listing) fields() []any {
	return []any{&l.ID, &l.SellerID, &l.SellerName, &l.ItemKey, &l.Quantity, &l.Price, &l.Timestamp}
}

// newest has every listing, scored by its id.
const newest ranking.Ladder = "world/market"

// cheapest has the listings of one item, the lowest price for each unit first.
func cheapest(item string) ranking.Ladder { return newest + "/" + ranking.Ladder(item) }

var (
	errNoListing    = refusal.New(refusal.Unknown, "unknown_listing", "That lot is no longer for sale.")
	errOwnListing   = refusal.New(refusal.Forbidden, "own_listing", "You cannot buy your own lot.")
	errNotSeller    = refusal.New(refusal.Forbidden, "not_seller", "Only its seller can take a lot back.")
	errNotTradable  = refusal.New(refusal.Conflict, "not_tradable", "Spirit stones cannot be sold.")
	errBadQuantity  = refusal.New(refusal.Malformed, "invalid_quantity", "The quantity must be at least 1.")
	errManyListings = refusal.New(refusal.Conflict, "too_many_listings", "You have as many lots for sale as you may.")
)

func (r MarketRules) fee(price int64) int64 {
	return min(max(price*r.FeePercent/100, r.MinFee), price)
}

// List puts goods up for sale. They are held in escrow until they are bought or taken back.
func (s *Service) List(ctx context.Context, cmd Command, goods Goods, price int64) (Listing, error) {
	return s.command(ctx, cmd, marketLane.request("list", goods, price), func(t *txn, me *Character) (l Listing, err error) {
		rules := t.content.Market
		switch _, known := t.content.item(goods.ItemKey); {
		case !known:
			return l, errNoItem
		case goods.ItemKey == Stone:
			return l, errNotTradable
		case goods.Quantity < 1:
			return l, errBadQuantity
		case price < 1 || price > rules.MaxPrice:
			return l, refusal.New(refusal.Malformed, "invalid_price", "The price must be from 1 to %d.", rules.MaxPrice)
		}
		if err := t.refuseIf(errManyListings, `SELECT 1 FROM world_listings WHERE seller_id = $1 LIMIT 1 OFFSET $2`, me.ID, rules.MaxListings-1); err != nil {
			return l, err
		}
		if err := t.move(purse(me.ID), escrow, goods.ItemKey, goods.Quantity); err != nil {
			return l, err
		}
		l = Listing{0, me.ID, me.Name, goods, price, t.now}
		if l.ID, err = t.nextID("listing"); err != nil {
			return l, err
		}
		t.emit("market_list", l)
		return l, cmp.Or(
			t.exec(`INSERT INTO world_listings (id, seller_id, item, quantity, price, listed_at) VALUES ($1, $2, $3, $4, $5, $6)`,
				l.ID, me.ID, l.ItemKey, l.Quantity, price, t.now),
			newest.Set(t.ctx, t.tx, l.ID, l.ID),
			cheapest(l.ItemKey).Set(t.ctx, t.tx, l.ID, -price*1_000_000/l.Quantity),
		)
	})
}

func (v *view) listing(id int64) (l Listing, err error) {
	err = v.row(selectListings+` WHERE l.id = $1`, id).Scan(l.fields()...)
	return l, store.OrMissing(err, errNoListing)
}

func (v *view) listingsOf(sellerID int64) ([]Listing, error) {
	return v.rows((*Listing).fields, selectListings+` WHERE seller_id = $1 ORDER BY l.id DESC`, sellerID)
}

// release ends a listing, and hands its goods to a character.
func (t *txn) release(l Listing, to int64) error {
	return cmp.Or(
		t.exec(`DELETE FROM world_listings WHERE id = $1`, l.ID),
		newest.Remove(t.ctx, t.tx, l.ID),
		cheapest(l.ItemKey).Remove(t.ctx, t.tx, l.ID),
		t.move(escrow, purse(to), l.ItemKey, l.Quantity),
	)
}

// Buy buys a whole lot.
func (s *Service) Buy(ctx context.Context, cmd Command, listingID int64) (Sale, error) {
	return s.command(ctx, cmd, marketLane.request("buy", listingID), func(t *txn, me *Character) (Sale, error) {
		l, err := t.listing(listingID)
		switch {
		case err != nil:
			return Sale{}, err
		case l.SellerID == me.ID:
			return Sale{}, errOwnListing
		}
		if err := t.move(purse(me.ID), purse(l.SellerID), Stone, l.Price); err != nil {
			return Sale{}, err
		}
		sale := Sale{l.ID, me.ID, me.Name, l.Goods, l.Price}
		t.emit("market_sold", sale)
		t.touch(l.SellerID)
		return sale, cmp.Or(t.burn(toMarketFee, purse(l.SellerID), Stone, t.content.Market.fee(l.Price)), t.release(l, me.ID))
	})
}

// Cancel takes a lot back.
func (s *Service) Cancel(ctx context.Context, cmd Command, listingID int64) (Listing, error) {
	return s.command(ctx, cmd, marketLane.request("cancel", listingID), func(t *txn, me *Character) (Listing, error) {
		l, err := t.listing(listingID)
		switch {
		case err != nil:
			return l, err
		case l.SellerID != me.ID:
			return l, errNotSeller
		}
		return l, t.release(l, me.ID)
	})
}

// Market returns a page of one item's listings, the cheapest for each unit first,
// or without an item of all listings, the newest first.
func (s *Service) Market(ctx context.Context, itemKey string, offset, limit int) (MarketPage, error) {
	ladder := newest
	if itemKey != "" {
		ladder = cheapest(itemKey)
	}
	return s.read(ctx, func(v *view) (MarketPage, error) {
		rungs, total, err := ladder.Page(ctx, v, offset, limit)
		if err != nil {
			return MarketPage{}, err
		}
		listings, err := v.rowsAt(rungs, (*Listing).fields, func(l Listing) int64 { return l.ID }, selectListings+` WHERE l.id IN (...)`)
		return MarketPage{listings, total}, err
	})
}

// OwnListings returns all that a user's character has for sale, the newest first.
func (s *Service) OwnListings(ctx context.Context, userID string) (MarketPage, error) {
	return s.readAs(ctx, userID, func(v *view, me *Character) (MarketPage, error) {
		listings, err := v.listingsOf(me.ID)
		return MarketPage{listings, len(listings)}, err
	})
}
