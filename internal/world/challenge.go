package world

import (
	"context"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

// maxChallenges bounds how many a player is shown at once.
const maxChallenges = 20

// A Challenge is an offer of a duel.
type Challenge struct {
	Attacker  Person `json:"attacker"`
	Defender  Person `json:"defender"`
	ExpiresAt int64  `json:"expiresAt"`
}

var (
	errSelf        = refusal.New(refusal.Malformed, "self", "That is your own character.")
	errChallenging = refusal.New(refusal.Conflict, "challenging", "Your last challenge is still open.")
	errNoChallenge = refusal.New(refusal.Unknown, "no_challenge", "There is no such challenge, or it has lapsed.")
)

// challenges returns a character's own open challenge, and then those made to it.
func (v *view) challenges(id int64) ([]Challenge, error) {
	return v.rows(func(c *Challenge) []any {
		return []any{&c.Attacker.PlayerID, &c.Attacker.Name, &c.Defender.PlayerID, &c.Defender.Name, &c.ExpiresAt}
	}, `SELECT a.id, a.name, d.id, d.name, expires_at FROM world_challenges
		JOIN world_characters a ON a.id = attacker_id JOIN world_characters d ON d.id = defender_id
		WHERE (attacker_id = $1 OR defender_id = $1) AND expires_at > $2 ORDER BY attacker_id <> $1, expires_at LIMIT $3`, id, v.now, maxChallenges)
}

// Challenge offers a duel. A character has one offer open at a time, so this
// withdraws any that it has made to someone else.
func (s *Service) Challenge(ctx context.Context, cmd Command, targetID int64) (Challenge, error) {
	return s.command(ctx, cmd, anyLane.request("challenge", targetID), func(t *txn, me *Character) (none Challenge, err error) {
		target, err := t.other(me, targetID)
		if err != nil {
			return none, err
		}
		if err := t.refuseIf(errChallenging, `SELECT 1 FROM world_challenges WHERE attacker_id = $1 AND defender_id = $2 AND expires_at > $3`, me.ID, targetID, t.now); err != nil {
			return none, err
		}
		spared, err := t.rows(store.Column[int64], `DELETE FROM world_challenges WHERE attacker_id = $1 AND defender_id <> $2 RETURNING defender_id`, me.ID, targetID)
		if err != nil {
			return none, err
		}
		t.touch(append(spared, targetID)...)
		c := Challenge{me.person(), target.person(), t.now + t.content.Duels.ChallengeSeconds*1000}
		return c, t.exec(`
			INSERT INTO world_challenges (attacker_id, defender_id, expires_at) VALUES ($1, $2, $3)
			ON CONFLICT (attacker_id) DO UPDATE SET expires_at = $3`, me.ID, targetID, c.ExpiresAt)
	})
}

// answer closes a challenge to me, and returns who made it. With 0 for them, it takes the oldest.
func (t *txn) answer(me *Character, attackerID int64) (*Character, error) {
	err := t.row(`
		DELETE FROM world_challenges WHERE attacker_id = (
			SELECT attacker_id FROM world_challenges WHERE defender_id = $1 AND expires_at > $2 AND $3 IN (0, attacker_id)
			ORDER BY expires_at, attacker_id LIMIT 1)
		RETURNING attacker_id`, me.ID, t.now, attackerID).Scan(&attackerID)
	if err != nil {
		return nil, store.OrMissing(err, errNoChallenge)
	}
	t.touch(attackerID)
	return t.character(attackerID)
}

// Accept fights the duel that a character offered, or with 0 for it the oldest on offer.
func (s *Service) Accept(ctx context.Context, cmd Command, attackerID int64) (Duel, error) {
	return s.command(ctx, cmd, duelLane.request("accept", attackerID), func(t *txn, me *Character) (Duel, error) {
		attacker, err := t.answer(me, attackerID)
		if err != nil {
			return Duel{}, err
		}
		return t.duel(attacker, me)
	})
}

// Decline turns down what Accept would fight, and returns who offered it.
func (s *Service) Decline(ctx context.Context, cmd Command, attackerID int64) (Person, error) {
	return s.command(ctx, cmd, anyLane.request("decline", attackerID), func(t *txn, me *Character) (Person, error) {
		attacker, err := t.answer(me, attackerID)
		if err != nil {
			return Person{}, err
		}
		return attacker.person(), nil
	})
}
