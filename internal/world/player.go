package world

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/search"
)

const fromStart flow = "start"

// Status is how a character stands.
type Status struct {
	Person
	Level   int64  `json:"level"`
	Realm   string `json:"realm"`
	HP      int64  `json:"hp"`
	MaxHP   int64  `json:"maxHp"`
	Attack  int64  `json:"attack"`
	Defense int64  `json:"defense"`
	Online  bool   `json:"online"`
}

// OwnStatus is a Status with what only its own player may see.
type OwnStatus struct {
	Status
	Exp       int64   `json:"exp"`
	Inventory []Goods `json:"inventory" doc:"Spirit stones are in it"`
}

// A Profile is all that a player needs to know of their character.
type Profile struct {
	OwnStatus
	ExpToLevel       int64         `json:"expToLevel" doc:"What leaving this level costs"`
	CultivatingSince int64         `json:"cultivatingSince,omitzero"`
	ExploreReadyAt   int64         `json:"exploreReadyAt"`
	Sect             *Sect         `json:"sect,omitempty"`
	Applications     []Application `json:"applications" doc:"Its own, to sects"`
	Challenges       []Challenge   `json:"challenges" doc:"Those that it made or may answer"`
	Waiting          []OwnStatus   `json:"waiting" doc:"Characters that came with a guest's sign-in; the player should choose one to keep"`
	Now              int64         `json:"now"`
}

func (v *view) status(c *Character) Status {
	return Status{c.person(), c.Level, v.content.Realms[c.Realm].Key, c.HP, c.MaxHP, c.Attack, c.Defense, v.crowd.Online(c.ID)}
}

func (v *view) statuses(characters []Character) []Status {
	all := make([]Status, len(characters))
	for i := range characters {
		all[i] = v.status(&characters[i])
	}
	return all
}

func (v *view) ownStatus(c *Character) (OwnStatus, error) {
	inventory, err := v.holdings(purse(c.ID))
	return OwnStatus{v.status(c), c.Exp, inventory}, err
}

func (v *view) presence(c *Character) Presence {
	return Presence{c.person(), v.content.Realms[c.Realm].Key}
}

// cleanName returns a name without the space around it, and the form in which names are compared.
func cleanName(name string, least, most int) (clean, folded string, err error) {
	clean = strings.TrimSpace(name)
	if err := refusal.CheckLine("The name", clean, most); err != nil {
		return "", "", err
	}
	if folded = foldName(clean); folded == "" || len([]rune(clean)) < least {
		return "", "", refusal.New(refusal.Malformed, "name_too_short", "The name must have %d to %d characters.", least, most)
	}
	return clean, folded, nil
}

// foldName makes one of names that differ only in case, width or what leaves no mark.
func foldName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.White_Space, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			return -1
		}
		return r
	}, search.Fold(name))
}

var (
	errHasCharacter = refusal.New(refusal.Conflict, "has_character", "You have a character already.")
	errNameTaken    = refusal.New(refusal.Conflict, "name_taken", "That name is taken.")
)

// Create gives a user their character.
func (s *Service) Create(ctx context.Context, cmd Command, name string) (OwnStatus, error) {
	name, folded, err := cleanName(name, 1, s.Content().Start.MaxNameLength)
	if err != nil {
		return OwnStatus{}, err
	}
	return s.once(ctx, cmd, campaignLane.request("create", name), func(t *txn) (none OwnStatus, err error) {
		// The user may have been a guest who has just signed in elsewhere, and so is no more.
		if _, err := account.Get(t.ctx, t, cmd.UserID); err != nil {
			return none, err
		}
		if err := cmp.Or(
			t.refuseIf(errHasCharacter, `SELECT 1 FROM world_characters WHERE user_id = $1`, cmd.UserID),
			t.refuseIf(errNameTaken, `SELECT 1 FROM world_characters WHERE folded_name = $1`, folded),
		); err != nil {
			return none, err
		}
		start := t.content.Start
		c := &Character{UserID: cmd.UserID, Name: name, Level: 1, HP: start.HP, MaxHP: start.HP, Attack: start.Attack, Defense: start.Defense}
		if c.ID, err = t.nextID("character"); err != nil {
			return none, err
		}
		if err := t.exec(`
			INSERT INTO world_characters (`+characterColumns+`, folded_name, waiting, joined_at)
			VALUES ($1, $2, $3, 1, 0, 0, $4, $4, $5, $6, 0, 0, 0, $7, FALSE, 0)`, c.ID, c.UserID, name, c.HP, c.Attack, c.Defense, folded); err != nil {
			return none, err
		}
		if err := t.settle(fromStart, purse(c.ID), start.Goods...); err != nil {
			return none, err
		}
		if err := t.enlist(c); err != nil {
			return none, err
		}
		if err := relist(t.ctx, t.tx, c); err != nil {
			return none, err
		}
		t.arrive(c)
		return t.ownStatus(c)
	})
}

