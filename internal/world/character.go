package world

import (
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

// A Character is an account's self in the world. What it owns is in the ledger.
type Character struct {
	ID               int64
	UserID           string
	Name             string
	Level, Exp       int64
	Realm            int // an index of Content.Realms
	HP, MaxHP        int64
	Attack, Defense  int64
	CultivatingSince int64 // 0 if it is not
	ExploredAt       int64
	SectID           int64 // 0 for none
}

// A Person names a character.
type Person struct {
	PlayerID int64  `json:"playerId"`
	Name     string `json:"name"`
}

func (c *Character) person() Person { return Person{c.ID, c.Name} }

const characterColumns = `id, user_id, name, level, exp, realm, hp, max_hp, attack, defense, cultivating_since, explored_at, sect_id`

const selectCharacters = `SELECT ` + characterColumns + ` FROM world_characters`

func (c *Character) fields() []any {
	return []any{
		&c.ID, &c.UserID, &c.Name, &c.Level, &c.Exp, &c.Realm, &c.HP, &c.MaxHP, &c.Attack, &c.Defense,
		&c.CultivatingSince, &c.ExploredAt, &c.SectID,
	}
}

var (
	// ErrNoCharacter refuses a user who has not entered the world.
	ErrNoCharacter = refusal.New(refusal.Forbidden, "no_character", "Create a character first.")
	errNoPlayer    = refusal.New(refusal.Unknown, "unknown_player", "There is no such player.")
)

// character returns a character that has not been retired.
func (v *view) character(id int64) (*Character, error) {
	c := new(Character)
	err := v.row(selectCharacters+` WHERE id = $1 AND user_id IS NOT NULL`, id).Scan(c.fields()...)
	return c, store.OrMissing(err, errNoPlayer)
}

// characterOf returns the character that a user plays.
func (v *view) characterOf(userID string) (*Character, error) {
	c := new(Character)
	err := v.row(selectCharacters+` WHERE user_id = $1 AND NOT waiting`, userID).Scan(c.fields()...)
	return c, store.OrMissing(err, ErrNoCharacter)
}

// save stores a character's own numbers. Its name, account and sect change by other means.
func (t *txn) save(c *Character) error {
	return t.exec(`
		UPDATE world_characters SET level = $2, exp = $3, realm = $4, hp = $5, max_hp = $6, attack = $7, defense = $8,
			cultivating_since = $9, explored_at = $10 WHERE id = $1`,
		c.ID, c.Level, c.Exp, c.Realm, c.HP, c.MaxHP, c.Attack, c.Defense, c.CultivatingSince, c.ExploredAt)
}

// A Sect is a band of characters under a leader.
type Sect struct {
	ID         int64  `json:"sectId"`
	Name       string `json:"name"`
	LeaderID   int64  `json:"leaderId"`
	LeaderName string `json:"leaderName"`
	Members    int    `json:"members"`
}

const selectSects = `SELECT s.id, s.name, leader_id, c.name, members FROM world_sects s JOIN world_characters c ON c.id = leader_id`

func (s *Sect) fields() []any { return []any{&s.ID, &s.Name, &s.LeaderID, &s.LeaderName, &s.Members} }

var errNoSect = refusal.New(refusal.Unknown, "unknown_sect", "There is no such sect.")

func (v *view) sect(id int64) (s Sect, err error) {
	err = v.row(selectSects+` WHERE s.id = $1`, id).Scan(s.fields()...)
	return s, store.OrMissing(err, errNoSect)
}

// members returns a sect's characters, the longest-serving first.
func (v *view) members(sectID int64) ([]Character, error) {
	return v.rows((*Character).fields, selectCharacters+` WHERE sect_id = $1 ORDER BY joined_at, id`, sectID)
}
