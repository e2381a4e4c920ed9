package world

import (
	"context"
	"math"

	"github.com/baize-games/baize/effects/battle"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/world/campaign"
)

// A Siege says who attacked which city, and with what result.
type Siege struct {
	ID int64 `json:"id"`
	Month
	FoughtAt int64          `json:"foughtAt"`
	CityID   int64          `json:"cityId"`
	Attacker Person         `json:"attacker"`
	Banner   Banner         `json:"banner" doc:"The attacker's side"`
	Holder   *Banner        `json:"holder,omitempty" doc:"Before the battle; absent if the city was neutral"`
	Outcome  battle.Outcome `json:"outcome" enum:"conquered,held,retreated"`
}

// A SiegeReport is a siege with all its phases.
type SiegeReport struct {
	Siege
	Battle campaign.Report `json:"battle"`
}

// A foe is the side whose city is under siege. A sect's size is capped, and so is this.
type foe struct {
	banner   *Banner
	generals []general
}

// callToArms reads the side that holds a city: the generals who are there, or all if it has no other.
func (v *view) callToArms(cal calendar, f *foe, city *campaign.City) (enemy campaign.Enemy, err error) {
	if f.banner, err = v.banner(city.Holder); err != nil {
		return enemy, err
	}
	hasOther, err := v.exists(`SELECT 1 FROM campaign_cities WHERE holder = $1 AND id <> $2`, city.Holder, city.ID)
	if err != nil {
		return enemy, err
	}
	where := city.ID
	if enemy.LastCity = !hasOther; enemy.LastCity {
		where = everywhere
	}
	f.generals, err = v.army(cal, city.Holder, where)
	for _, g := range f.generals {
		enemy.Generals = append(enemy.Generals, g.stack)
	}
	return enemy, err
}

// recordSiege stores the report of a siege and what it did to the foe, and returns its id.
func (t *txn) recordSiege(cal calendar, d *deed) (int64, error) {
	attacker, f, out, report := d.general, d.foe, d.outcome, d.turn.Report
	banner, err := t.banner(attacker.NationID)
	if err != nil {
		return 0, err
	}
	siege := Siege{
		Month: cal.month(), FoughtAt: t.now, CityID: out.Order.City, Outcome: battle.Outcome(out.Result),
		Attacker: Person{attacker.ID, attacker.Name}, Banner: *banner, Holder: f.banner,
	}
	if siege.ID, err = t.nextID("siege"); err != nil {
		return 0, err
	}
	err = t.exec(`INSERT INTO campaign_sieges (id, summary, report) VALUES ($1, $2, $3)`, siege.ID, store.JSON{Of: siege}, store.JSON{Of: report})
	if err != nil {
		return 0, err
	}
	if err := t.exec(`DELETE FROM campaign_sieges WHERE id <= $1`, siege.ID-cal.KeptSieges); err != nil {
		return 0, err
	}
	for i := range f.generals {
		g := &f.generals[i]
		entry := JournalEntry{Month: siege.Month, SiegeID: siege.ID, Order: out.Order, Change: campaign.Since(&g.stored, &g.General)}
		switch {
		case report.LastCity:
			entry.Result = campaign.Ruined
		case g.CityID == siege.CityID && siege.Outcome == battle.Conquered:
			entry.Result = campaign.Overrun
		case g.General != g.stored:
			entry.Result = campaign.Besieged
		default:
			continue
		}
		if _, err := t.chronicle(flow(campaign.War), g, entry); err != nil {
			return 0, err
		}
		t.touch(g.ID)
	}
	return siege.ID, t.redraw()
}

// Sieges returns the latest sieges before an id, or before none if that is 0.
func (s *Service) Sieges(ctx context.Context, before int64, limit int) ([]Siege, error) {
	if before == 0 {
		before = math.MaxInt64
	}
	return s.read(ctx, func(v *view) ([]Siege, error) { return v.sieges(0, before, limit) })
}

func (v *view) sieges(after, before int64, limit int) ([]Siege, error) {
	return v.rows(func(s *Siege) []any { return []any{store.JSON{Of: s}} },
		`SELECT summary FROM campaign_sieges WHERE id > $1 AND id < $2 ORDER BY id DESC LIMIT $3`, after, before, limit)
}

var errNoSiege = refusal.New(refusal.Unknown, "unknown_siege", "There is no such report. Only the latest are kept.")

// SiegeReport returns a siege phase by phase.
func (s *Service) SiegeReport(ctx context.Context, id int64) (SiegeReport, error) {
	return s.read(ctx, func(v *view) (r SiegeReport, err error) {
		err = v.row(`SELECT summary, report FROM campaign_sieges WHERE id = $1`, id).Scan(store.JSON{Of: &r.Siege}, store.JSON{Of: &r.Battle})
		return r, store.OrMissing(err, errNoSiege)
	})
}
