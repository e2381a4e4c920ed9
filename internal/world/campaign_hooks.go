package world

import (
	"cmp"
	"context"

	"github.com/baize-games/baize/effects"
	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/world/campaign"
)

// The campaign's sources and sinks, besides one for each kind of action.
const (
	fromEnlisting  flow = "enlisting"
	toDischarge    flow = "discharge"
	fromCityIncome flow = "city_income"
)

// enlist is part of creating a character.
func (t *txn) enlist(c *Character) error {
	cal, err := t.calendar()
	if err != nil {
		return err
	}
	fresh, err := cal.Enlist(c.ID)
	if err != nil {
		return err
	}
	if err := t.exec(`INSERT INTO campaign_generals (id, city) VALUES ($1, $2)`, c.ID, fresh.CityID); err != nil {
		return err
	}
	return t.saveGeneral(fromEnlisting, &general{General: *fresh, orders: []campaign.Order{}})
}

// A stance is what a character brings to a duel.
type stance struct{ attack, defense int64 }

// stances returns two characters' figures as they come out of their own stack, and then the other's.
func (v *view) stances(a, b *Character) (stance, stance, error) {
	_, first, errFirst := v.commission(a.ID)
	_, second, errSecond := v.commission(b.ID)
	if err := cmp.Or(errFirst, errSecond); err != nil {
		return stance{}, stance{}, err
	}
	facing := func(c *Character, own, other effects.Stack) stance {
		return stance{
			attack:  campaign.Amount(effects.Contested(own, other, effects.StatDuelAttack, float64(c.Attack))),
			defense: campaign.Amount(effects.Contested(own, other, effects.StatDuelDefence, float64(c.Defense))),
		}
	}
	return facing(a, first.stack, second.stack), facing(b, second.stack, first.stack), nil
}

// standDown cancels the reserved orders of a user's generals, if the user is banned.
func standDown(ctx context.Context, tx *store.Tx, userID string) error {
	return tx.Exec(ctx, `
		UPDATE campaign_generals SET orders = '[]', due_turn = 0
		WHERE id IN (SELECT id FROM world_characters WHERE user_id = $1) AND EXISTS (`+account.BannedWithID+`$1)`, userID)
}

// discharge is part of retiring a character, who has left their sect. Their purse is emptied afterwards.
func (t *txn) discharge(c *Character) error {
	if err := t.cede(campaign.SideOf(c.ID, 0), campaign.Neutral); err != nil {
		return err
	}
	if err := t.burnAll(toDischarge, equipped(c.ID)); err != nil {
		return err
	}
	if err := t.exec(`DELETE FROM campaign_journal WHERE general_id = $1`, c.ID); err != nil {
		return err
	}
	return t.exec(`DELETE FROM campaign_generals WHERE id = $1`, c.ID)
}

// sectFounded is part of founding a sect, whose leader is in it.
func (t *txn) sectFounded(s Sect) error {
	if err := t.exec(`INSERT INTO campaign_nations (sect_id, type, bound_until) VALUES ($1, '', 0)`, s.ID); err != nil {
		return err
	}
	return t.cede(campaign.SideOf(s.LeaderID, 0), s.ID)
}

// sectChanged is part of a character's joining or leaving a sect. Its SectID is the new one.
// Office and dedication belong to the sect that gave them, and cities to the sect that is joined.
func (t *txn) sectChanged(c *Character) error {
	err := t.exec(`UPDATE campaign_generals SET office = '', dedication = 0 WHERE id = $1`, c.ID)
	if err != nil || c.SectID == 0 {
		return err
	}
	return t.cede(campaign.SideOf(c.ID, 0), c.SectID)
}

// sectDisbanded is part of ending a sect, which has no members. Its last leader keeps what it had.
func (t *txn) sectDisbanded(s Sect) error {
	goods, err := t.holdings(treasury(s.ID))
	for i := 0; i < len(goods) && err == nil; i++ {
		err = t.move(treasury(s.ID), purse(s.LeaderID), goods[i].ItemKey, goods[i].Quantity)
	}
	if err != nil {
		return err
	}
	if err := t.cede(s.ID, campaign.SideOf(s.LeaderID, 0)); err != nil {
		return err
	}
	return t.exec(`DELETE FROM campaign_nations WHERE sect_id = $1`, s.ID)
}
