package effects

import (
	"errors"
	"fmt"
	"math"
)

// The ways in which a trade is refused. A refused trade changes nothing.
var (
	ErrNotInShops = errors.New("the item is not in the shops")
	ErrTooPoor    = errors.New("there is not enough gold")
	ErrSlotTaken  = errors.New("the slot is taken")
	ErrSlotEmpty  = errors.New("the slot is empty")
)

// Buy takes an item's cost from the general's gold, puts it in its empty slot, and raises [ItemPurchased].
func Buy(s Stack, key string) error { return acquire(s.self(), key, true) }

// Equip is [Buy] for an item that was found or given: it is free, and need not be in the shops.
func Equip(s Stack, key string) error { return acquire(s.self(), key, false) }

func acquire(s *stack, key string, inShop bool) error {
	general := s.subject.General
	item := s.catalog.gear[key]
	switch {
	case item == nil:
		return fmt.Errorf("%w: item %q", ErrUnknownKey, key)
	case inShop && item.NotInShops:
		return ErrNotInShops
	case general.Items[item.slot].Key != "":
		return ErrSlotTaken
	case inShop && general.Gold < item.Cost:
		return ErrTooPoor
	case inShop:
		general.Gold -= item.Cost
	}
	general.Items[item.slot] = Holding{Key: key}
	s.Raise(ItemPurchased(Trade{key, item.slot}))
	return nil
}

// Sell credits half the cost of the item in a slot, raises [ItemSold], and then clears the slot.
func Sell(s Stack, ctx DatedContext, slot ItemSlot) error {
	general := s.Subject().General
	item, held := s.self().catalog.gear[general.Items[slot].Key]
	if !held {
		return ErrSlotEmpty
	}
	general.Gold += item.Cost / 2
	s.Raise(ItemSold(ctx, Trade{item.Key, slot}))
	general.Items[slot] = Holding{}
	return nil
}

// DiscardSpent removes the items that have run out of charges. A battle calls it as it ends.
func DiscardSpent(s Stack) {
	items := &s.Subject().General.Items
	for slot, held := range items {
		if item := s.self().catalog.gear[held.Key]; item != nil && item.Charges > 0 && held.Charges <= 0 {
			items[slot] = Holding{}
		}
	}
}

// SucceedInStrategy raises [StrategySucceeded], and returns the keys of the items that were used up.
func SucceedInStrategy(s Stack) []string {
	var outcome StrategyOutcome
	s.Raise(StrategySucceeded(&outcome))
	return outcome.ConsumedItems
}

// SetDefenceThreshold sets the least train and atmos at which the general defends. Changing it to
// [NeverDefend] costs 3 train and 6 atmos, unless a module says otherwise.
func SetDefenceThreshold(s Stack, threshold int) {
	g := s.Subject().General
	if threshold >= NeverDefend && g.DefenceThreshold < NeverDefend {
		g.Train = max(0, g.Train+int(math.Round(s.Domestic(ChangeDefenceTrain, Train, -3))))
		g.Atmos = max(0, g.Atmos+int(math.Round(s.Domestic(ChangeDefenceTrain, Atmos, -6))))
	}
	g.DefenceThreshold = threshold
}
