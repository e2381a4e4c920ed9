package world

import (
	"errors"
	"fmt"

	"github.com/baize-games/baize/effects"
	"github.com/baize-games/baize/internal/world/datafile"
)

const maxNumber = datafile.MaxNumber

func (c *Content) check(k *datafile.Checker) {
	k.Text("name", c.Name)
	c.checkGrowth(k)
	c.checkItems(k)
	c.checkExploration(k)
	c.checkDealings(k)
	if c.checkEffects(k) {
		c.Campaign.Validate(k, c.Effects)
	}
}

// checkEffects makes the catalog, and reports whether it could.
func (c *Content) checkEffects(k *datafile.Checker) bool {
	var err error
	c.catalog, err = effects.NewCatalog(c.Effects)
	mistakes, _ := errors.AsType[effects.Mistakes](err)
	for _, m := range mistakes {
		k.Fail("effects."+m.Path, "%s", m.Problem)
	}
	// The ledger knows goods by their keys alone.
	for i, gear := range c.Effects.Equipment {
		if _, taken := c.item(gear.Key); taken {
			k.Fail(fmt.Sprintf("effects.equipment[%d].key", i), "items has %q too", gear.Key)
		}
	}
	return err == nil
}

func (c *Content) checkGrowth(k *datafile.Checker) {
	k.Within("start.maxNameLength", c.Start.MaxNameLength, 1, 64)
	k.Within("start.hp", c.Start.HP, 1, maxNumber)
	k.Within("start.attack", c.Start.Attack, 0, maxNumber)
	k.Within("start.defense", c.Start.Defense, 0, maxNumber)
	c.checkGoods(k, "start.goods", c.Start.Goods)

	k.Within("cultivation.expPerSecond", c.Cultivation.ExpPerSecond, 1, 1_000_000)
	k.Within("cultivation.maxSeconds", c.Cultivation.MaxSeconds, 1, 30*24*3600)
	k.Within("cultivation.expPerLevel", c.Cultivation.ExpPerLevel, 1, maxNumber)

	k.List("realms", c.Realms, 1, "key", func(r Realm) string { return r.Key }, func(at string, r Realm) {
		k.Text(at+".name", r.Name)
		k.Within(at+".healCost", r.HealCost, 0, maxNumber)
		if r.Key == c.Realms[len(c.Realms)-1].Key {
			return
		}
		b := r.Breakthrough
		k.Within(at+".breakthrough.level", b.Level, 1, maxNumber)
		k.Within(at+".breakthrough.stones", b.Stones, 0, maxNumber)
		k.Within(at+".breakthrough.hp", b.HP, 0, maxNumber)
		k.Within(at+".breakthrough.attack", b.Attack, 0, maxNumber)
		k.Within(at+".breakthrough.defense", b.Defense, 0, maxNumber)
	})
}

func (c *Content) checkItems(k *datafile.Checker) {
	k.List("items", c.Items, 1, "key", func(item Item) string { return item.Key }, func(at string, item Item) {
		k.Text(at+".name", item.Name)
		k.Text(at+".description", item.Description)
		k.Within(at+".heals", item.Heals, 0, maxNumber)
		k.Within(at+".exp", item.Exp, 0, maxNumber)
	})
	for _, key := range []string{Stone, Rice} {
		if _, ok := c.item(key); !ok {
			k.Fail("items", "must have %q, which the rules use", key)
		}
	}
}

func (c *Content) checkGoods(k *datafile.Checker, path string, goods []Goods) {
	k.List(path, goods, 0, "itemKey", func(g Goods) string { return g.ItemKey }, func(at string, g Goods) {
		if _, ok := c.item(g.ItemKey); !ok {
			k.Fail(at+".itemKey", "items has no %q", g.ItemKey)
		}
		k.Within(at+".quantity", g.Quantity, 1, maxNumber)
	})
}

func (c *Content) checkExploration(k *datafile.Checker) {
	k.Within("exploration.cooldownSeconds", c.Exploration.CooldownSeconds, 0, maxNumber)
	k.List("exploration.finds", c.Exploration.Finds, 1, "event", func(f Find) string { return f.Event }, func(at string, f Find) {
		k.Text(at+".name", f.Name)
		k.Text(at+".description", f.Description)
		k.Within(at+".weight", f.Weight, 1, maxNumber)
		c.checkGoods(k, at+".rewards", f.Rewards)
	})
}

func (c *Content) checkDealings(k *datafile.Checker) {
	k.Within("duels.challengeSeconds", c.Duels.ChallengeSeconds, 1, 24*3600)
	k.Within("duels.maxRounds", c.Duels.MaxRounds, 1, 1000)
	c.checkGoods(k, "duels.prize", c.Duels.Prize)

	k.Within("market.feePercent", c.Market.FeePercent, 0, 100)
	k.Within("market.minFee", c.Market.MinFee, 0, maxNumber)
	k.Within("market.maxPrice", c.Market.MaxPrice, 1, maxNumber)
	k.Within("market.maxListings", c.Market.MaxListings, 1, 100)

	if c.realm(c.Sects.Realm) < 0 {
		k.Fail("sects.realm", "realms has no %q", c.Sects.Realm)
	}
	k.Within("sects.stones", c.Sects.Stones, 0, maxNumber)
	k.Within("sects.minNameLength", c.Sects.MinNameLength, 1, 64)
	k.Within("sects.maxNameLength", c.Sects.MaxNameLength, c.Sects.MinNameLength, 64)
	k.Within("sects.maxMembers", c.Sects.MaxMembers, 1, 1000)
	k.Within("sects.maxApplications", c.Sects.MaxApplications, 1, 100)

	k.Within("chat.maxLength", c.Chat.MaxLength, 1, 2000)
	k.Within("chat.worldHistory", c.Chat.WorldHistory, 1, 1000)
	k.Within("chat.privateHistory", c.Chat.PrivateHistory, 1, 1000)
}
