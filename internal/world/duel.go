package world

import (
	"cmp"
	"context"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

const (
	fromDuel flow = "duel"

	dayMillis = 24 * 60 * 60 * 1000
	// duelHistory bounds a player's list of duels.
	duelHistory = 50
)

type (
	// A Fighter is a character as a duel begins.
	Fighter struct {
		Person
		HP     int64 `json:"hp"`
		Attack int64 `json:"attack"`
	}
	// CombatStart is the data of combat_start.
	CombatStart struct {
		CombatID int64   `json:"combatId"`
		Attacker Fighter `json:"attacker"`
		Defender Fighter `json:"defender"`
	}
	// CombatRound is the data of combat_round.
	CombatRound struct {
		CombatID       int64 `json:"combatId"`
		Round          int   `json:"round"`
		AttackerDamage int64 `json:"attackerDamage" doc:"What the attacker dealt"`
		DefenderDamage int64 `json:"defenderDamage"`
		AttackerHP     int64 `json:"attackerHp" doc:"After the round"`
		DefenderHP     int64 `json:"defenderHp"`
	}
	// CombatEnd is the data of combat_end.
	CombatEnd struct {
		CombatID int64   `json:"combatId"`
		Winner   Person  `json:"winner"`
		Loser    Person  `json:"loser"`
		Rewards  []Goods `json:"rewards"`
	}
	// A Duel is the report of one.
	Duel struct {
		CombatStart
		Rounds   []CombatRound `json:"rounds"`
		Winner   Person        `json:"winner"`
		Loser    Person        `json:"loser"`
		Rewards  []Goods       `json:"rewards"`
		FoughtAt int64         `json:"foughtAt"`
	}
)

// fight plays out a duel in which both strike at once. It has at least one round.
func fight(start CombatStart, attackerDefense, defenderDefense int64, maxRounds int) (rounds []CombatRound) {
	r := CombatRound{
		CombatID:       start.CombatID,
		AttackerDamage: max(1, start.Attacker.Attack-defenderDefense),
		DefenderDamage: max(1, start.Defender.Attack-attackerDefense),
		AttackerHP:     start.Attacker.HP,
		DefenderHP:     start.Defender.HP,
	}
	for r.AttackerHP > 0 && r.DefenderHP > 0 && r.Round < maxRounds {
		r.Round++
		r.AttackerHP = max(0, r.AttackerHP-r.DefenderDamage)
		r.DefenderHP = max(0, r.DefenderHP-r.AttackerDamage)
		rounds = append(rounds, r)
	}
	return rounds
}

func (t *txn) duel(attacker, defender *Character) (d Duel, err error) {
	first, second, err := t.stances(attacker, defender)
	if err != nil {
		return d, err
	}
	d.Attacker, d.Defender = Fighter{attacker.person(), attacker.HP, first.attack}, Fighter{defender.person(), defender.HP, second.attack}
	if d.CombatID, err = t.nextID("duel"); err != nil {
		return d, err
	}
	d.Rounds, d.FoughtAt = fight(d.CombatStart, first.defense, second.defense, t.content.Duels.MaxRounds), t.now

	last := d.Rounds[len(d.Rounds)-1]
	attacker.HP, defender.HP = last.AttackerHP, last.DefenderHP
	winner, loser := defender, attacker
	if attacker.HP > defender.HP {
		winner, loser = attacker, defender
	}
	winner.HP, loser.HP = max(winner.HP, 1), max(loser.HP, 1)
	d.Winner, d.Loser = winner.person(), loser.person()
	if d.Rewards, err = t.prize(winner.ID, loser.ID); err != nil {
		return d, err
	}

	t.emit("combat_start", d.CombatStart)
	for _, round := range d.Rounds {
		t.emit("combat_round", round, attacker.ID, defender.ID)
	}
	t.emit("combat_end", CombatEnd{d.CombatID, d.Winner, d.Loser, d.Rewards})
	return d, cmp.Or(t.save(attacker), t.save(defender), t.exec(
		`INSERT INTO world_duels (id, attacker_id, defender_id, fought_at, report) VALUES ($1, $2, $3, $4, $5)`,
		d.CombatID, attacker.ID, defender.ID, t.now, store.JSON{Of: d}))
}

// prize pays the winner, unless a duel of the same two has paid today.
func (t *txn) prize(winnerID, loserID int64) ([]Goods, error) {
	first, err := t.rows(store.Column[int64], `INSERT INTO world_prizes (day, low_id, high_id) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING day`,
		t.now/dayMillis, min(winnerID, loserID), max(winnerID, loserID))
	if len(first) == 0 {
		return []Goods{}, err
	}
	prize := append([]Goods{}, t.content.Duels.Prize...)
	return prize, t.settle(fromDuel, purse(winnerID), prize...)
}

var errNoDuel = refusal.New(refusal.Unknown, "unknown_duel", "You have fought no such duel lately.")

func (d *Duel) fields() []any { return []any{store.JSON{Of: d}} }

// Duels returns the latest duels of a user's character, the newest first.
func (s *Service) Duels(ctx context.Context, userID string) ([]Duel, error) {
	return s.readAs(ctx, userID, func(v *view, me *Character) ([]Duel, error) {
		return v.rows((*Duel).fields, `
			SELECT report FROM world_duels WHERE id IN (
				SELECT id FROM (SELECT id FROM world_duels WHERE attacker_id = $1 ORDER BY id DESC LIMIT $2) attacked UNION ALL
				SELECT id FROM (SELECT id FROM world_duels WHERE defender_id = $1 ORDER BY id DESC LIMIT $2) defended)
			ORDER BY id DESC LIMIT $2`, me.ID, duelHistory)
	})
}

// Duel returns a duel to either of its fighters.
func (s *Service) Duel(ctx context.Context, userID string, id int64) (Duel, error) {
	return s.readAs(ctx, userID, func(v *view, me *Character) (d Duel, err error) {
		err = v.row(`SELECT report FROM world_duels WHERE id = $1 AND $2 IN (attacker_id, defender_id)`, id, me.ID).Scan(d.fields()...)
		return d, store.OrMissing(err, errNoDuel)
	})
}
