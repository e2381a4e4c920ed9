package world

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/store"
)

// Export is an account.Export. It needs no content, so things go by their keys.
func Export(ctx context.Context, to *account.Archive, userID string) error {
	const own = ` IN (SELECT id FROM world_characters WHERE user_id = $1)`
	table := func(name, query string) account.Table {
		return account.Table{File: "world/" + name + ".json", Query: query}
	}
	return to.Tables(ctx, userID,
		table("characters", `
			SELECT c.id, c.name, waiting, level, exp, r.name AS realm, hp, max_hp, attack, defense, cultivating_since, explored_at,
				sect_id, s.name AS sect, leader_id AS sect_leader_id, joined_at
			FROM world_characters c LEFT JOIN world_realms r ON r.realm = c.realm LEFT JOIN world_sects s ON s.id = sect_id WHERE user_id = $1`),
		table("goods", fmt.Sprintf(`SELECT id AS character_id, kind, item, quantity FROM world_holdings
			WHERE kind IN ('%s', '%s') AND quantity > 0 AND id`+own, characterKind, equipped(0).kind)),
		table("listings", `SELECT seller_id, item, quantity, price, listed_at FROM world_listings WHERE seller_id`+own),
		table("applications", `SELECT character_id, sect_id, applied_at FROM world_applications WHERE character_id`+own),
		table("duels", `SELECT report AS report_json FROM world_duels WHERE attacker_id`+own+` OR defender_id`+own+` ORDER BY id`),
		table("chat", `SELECT from_id, content, said_at FROM world_chat WHERE low_id = 0 AND high_id = 0 AND from_id`+own+` ORDER BY id`),
		table("conversations", `
			SELECT character_id, partner_id, from_id, content, said_at FROM world_conversations
			JOIN world_chat ON low_id IN (character_id, partner_id) AND high_id = character_id + partner_id - low_id
			WHERE character_id`+own+` ORDER BY character_id, partner_id, id`),
		table("generals", `
			SELECT id, city, experience, dedication, injury, crew_type, crew, train, atmos, defence_threshold, office,
				domestic_speciality, war_speciality, personality, items AS items_json, orders AS orders_json
			FROM campaign_generals WHERE id`+own),
		table("cities", `SELECT id, -holder AS character_id FROM campaign_cities WHERE -holder`+own),
		table("journal", `SELECT general_id, entry AS entry_json FROM campaign_journal WHERE general_id`+own+` ORDER BY general_id, number`),
	)
}

// Erase is an account.Erasure. The user's characters retire, so their goods leave through the
// ledger, their sects pass to the next member, and their cities fall neutral. What they said is
// deleted, and the reports that others keep no longer name them.
func (s *Service) Erase(ctx context.Context, userID string) error {
	// A week of everyone's replies is too much to search while other writes wait.
	var searchedAt int64
	quoters, err := s.read(ctx, func(v *view) (map[int64][]string, error) {
		searchedAt = v.now
		return v.quoters(userID)
	})
	if err != nil {
		return err
	}
	return s.write(ctx, anyLane, func(t *txn) error {
		all, err := t.charactersOf(userID)
		for i := 0; i < len(all) && err == nil; i++ {
			c := &all[i]
			err = cmp.Or(t.unsay(c.ID), t.unname(c, quoters[c.ID], searchedAt), t.retire(c))
		}
		return cmp.Or(err, t.exec(`DELETE FROM world_commands WHERE user_id = $1`, userID))
	})
}

// asField is how a name ends a field of stored JSON, whether that is name, sellerName or the like.
func asField(name string) string { return `ame":` + quoted(name) }

// asText is how a siege's report has a name.
func asText(name string) string { return `{"en":` + quoted(name) + `,"zh":` + quoted(name) + `}` }

func quoted(name string) string {
	text, _ := json.Marshal(name) // which a string cannot fail
	return string(text)
}

// quoters returns, for each of a user's characters, the users who have a stored reply that names it.
func (v *view) quoters(userID string) (map[int64][]string, error) {
	all, err := v.charactersOf(userID)
	found := map[int64][]string{}
	for i := 0; i < len(all) && err == nil; i++ {
		found[all[i].ID], err = v.rows(store.Column[string],
			`SELECT DISTINCT user_id FROM world_commands WHERE reply <> REPLACE(reply, $1, '')`, asField(all[i].Name))
	}
	return found, err
}

// unname takes a character's name out of all that is stored, given whose replies had it at a time.
func (t *txn) unname(c *Character, quoters []string, searchedAt int64) error {
	// A write that the search missed may have read the clock a little before it.
	const lag = 60_000
	const rewriteReplies = `UPDATE world_commands SET reply = REPLACE(reply, $1, $2) WHERE reply <> REPLACE(reply, $1, $2) AND `
	from, to := asField(c.Name), asField(account.DeletedName)
	for _, userID := range quoters {
		if err := t.exec(rewriteReplies+`user_id = $3`, from, to, userID); err != nil {
			return err
		}
	}
	err := cmp.Or(
		t.exec(rewriteReplies+`applied_at >= $3`, from, to, searchedAt-lag),
		t.exec(`UPDATE world_duels SET report = REPLACE(report, $1, $2) WHERE attacker_id = $3 OR defender_id = $3`, from, to, c.ID),
		t.exec(`UPDATE campaign_sieges SET summary = REPLACE(summary, $1, $2), report = REPLACE(report, $3, $4)
			WHERE summary <> REPLACE(summary, $1, $2) OR report <> REPLACE(report, $3, $4)`, from, to, asText(c.Name), asText(account.DeletedName)),
		t.exec(`UPDATE world_characters SET name = $1 WHERE id = $2`, account.DeletedName, c.ID),
	)
	c.Name = account.DeletedName
	return err
}

// unsay deletes all that a character has said. Its partners keep their own lines.
func (t *txn) unsay(id int64) error {
	const deleteLines = `DELETE FROM world_chat WHERE low_id = $1 AND high_id = $2 AND from_id = $3`
	const lastLine = `(SELECT MAX(id) FROM world_chat WHERE low_id = $1 AND high_id = $2)`
	const conversation = ` WHERE character_id = $1 + $2 - $3 AND partner_id = $3`
	partners, err := t.rows(store.Column[int64], `DELETE FROM world_conversations WHERE character_id = $1 RETURNING partner_id`, id)
	for i := 0; i < len(partners) && err == nil; i++ {
		ch := between(id, partners[i])
		err = t.tx.ExecEach(t.ctx, []string{
			deleteLines,
			`DELETE FROM world_conversations` + conversation + ` AND ` + lastLine + ` IS NULL`,
			`UPDATE world_conversations SET last_id = ` + lastLine + conversation,
		}, ch.low, ch.high, id)
	}
	return cmp.Or(err, t.exec(deleteLines, 0, 0, id))
}
