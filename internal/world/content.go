package world

import (
	"slices"

	"github.com/baize-games/baize/effects"
	"github.com/baize-games/baize/internal/world/campaign"
	"github.com/baize-games/baize/internal/world/datafile"
)

// Content is all about the world that an operator may change.
type Content struct {
	Name        Text             `json:"name"`
	Start       StartRules       `json:"start"`
	Cultivation CultivationRules `json:"cultivation"`
	Realms      []Realm          `json:"realms" doc:"The lowest first"`
	Items       []Item           `json:"items"`
	Duels       DuelRules        `json:"duels"`
	Exploration ExplorationRules `json:"exploration"`
	Market      MarketRules      `json:"market"`
	Sects       SectRules        `json:"sects"`
	Chat        ChatRules        `json:"chat"`
	// ScenarioEffect applies to every general, in the world and in the simulator.
	ScenarioEffect effects.Scenario `json:"scenarioEffect"`
	Effects        effects.Data     `json:"effects"`
	Campaign       campaign.Rules   `json:"campaign"`

	catalog *effects.Catalog
}

// Catalog returns what stacks are made from: Effects, checked.
func (c *Content) Catalog() *effects.Catalog { return c.catalog }

// Text is a name or a description in each language.
type Text = datafile.Text

// StartRules describe a new character.
type StartRules struct {
	MaxNameLength int     `json:"maxNameLength"`
	HP            int64   `json:"hp"`
	Attack        int64   `json:"attack"`
	Defense       int64   `json:"defense"`
	Goods         []Goods `json:"goods"`
}

// CultivationRules say how time becomes levels.
type CultivationRules struct {
	ExpPerSecond int64 `json:"expPerSecond"`
	MaxSeconds   int64 `json:"maxSeconds" doc:"The most that one sitting counts for"`
	ExpPerLevel  int64 `json:"expPerLevel" doc:"Leaving level n costs n times this"`
}

// A Realm is a stage of cultivation.
type Realm struct {
	Key          string       `json:"key" doc:"As it travels in events"`
	Name         Text         `json:"name"`
	HealCost     int64        `json:"healCost" doc:"In stones, for a full heal"`
	Breakthrough Breakthrough `json:"breakthrough,omitzero" doc:"The way out of it; the last realm needs none"`
}

// A Breakthrough is what it takes to leave a realm, and what that adds.
type Breakthrough struct {
	Level   int64 `json:"level"`
	Stones  int64 `json:"stones"`
	HP      int64 `json:"hp"`
	Attack  int64 `json:"attack"`
	Defense int64 `json:"defense"`
}

// An Item is a kind of goods. All but spirit stones can be sold on the market.
type Item struct {
	Key         string `json:"key"`
	Name        Text   `json:"name"`
	Description Text   `json:"description"`
	Heals       int64  `json:"heals,omitzero" doc:"The hit points that using one restores"`
	Exp         int64  `json:"exp,omitzero" doc:"The experience that using one gives"`
}

// DuelRules govern duels.
type DuelRules struct {
	ChallengeSeconds int64   `json:"challengeSeconds"`
	MaxRounds        int     `json:"maxRounds"`
	Prize            []Goods `json:"prize" doc:"Paid once for each pair on each UTC day"`
}

// ExplorationRules say what explorers find.
type ExplorationRules struct {
	CooldownSeconds int64  `json:"cooldownSeconds"`
	Finds           []Find `json:"finds"`
}

// A Find is one outcome of exploring.
type Find struct {
	Event       string  `json:"event" doc:"As it travels in events"`
	Name        Text    `json:"name"`
	Description Text    `json:"description"`
	Weight      int64   `json:"weight" doc:"Its chance is its share of all the weights"`
	Rewards     []Goods `json:"rewards"`
}

// MarketRules govern the market.
type MarketRules struct {
	FeePercent  int64 `json:"feePercent" doc:"Of the price, rounded down, paid by the seller on a sale"`
	MinFee      int64 `json:"minFee"`
	MaxPrice    int64 `json:"maxPrice"`
	MaxListings int   `json:"maxListings" doc:"For each seller"`
}

// SectRules govern sects.
type SectRules struct {
	Realm           string `json:"realm" doc:"The key of the lowest that may found one"`
	Stones          int64  `json:"stones" doc:"What founding costs"`
	MinNameLength   int    `json:"minNameLength"`
	MaxNameLength   int    `json:"maxNameLength"`
	MaxMembers      int    `json:"maxMembers"`
	MaxApplications int    `json:"maxApplications" doc:"That one player may have open"`
}

// ChatRules govern chat.
type ChatRules struct {
	MaxLength      int `json:"maxLength"`
	WorldHistory   int `json:"worldHistory" doc:"How many lines are kept"`
	PrivateHistory int `json:"privateHistory" doc:"For each pair"`
}

// realm returns the index of the realm with a key, or -1.
func (c *Content) realm(key string) int {
	return slices.IndexFunc(c.Realms, func(r Realm) bool { return r.Key == key })
}

func (c *Content) item(key string) (Item, bool) {
	if i := slices.IndexFunc(c.Items, func(item Item) bool { return item.Key == key }); i >= 0 {
		return c.Items[i], true
	}
	return Item{}, false
}
