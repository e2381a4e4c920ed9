package world

import (
	"context"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/world/campaign"
)

// Nation is a sect in the campaign, as its members see it.
type Nation struct {
	Estate
	Generals []Comrade `json:"generals"`
}

// An Estate is a nation without its generals, who are too many to read and store for each command's reply.
type Estate struct {
	SectID     int64           `json:"sectId"`
	Name       string          `json:"name"`
	LeaderID   int64           `json:"leaderId"`
	Type       string          `json:"type" doc:"Empty until the leader chooses"`
	TypeFreeAt int64           `json:"typeFreeAt" doc:"The first turn in which it may be chosen again"`
	Stones     int64           `json:"stones" doc:"In the treasury"`
	Rice       int64           `json:"rice" doc:"In the treasury"`
	Income     campaign.Income `json:"income" doc:"Each month"`
	Cities     []int64         `json:"cities"`
}

// A Comrade is a general of one's own sect.
type Comrade struct {
	Person
	Office     string `json:"office"`
	CityID     int64  `json:"cityId"`
	Dedication int64  `json:"dedication"`
	campaign.Troops
}

// Nation returns the nation that a user serves.
func (s *Service) Nation(ctx context.Context, userID string) (Nation, error) {
	return s.readAs(ctx, userID, func(v *view, me *Character) (shown Nation, err error) {
		if me.SectID == 0 {
			return shown, errNotInSect
		}
		cal, err := v.calendar()
		if err != nil {
			return shown, err
		}
		army, err := v.army(cal, me.SectID, everywhere)
		if err != nil {
			return shown, err
		}
		for _, g := range army {
			shown.Generals = append(shown.Generals, Comrade{Person{g.ID, g.Name}, g.Office, g.CityID, g.Dedication, campaign.TroopsOf(&g.General)})
		}
		shown.Estate, err = v.estate(cal, me.SectID)
		return shown, err
	})
}

func (v *view) estate(cal calendar, sectID int64) (Estate, error) {
	n, err := v.nation(sectID)
	if err != nil {
		return Estate{}, err
	}
	shown := Estate{SectID: n.ID, Name: n.Name, LeaderID: n.leaderID, Type: n.Type, TypeFreeAt: n.boundUntil, Stones: n.Gold, Rice: n.Rice, Cities: []int64{}}
	cities, err := v.citiesWhere(`holder = $1`, sectID)
	for _, site := range cal.Cities {
		if c := cities[site.ID]; c != nil {
			shown.Cities = append(shown.Cities, c.ID)
			shown.Income = shown.Income.Plus(cal.Income(c, n.rules()))
		}
	}
	return shown, err
}

// asMember is a command of a sect's member, which answers with its estate.
func (s *Service) asMember(ctx context.Context, cmd Command, req request, work func(t *txn, me *Character, n *nation) error) (Estate, error) {
	return s.command(ctx, cmd, req, func(t *txn, me *Character) (Estate, error) {
		if me.SectID == 0 {
			return Estate{}, errNotInSect
		}
		n, err := t.nation(me.SectID)
		if err == nil {
			err = work(t, me, n)
		}
		if err != nil {
			return Estate{}, err
		}
		cal, err := t.calendar()
		if err != nil {
			return Estate{}, err
		}
		return t.estate(cal, n.ID)
	})
}

// asLeader is asMember for the leader alone.
func (s *Service) asLeader(ctx context.Context, cmd Command, req request, work func(t *txn, n *nation) error) (Estate, error) {
	return s.asMember(ctx, cmd, req, func(t *txn, me *Character, n *nation) error {
		if n.leaderID != me.ID {
			return errNotLeader
		}
		return work(t, n)
	})
}

// ChooseNationType sets the trait that all of a sect's generals share.
func (s *Service) ChooseNationType(ctx context.Context, cmd Command, key string) (Estate, error) {
	return s.asLeader(ctx, cmd, anyLane.request("nation type", key), func(t *txn, n *nation) error {
		if !campaign.Offers(t.content.Effects.NationTypes, key) {
			return errNoTrait
		}
		cal, err := t.calendar()
		if err != nil || key == n.Type {
			return err
		}
		if err := cal.bind(&n.boundUntil); err != nil {
			return err
		}
		return t.exec(`UPDATE campaign_nations SET type = $2, bound_until = $3 WHERE sect_id = $1`, n.ID, key, n.boundUntil)
	})
}

// Appoint gives a member an office, which its present holder loses. An empty office dismisses them.
func (s *Service) Appoint(ctx context.Context, cmd Command, playerID int64, office string) (Estate, error) {
	return s.asLeader(ctx, cmd, anyLane.request("appoint", playerID, office), func(t *txn, n *nation) error {
		switch err := t.checkComrade(n, playerID); {
		case err != nil:
			return err
		case !campaign.Offers(t.content.Effects.Offices, office):
			return refusal.New(refusal.Malformed, "unknown_office", "There is no such office.")
		case playerID == n.leaderID || office != "" && office == t.content.Campaign.RulerOffice:
			return refusal.New(refusal.Conflict, "rulers_office", "The leader's office goes with leading, and the leader holds no other.")
		}
		changed, err := t.rows(store.Column[int64], `
			UPDATE campaign_generals SET office = CASE WHEN id = $2 THEN $3 ELSE '' END
			WHERE id IN (SELECT id FROM world_characters WHERE sect_id = $1) AND (id = $2 OR office = $3 AND office <> '')
			RETURNING id`, n.ID, playerID, office)
		t.touch(changed...)
		return err
	})
}

// Donate moves a member's stones or rice into the treasury.
func (s *Service) Donate(ctx context.Context, cmd Command, goods Goods) (Estate, error) {
	return s.asMember(ctx, cmd, anyLane.request("donate", goods), func(t *txn, me *Character, n *nation) error {
		return t.payOver(purse(me.ID), treasury(n.ID), goods)
	})
}

// Grant moves stones or rice from the treasury to a member.
func (s *Service) Grant(ctx context.Context, cmd Command, playerID int64, goods Goods) (Estate, error) {
	return s.asLeader(ctx, cmd, anyLane.request("grant", playerID, goods), func(t *txn, n *nation) error {
		if err := t.checkComrade(n, playerID); err != nil {
			return err
		}
		t.touch(playerID)
		return t.payOver(treasury(n.ID), purse(playerID), goods)
	})
}

func (t *txn) payOver(from, to holder, goods Goods) error {
	if goods.ItemKey != Stone && goods.ItemKey != Rice || goods.Quantity < 1 {
		return refusal.New(refusal.Malformed, "invalid_amount", "A treasury takes and gives stones or rice, and at least one.")
	}
	return t.move(from, to, goods.ItemKey, goods.Quantity)
}

func (v *view) checkComrade(n *nation, playerID int64) error {
	c, err := v.character(playerID)
	if err == nil && c.SectID != n.ID {
		return errNotMember
	}
	return err
}
