package world

import (
	"context"

	"github.com/baize-games/baize/internal/refusal"
)

const (
	toBreakthrough flow = "breakthrough"
	toHealing      flow = "healing"
	toUse          flow = "use"
)

type (
	// LevelUp is the data of player_levelup.
	LevelUp struct {
		Person
		OldLevel int64 `json:"oldLevel"`
		NewLevel int64 `json:"newLevel"`
	}
	// RealmUp is the data of player_breakthrough.
	RealmUp struct {
		Person
		OldRealm string `json:"oldRealm"`
		NewRealm string `json:"newRealm"`
	}
)

var (
	errCultivating    = refusal.New(refusal.Conflict, "cultivating", "You are cultivating already.")
	errNotCultivating = refusal.New(refusal.Conflict, "not_cultivating", "You are not cultivating.")
	errLastRealm      = refusal.New(refusal.Conflict, "last_realm", "There is no higher realm.")
	errUnhurt         = refusal.New(refusal.Conflict, "unhurt", "You are not hurt.")
	errNoItem         = refusal.New(refusal.Unknown, "unknown_item", "There is no such item.")
	errNotUsable      = refusal.New(refusal.Conflict, "not_usable", "That item cannot be used.")
)

// change is a command that alters the caller's own character, and replies with the result.
func (s *Service) change(ctx context.Context, cmd Command, req request, work func(t *txn, me *Character) error) (OwnStatus, error) {
	return s.command(ctx, cmd, req, func(t *txn, me *Character) (OwnStatus, error) {
		if err := work(t, me); err != nil {
			return OwnStatus{}, err
		}
		if err := t.save(me); err != nil {
			return OwnStatus{}, err
		}
		return t.ownStatus(me)
	})
}

func (v *view) expToLeave(level int64) int64 { return level * v.content.Cultivation.ExpPerLevel }

// StartCultivating begins a sitting, which goes on whether or not the player is connected.
func (s *Service) StartCultivating(ctx context.Context, cmd Command) (OwnStatus, error) {
	return s.change(ctx, cmd, anyLane.request("cultivate"), func(t *txn, me *Character) error {
		if me.CultivatingSince != 0 {
			return errCultivating
		}
		me.CultivatingSince = t.now
		return nil
	})
}

// StopCultivating ends a sitting, and credits what it earned.
func (s *Service) StopCultivating(ctx context.Context, cmd Command) (OwnStatus, error) {
	return s.change(ctx, cmd, anyLane.request("stop"), func(t *txn, me *Character) error {
		if me.CultivatingSince == 0 {
			return errNotCultivating
		}
		rules := t.content.Cultivation
		sat := min(max(t.now-me.CultivatingSince, 0), rules.MaxSeconds*1000)
		me.CultivatingSince = 0
		t.learn(me, sat*rules.ExpPerSecond/1000)
		return nil
	})
}

// learn adds experience, and spends it on as many levels as it will buy.
func (t *txn) learn(c *Character, exp int64) {
	old := c.Level
	for c.Exp += exp; c.Exp >= t.expToLeave(c.Level); c.Level++ {
		c.Exp -= t.expToLeave(c.Level)
	}
	if c.Level > old {
		t.emit("player_levelup", LevelUp{c.person(), old, c.Level})
	}
}

// BreakThrough takes a character to the next realm.
func (s *Service) BreakThrough(ctx context.Context, cmd Command) (OwnStatus, error) {
	return s.change(ctx, cmd, anyLane.request("breakthrough"), func(t *txn, me *Character) error {
		realms := t.content.Realms[me.Realm:]
		step := realms[0].Breakthrough
		switch {
		case len(realms) == 1:
			return errLastRealm
		case me.Level < step.Level:
			return refusal.New(refusal.Conflict, "level_too_low", "That takes level %d.", step.Level)
		}
		if err := t.burn(toBreakthrough, purse(me.ID), Stone, step.Stones); err != nil {
			return err
		}
		me.Realm++
		me.HP += step.HP
		me.MaxHP += step.HP
		me.Attack += step.Attack
		me.Defense += step.Defense
		t.emit("player_breakthrough", RealmUp{me.person(), realms[0].Key, realms[1].Key})
		return relist(t.ctx, t.tx, me)
	})
}

// Use uses up one of an item.
func (s *Service) Use(ctx context.Context, cmd Command, itemKey string) (OwnStatus, error) {
	return s.change(ctx, cmd, anyLane.request("use", itemKey), func(t *txn, me *Character) error {
		item, known := t.content.item(itemKey)
		switch {
		case !known:
			return errNoItem
		case item.Exp == 0 && item.Heals == 0:
			return errNotUsable
		case item.Exp == 0 && me.HP == me.MaxHP:
			return errUnhurt
		}
		t.learn(me, item.Exp)
		me.HP = min(me.HP+item.Heals, me.MaxHP)
		return t.burn(toUse, purse(me.ID), itemKey, 1)
	})
}

// Heal restores all of a character's hit points, for stones.
func (s *Service) Heal(ctx context.Context, cmd Command) (OwnStatus, error) {
	return s.change(ctx, cmd, anyLane.request("heal"), func(t *txn, me *Character) error {
		if me.HP == me.MaxHP {
			return errUnhurt
		}
		me.HP = me.MaxHP
		return t.burn(toHealing, purse(me.ID), Stone, t.content.Realms[me.Realm].HealCost)
	})
}
