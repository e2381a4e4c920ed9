package world

import (
	"cmp"
	"context"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

const toFounding flow = "sect_founding"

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

type (
	// SectCreated is the data of sect_create.
	SectCreated struct {
		SectID     int64  `json:"sectId"`
		Name       string `json:"name"`
		LeaderID   int64  `json:"leaderId"`
		LeaderName string `json:"leaderName"`
	}
	// A MemberChange is the data of sect_member_change.
	MemberChange struct {
		SectID     int64  `json:"sectId"`
		SectName   string `json:"sectName"`
		PlayerID   int64  `json:"playerId"`
		PlayerName string `json:"playerName"`
		Action     string `json:"action" enum:"join,leave,kick"`
	}
	// A SectPage is some of the sects, the largest first.
	SectPage struct {
		Sects []Sect `json:"sects"`
		Total int    `json:"total"`
	}
)

var (
	errInSect     = refusal.New(refusal.Conflict, "in_sect", "You are in a sect already.")
	errNotInSect  = refusal.New(refusal.Forbidden, "not_in_sect", "You are not in a sect.")
	errNotLeader  = refusal.New(refusal.Forbidden, "not_leader", "Only the sect's leader may do that.")
	errNotMember  = refusal.New(refusal.Unknown, "not_sect_member", "That player is not in your sect.")
	errLeaderLast = refusal.New(refusal.Conflict, "leader_leaves_last", "The leader can leave only after everyone else.")
)

func (v *view) sectOf(me *Character) (Sect, error) {
	if me.SectID == 0 {
		return Sect{}, errNotInSect
	}
	return v.sect(me.SectID)
}

func (v *view) sectLedBy(me *Character) (Sect, error) {
	sect, err := v.sectOf(me)
	if err == nil && sect.LeaderID != me.ID {
		err = errNotLeader
	}
	return sect, err
}

// Found founds a sect, with the user's character as its leader.
func (s *Service) Found(ctx context.Context, cmd Command, name string) (Sect, error) {
	lengths := s.Content().Sects
	name, folded, err := cleanName(name, lengths.MinNameLength, lengths.MaxNameLength)
	if err != nil {
		return Sect{}, err
	}
	return s.command(ctx, cmd, sectLane.request("found", name), func(t *txn, me *Character) (sect Sect, err error) {
		rules := t.content.Sects
		switch least := t.content.realm(rules.Realm); {
		case me.SectID != 0:
			return sect, errInSect
		case me.Realm < least:
			return sect, refusal.New(refusal.Forbidden, "realm_too_low", "Founding a sect takes the realm of %s.", t.content.Realms[least].Name.En)
		}
		if err := t.refuseIf(errNameTaken, `SELECT 1 FROM world_sects WHERE folded_name = $1`, folded); err != nil {
			return sect, err
		}
		if err := t.burn(toFounding, purse(me.ID), Stone, rules.Stones); err != nil {
			return sect, err
		}
		sect = Sect{0, name, me.ID, me.Name, 1}
		if sect.ID, err = t.nextID("sect"); err != nil {
			return sect, err
		}
		t.emit("sect_create", SectCreated{sect.ID, name, me.ID, me.Name})
		if err := t.exec(`INSERT INTO world_sects (id, name, folded_name, leader_id, members) VALUES ($1, $2, $3, $4, 0)`, sect.ID, name, folded, me.ID); err != nil {
			return sect, err
		}
		if err := t.enrol(me, sect.ID); err != nil {
			return sect, err
		}
		return sect, t.sectFounded(sect)
	})
}

// enrol moves a character into a sect, or with 0 out of its own.
func (t *txn) enrol(c *Character, sectID int64) error {
	const count = `UPDATE world_sects SET members = members + $2 WHERE id = $1`
	old := c.SectID
	c.SectID = sectID
	return cmp.Or(
		t.exec(count, old, -1),
		t.exec(count, sectID, 1),
		t.exec(`UPDATE world_characters SET sect_id = $2, joined_at = $3 WHERE id = $1`, c.ID, sectID, t.now),
		t.withdrawApplications(c.ID),
	)
}

// changeMember has a character join or go, and tells it and the sect.
func (t *txn) changeMember(sect Sect, c *Character, action string) (MemberChange, error) {
	change := MemberChange{sect.ID, sect.Name, c.ID, c.Name, action}
	told, err := t.rows(store.Column[int64], `SELECT id FROM world_characters WHERE sect_id = $1 OR id = $2`, sect.ID, c.ID)
	if err != nil {
		return change, err
	}
	t.emit("sect_member_change", change, told...)
	t.touch(told...)
	var to int64
	if action == "join" {
		to = sect.ID
	}
	if err := t.enrol(c, to); err != nil {
		return change, err
	}
	return change, t.sectChanged(c)
}

// Kick puts a member out of the sect that the user's character leads.
func (s *Service) Kick(ctx context.Context, cmd Command, playerID int64) (MemberChange, error) {
	return s.command(ctx, cmd, sectLane.request("kick", playerID), func(t *txn, me *Character) (none MemberChange, err error) {
		sect, err := t.sectLedBy(me)
		if err != nil {
			return none, err
		}
		member, err := t.character(playerID)
		switch {
		case err != nil:
			return none, err
		case member.ID == me.ID:
			return none, errSelf
		case member.SectID != sect.ID:
			return none, errNotMember
		}
		return t.changeMember(sect, member, "kick")
	})
}

// Leave takes a character out of its sect. The leader goes last, which ends the sect.
func (s *Service) Leave(ctx context.Context, cmd Command) (MemberChange, error) {
	return s.command(ctx, cmd, sectLane.request("leave"), func(t *txn, me *Character) (MemberChange, error) {
		sect, err := t.sectOf(me)
		switch {
		case err != nil:
			return MemberChange{}, err
		case sect.LeaderID == me.ID && sect.Members > 1:
			return MemberChange{}, errLeaderLast
		}
		return t.leave(sect, me)
	})
}

// leave takes a character out of a sect. If it led others, the longest-serving of them takes over.
func (t *txn) leave(sect Sect, c *Character) (MemberChange, error) {
	if sect.LeaderID == c.ID && sect.Members > 1 {
		if err := t.exec(`
			UPDATE world_sects SET leader_id = (SELECT id FROM world_characters WHERE sect_id = $1 AND id <> $2 ORDER BY joined_at, id LIMIT 1)
			WHERE id = $1`, sect.ID, c.ID); err != nil {
			return MemberChange{}, err
		}
	}
	change, err := t.changeMember(sect, c, "leave")
	if err != nil || sect.Members > 1 {
		return change, err
	}
	return change, t.disband(sect)
}

func (t *txn) disband(sect Sect) error {
	if err := t.sectDisbanded(sect); err != nil {
		return err
	}
	applicants, err := t.rows(store.Column[int64], `DELETE FROM world_applications WHERE sect_id = $1 RETURNING character_id`, sect.ID)
	t.touch(applicants...)
	return cmp.Or(err, t.exec(`DELETE FROM world_sects WHERE id = $1`, sect.ID))
}

// Sects returns a page of the sects.
func (s *Service) Sects(ctx context.Context, offset, limit int) (SectPage, error) {
	return s.read(ctx, func(v *view) (page SectPage, err error) {
		page.Sects, err = v.rows((*Sect).fields, selectSects+`
			WHERE s.id IN (SELECT id FROM world_sects ORDER BY members DESC, id LIMIT $1 OFFSET $2) ORDER BY members DESC, s.id`, limit, offset)
		return page, cmp.Or(err, v.row(`SELECT COUNT(*) FROM world_sects`).Scan(&page.Total))
	})
}

// Members returns the characters in the sect of a user's own, the longest-serving first.
func (s *Service) Members(ctx context.Context, userID string) ([]Status, error) {
	return s.readAs(ctx, userID, func(v *view, me *Character) ([]Status, error) {
		if me.SectID == 0 {
			return nil, errNotInSect
		}
		members, err := v.rows((*Character).fields, selectCharacters+` WHERE sect_id = $1 ORDER BY joined_at, id`, me.SectID)
		return v.statuses(members), err
	})
}
