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

// other returns a character in play, who is not me.
func (v *view) other(me *Character, id int64) (*Character, error) {
	if id == me.ID {
		return nil, errSelf
	}
	c := new(Character)
	err := v.row(selectCharacters+` WHERE id = $1 AND `+inPlay, id).Scan(c.fields()...)
	return c, store.OrMissing(err, errNoPlayer)
}

// save stores a character's own numbers. Its name, account and sect change by other means.
func (t *txn) save(c *Character) error {
	return t.exec(`
		UPDATE world_characters SET level = $2, exp = $3, realm = $4, hp = $5, max_hp = $6, attack = $7, defense = $8,
			cultivating_since = $9, explored_at = $10 WHERE id = $1`,
		c.ID, c.Level, c.Exp, c.Realm, c.HP, c.MaxHP, c.Attack, c.Defense, c.CultivatingSince, c.ExploredAt)
}
