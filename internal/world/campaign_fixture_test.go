package world

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/baize-games/baize/internal/world/campaign"
)

// A theatre is a fixture with the campaign's commands at hand. Its books must balance at the end.
type theatre struct{ *fixture }

// The default map's haven, and two weak cities next to it.
const (
	peachFord = iota + 1
	bambooHollow
	reedmere
)

type edit = func(*Content)

// fileWith returns the default content with some changes, as a file.
func fileWith(edits ...edit) string {
	return edited(func(c *Content) {
		for _, edit := range edits {
			edit(c)
		}
	})
}

func stage(t *testing.T, edits ...edit) theatre {
	t.Helper()
	th := theatre{open(t, fileWith(edits...))}
	th.clock = time.Now()
	th.fate("fixed")
	t.Cleanup(func() {
		if faults := must(Audit(context.Background(), th.db)).Faults; len(faults) > 0 {
			t.Error(faults)
		}
	})
	return th
}

// purses starts everyone with stones and rice, and lets them found a sect for nothing.
func purses(stones, rice int64) edit {
	return func(c *Content) {
		c.Start.Goods = []Goods{{Stone, stones}, {Rice, rice}}
		c.Sects.Realm, c.Sects.Stones = c.Realms[0].Key, 0
	}
}

// veterans starts everyone with troops that take a weak city at a blow.
func veterans(c *Content) {
	c.Campaign.Start.Troops = campaign.Troops{CrewType: "foot", Crew: 3000, Train: 100, Atmos: 100}
}

func tune(action string, change func(*campaign.Action)) edit {
	return func(c *Content) {
		a := c.Campaign.Actions[action]
		change(&a)
		c.Campaign.Actions[action] = a
	}
}

func under(scenario string) edit {
	return func(c *Content) {
		if err := c.ScenarioEffect.UnmarshalText([]byte(scenario)); err != nil {
			panic(err)
		}
	}
}

// catchUp does all that is due.
func (th theatre) catchUp() {
	for wait := time.Duration(0); wait == 0; {
		wait = must(th.advance(th.t.Context()))
	}
}

func (th theatre) pass(months int) {
	for range months {
		th.wait(time.Duration(th.Content().Campaign.MonthSeconds) * time.Second)
		th.catchUp()
	}
}

// take takes a turn, in the next month if this one's is spent.
func (th theatre) take(who Command, o campaign.Order) JournalEntry {
	th.t.Helper()
	if th.brief(who).General.Acted {
		th.pass(1)
	}
	entry, err := th.Act(th.t.Context(), who, o)
	if err != nil {
		th.t.Fatalf("%v: %v", o, err)
	}
	return entry
}

func (th theatre) conquer(who Command, city int64) JournalEntry {
	th.t.Helper()
	entry := th.take(who, campaign.Order{Action: campaign.Siege, City: city})
	equal(th.t, "the siege", entry.Result, "conquered")
	return entry
}

func (th theatre) brief(who Command) Briefing { return must(th.Briefing(th.t.Context(), who.UserID)) }

func (th theatre) city(id int64) City { return must(th.Map(th.t.Context())).Cities[id-1] }

func (th theatre) report(e JournalEntry) campaign.Report {
	return must(th.SiegeReport(th.t.Context(), e.SiegeID)).Battle
}

func (th theatre) option(who Command, o campaign.Order) campaign.Option {
	options := th.brief(who).Options
	return options[slices.IndexFunc(options, func(option campaign.Option) bool { return option.Order == o })]
}

// band founds a sect, and returns its id.
func (th theatre) band(name string, leader Command, members ...Command) int64 {
	ctx := th.t.Context()
	sect := must(th.Found(ctx, leader, name))
	for _, member := range members {
		must(th.Approve(ctx, leader, must(th.Apply(ctx, member, sect.ID)).ID))
	}
	return sect.ID
}

// fate fixes the world's secret, and so all its luck.
func (th theatre) fate(secret string) {
	th.exec(fmt.Sprintf(`UPDATE campaign_state SET secret = '%s'`, secret))
}

func do(action string) campaign.Order { return campaign.Order{Action: action} }

func trade(action, item string) campaign.Order { return campaign.Order{Action: action, Item: item} }

func against(action string, city int64) campaign.Order {
	return campaign.Order{Action: action, City: city}
}
