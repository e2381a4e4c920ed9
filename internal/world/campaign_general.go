package world

import (
	"context"

	"github.com/baize-games/baize/effects"
	"github.com/baize-games/baize/effects/battle"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/world/campaign"
)

// General is a character in the campaign, as its own player sees it.
type General struct {
	Person
	CityID int64 `json:"cityId"`
	campaign.Talents
	campaign.Traits
	campaign.Troops
	MaxCrew          int              `json:"maxCrew"`
	Stones           int64            `json:"stones"`
	Rice             int64            `json:"rice"`
	Injury           int              `json:"injury" doc:"The percent by which talents are lowered"`
	Experience       int64            `json:"experience"`
	Dedication       int64            `json:"dedication"`
	Office           string           `json:"office"`
	Inheritance      int              `json:"inheritance" doc:"A level, which follows the character's realm"`
	Equipment        []Equipped       `json:"equipment"`
	DefenceThreshold int              `json:"defenceThreshold" doc:"The least training and morale at which it defends; 999 for never"`
	Defends          bool             `json:"defends" doc:"It would fight for a city of its side, as it stands"`
	Acted            bool             `json:"acted" doc:"This month's turn is spent"`
	TraitsFreeAt     int64            `json:"traitsFreeAt" doc:"The first turn in which traits may be chosen again"`
	Orders           []campaign.Order `json:"orders" doc:"For the coming months"`
}

// Equipped is an item in one of a general's slots.
type Equipped struct {
	Slot    string `json:"slot" enum:"horse,weapon,book,item"`
	Key     string `json:"key"`
	Charges int    `json:"charges" doc:"0 for an item that has no charges"`
}

// A Briefing is all that a player needs to decide on a turn.
type Briefing struct {
	Calendar
	General General           `json:"general"`
	Options []campaign.Option `json:"options"`
	Journal []JournalEntry    `json:"journal" doc:"The latest first"`
}

// Briefing returns a user's general, with what it can do and what it has done.
func (s *Service) Briefing(ctx context.Context, userID string) (Briefing, error) {
	return s.readAs(ctx, userID, func(v *view, me *Character) (b Briefing, err error) {
		cal, g, err := v.commission(me.ID)
		if err != nil {
			return b, err
		}
		b.Calendar, b.General = v.show(cal), g.show(cal)
		turn := campaign.Turn{Game: &cal.Game, Stack: g.stack}
		if turn.Cities, err = v.cities(); err != nil {
			return b, err
		}
		b.Options = turn.Options()
		b.Journal, err = v.rows(func(e *JournalEntry) []any { return []any{store.JSON{Of: e}} },
			`SELECT entry FROM campaign_journal WHERE general_id = $1 ORDER BY number DESC LIMIT $2`, g.ID, keptEntries)
		return b, err
	})
}

func (g *general) show(cal calendar) General {
	shown := General{
		Person: Person{g.ID, g.Name}, CityID: g.CityID, Talents: campaign.TalentsOf(g.stack), Traits: campaign.TraitsOf(&g.General),
		Troops: campaign.TroopsOf(&g.General), MaxCrew: cal.MaxCrew(g.stack), Stones: g.Gold, Rice: g.Rice,
		Injury: g.Injury, Experience: g.Experience, Dedication: g.Dedication, Office: g.Office,
		Inheritance: min(g.Inheritance, cal.Catalog.Data().Inheritance.MaxLevel), Equipment: []Equipped{},
		DefenceThreshold: g.DefenceThreshold, Defends: battle.Ready(&g.General),
		Acted: g.actedTurn >= cal.Turn, TraitsFreeAt: g.boundUntil, Orders: g.orders,
	}
	for slot, held := range g.Items {
		if held.Key != "" {
			shown.Equipment = append(shown.Equipment, Equipped{effects.ItemSlot(slot).String(), held.Key, held.Charges})
		}
	}
	return shown
}

// changeGeneral is a command that takes no turn and moves no goods.
func (s *Service) changeGeneral(ctx context.Context, cmd Command, req request, change func(calendar, *general) error) (General, error) {
	return s.command(ctx, cmd, req, func(t *txn, me *Character) (General, error) {
		cal, g, err := t.commission(me.ID)
		if err == nil {
			err = change(cal, g)
		}
		if err == nil {
			err = g.muster(cal, g.nation)
		}
		if err != nil {
			return General{}, err
		}
		return g.show(cal), t.saveGeneral("", g)
	})
}

var errNoTrait = refusal.New(refusal.Malformed, "unknown_trait", "There is no such trait to choose there.")

// bind refuses to change a choice that still binds, and otherwise makes the new one bind.
func (cal calendar) bind(until *int64) error {
	if cal.Turn < *until {
		return refusal.New(refusal.Conflict, "choice_binding", "You can change that in %d months.", *until-cal.Turn)
	}
	*until = cal.Turn + cal.ChoiceMonths
	return nil
}

// ChooseTraits sets all of a general's traits. An empty slot may be filled at any time, but
// a trait is given up only when the last choice has ceased to bind.
func (s *Service) ChooseTraits(ctx context.Context, cmd Command, traits campaign.Traits) (General, error) {
	return s.changeGeneral(ctx, cmd, anyLane.request("traits", traits), func(cal calendar, g *general) error {
		data := cal.Catalog.Data()
		if !campaign.Offers(data.DomesticSpecialities, traits.DomesticSpeciality) ||
			!campaign.Offers(data.WarSpecialities, traits.WarSpeciality) || !campaign.Offers(data.Personalities, traits.Personality) {
			return errNoTrait
		}
		had := campaign.TraitsOf(&g.General)
		if traits == had {
			return nil
		}
		if traits.Keep(had) {
			g.boundUntil = 0
		}
		traits.GiveTo(&g.General)
		return cal.bind(&g.boundUntil)
	})
}

// SetDefence sets the least training and morale at which a general defends, or [effects.NeverDefend].
func (s *Service) SetDefence(ctx context.Context, cmd Command, threshold int) (General, error) {
	return s.changeGeneral(ctx, cmd, anyLane.request("defence", threshold), func(_ calendar, g *general) error {
		if threshold != effects.NeverDefend && (threshold < 0 || threshold > campaign.MaxDrill) {
			return refusal.New(refusal.Malformed, "invalid_threshold", "The threshold must be from 0 to %d, or %d for never.", campaign.MaxDrill, effects.NeverDefend)
		}
		effects.SetDefenceThreshold(g.stack, threshold)
		return nil
	})
}
