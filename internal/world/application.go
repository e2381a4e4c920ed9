package world

import (
	"cmp"
	"context"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

// An Application is a character's request to join a sect.
type Application struct {
	ID       int64  `json:"appId"`
	SectID   int64  `json:"sectId"`
	SectName string `json:"sectName"`
	Person
	Realm     string `json:"realm"`
	Level     int64  `json:"level"`
	AppliedAt int64  `json:"appliedAt"`

	realm int
}

var (
	errApplied          = refusal.New(refusal.Conflict, "applied", "You have applied to that sect already.")
	errManyApplications = refusal.New(refusal.Conflict, "too_many_applications", "You have as many applications open as you may.")
	errNoApplication    = refusal.New(refusal.Unknown, "unknown_application", "That application is no longer open.")
	errSectFull         = refusal.New(refusal.Conflict, "sect_full", "The sect is full.")
)

// applications returns the oldest hundred that meet a condition.
func (v *view) applications(where string, args ...any) ([]Application, error) {
	all, err := v.rows(func(a *Application) []any {
		return []any{&a.ID, &a.SectID, &a.SectName, &a.PlayerID, &a.Name, &a.realm, &a.Level, &a.AppliedAt}
	}, `SELECT a.id, s.id, s.name, c.id, c.name, realm, level, applied_at FROM world_applications a
		JOIN world_sects s ON s.id = a.sect_id JOIN world_characters c ON c.id = character_id
		WHERE `+where+` ORDER BY a.id LIMIT 100`, args...)
	for i := range all {
		all[i].Realm = v.content.Realms[all[i].realm].Key
	}
	return all, err
}

func (v *view) application(id int64) (Application, error) {
	found, err := v.applications(`a.id = $1`, id)
	if len(found) == 0 {
		return Application{}, cmp.Or[error](err, errNoApplication)
	}
	return found[0], nil
}

// withdrawApplications closes all of a character's, and tells the leaders who had them.
func (t *txn) withdrawApplications(characterID int64) error {
	leaders, err := t.rows(store.Column[int64], `SELECT leader_id FROM world_applications JOIN world_sects s ON s.id = sect_id WHERE character_id = $1`, characterID)
	t.touch(leaders...)
	return cmp.Or(err, t.exec(`DELETE FROM world_applications WHERE character_id = $1`, characterID))
}

// Apply asks to join a sect.
func (s *Service) Apply(ctx context.Context, cmd Command, sectID int64) (Application, error) {
	return s.command(ctx, cmd, sectLane.request("apply", sectID), func(t *txn, me *Character) (none Application, err error) {
		sect, err := t.sect(sectID)
		switch {
		case err != nil:
			return none, err
		case me.SectID != 0:
			return none, errInSect
		case sect.Members >= t.content.Sects.MaxMembers:
			return none, errSectFull
		}
		const mine = `SELECT 1 FROM world_applications WHERE character_id = $1`
		if err := cmp.Or(
			t.refuseIf(errApplied, mine+` AND sect_id = $2`, me.ID, sectID),
			t.refuseIf(errManyApplications, mine+` LIMIT 1 OFFSET $2`, me.ID, t.content.Sects.MaxApplications-1),
		); err != nil {
			return none, err
		}
		id, err := t.nextID("application")
		if err != nil {
			return none, err
		}
		if err := t.exec(`INSERT INTO world_applications (id, sect_id, character_id, applied_at) VALUES ($1, $2, $3, $4)`, id, sectID, me.ID, t.now); err != nil {
			return none, err
		}
		t.touch(sect.LeaderID)
		return t.application(id)
	})
}

// Approve lets an applicant into the sect that the user's character leads.
func (s *Service) Approve(ctx context.Context, cmd Command, appID int64) (MemberChange, error) {
	return s.command(ctx, cmd, sectLane.request("approve", appID), func(t *txn, me *Character) (none MemberChange, err error) {
		app, sect, err := t.applicationTo(appID)
		switch {
		case err != nil:
			return none, err
		case sect.LeaderID != me.ID:
			return none, errNotLeader
		case sect.Members >= t.content.Sects.MaxMembers:
			return none, errSectFull
		}
		applicant, err := t.character(app.PlayerID)
		if err != nil {
			return none, err
		}
		return t.changeMember(sect, applicant, "join")
	})
}

// Reject closes an application, for the sect's leader or for the applicant.
func (s *Service) Reject(ctx context.Context, cmd Command, appID int64) (Application, error) {
	return s.command(ctx, cmd, anyLane.request("reject", appID), func(t *txn, me *Character) (Application, error) {
		app, sect, err := t.applicationTo(appID)
		switch {
		case err != nil:
			return app, err
		case sect.LeaderID != me.ID && app.PlayerID != me.ID:
			return app, errNotLeader
		}
		t.touch(app.PlayerID, sect.LeaderID)
		return app, t.exec(`DELETE FROM world_applications WHERE id = $1`, appID)
	})
}

// applicationTo returns an application, and the sect that it is to.
func (v *view) applicationTo(id int64) (Application, Sect, error) {
	app, err := v.application(id)
	if err != nil {
		return app, Sect{}, err
	}
	sect, err := v.sect(app.SectID)
	return app, sect, err
}

// Applications returns the oldest applications to the sect that a user's character leads.
func (s *Service) Applications(ctx context.Context, userID string) ([]Application, error) {
	return s.readAs(ctx, userID, func(v *view, me *Character) ([]Application, error) {
		sect, err := v.sectLedBy(me)
		if err != nil {
			return nil, err
		}
		return v.applications(`a.sect_id = $1`, sect.ID)
	})
}