// Who returns the character that a user plays, or ErrNoCharacter.
func (s *Service) Who(ctx context.Context, userID string) (Presence, error) {
	return s.readAs(ctx, userID, func(v *view, me *Character) (Presence, error) { return v.presence(me), nil })
}

// Own returns the status of a user's character.
func (s *Service) Own(ctx context.Context, userID string) (OwnStatus, error) {
	return s.readAs(ctx, userID, (*view).ownStatus)
}

// Status returns what anyone may know of a character.
func (s *Service) Status(ctx context.Context, id int64) (Status, error) {
	return s.read(ctx, func(v *view) (Status, error) {
		c, err := v.character(id)
		return v.status(c), err
	})
}

// Profile returns a user's character in full.
func (s *Service) Profile(ctx context.Context, userID string) (Profile, error) {
	return s.readAs(ctx, userID, func(v *view, me *Character) (Profile, error) {
		p := Profile{ExpToLevel: v.expToLeave(me.Level), CultivatingSince: me.CultivatingSince, ExploreReadyAt: v.exploreReadyAt(me), Now: v.now}
		var errs [5]error
		p.OwnStatus, errs[0] = v.ownStatus(me)
		p.Applications, errs[1] = v.applications(`a.character_id = $1`, me.ID)
		p.Challenges, errs[2] = v.challenges(me.ID)
		p.Waiting, errs[3] = v.waiting(userID)
		if me.SectID != 0 {
			p.Sect = new(Sect)
			*p.Sect, errs[4] = v.sect(me.SectID)
		}
		return p, errors.Join(errs[:]...)
	})
}

// inPlay is the condition on world_characters that leaves out the retired, the waiting and the banned.
const inPlay = `user_id IS NOT NULL AND NOT waiting AND NOT EXISTS (` + account.BannedWithID + `world_characters.user_id)`

// Players returns up to limit characters whose names begin with prefix, those online first.
// Without a prefix, they are those online and then the newest.
func (s *Service) Players(ctx context.Context, prefix string, limit int) ([]Status, error) {
	if err := refusal.CheckText("The search", prefix, 100); err != nil {
		return nil, err
	}
	return s.read(ctx, func(v *view) ([]Status, error) {
		const players = selectCharacters + ` WHERE ` + inPlay
		query, args := players+` ORDER BY id DESC LIMIT $1`, []any{limit}
		var online []int64
		if folded := foldName(prefix); folded == "" {
			online = v.crowd.Some(limit)
		} else {
			query, args = players+` AND folded_name >= $2 AND folded_name < $3 ORDER BY folded_name LIMIT $1`, []any{limit, folded, folded + string(unicode.MaxRune)}
		}
		present, err := v.rowsAmong((*Character).fields, online, players+` AND id IN (...) ORDER BY id`)
		if err != nil {
			return nil, err
		}
		rest, err := v.rows((*Character).fields, query, args...)
		all := append(present, slices.DeleteFunc(rest, func(c Character) bool { return slices.Contains(online, c.ID) })...)
		found := v.statuses(all[:min(len(all), limit)])
		away := func(s Status) bool { return !s.Online }
		return append(slices.DeleteFunc(slices.Clone(found), away), slices.DeleteFunc(found, func(s Status) bool { return s.Online })...), err
	})
}
