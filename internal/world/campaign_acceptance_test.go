package world

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baize-games/baize/effects"
	"github.com/baize-games/baize/effects/battle"
	"github.com/baize-games/baize/effects/rng"
	"github.com/baize-games/baize/internal/world/campaign"
)

func TestEffects1AllNineSlotsRunInOrderInATurn(t *testing.T) {
	t.Parallel()
	// Each slot appends a digit to the score, and the scenario doubles what it is given.
	digit := func(d float64) effects.Abilities {
		return effects.Abilities{Domestic: []effects.Modifier{{Of: "score", Times: new(10.0), Plus: d}}}
	}
	th := stage(t, purses(1000, 1), under("event_MoreEffect"), tune("wall", func(a *campaign.Action) { a.Score = 0 }), func(c *Content) {
		e := &c.Effects
		for i, entry := range []*effects.Entry{&e.NationTypes[0], &e.Offices[0], &e.DomesticSpecialities[0], &e.WarSpecialities[0], &e.Personalities[0], &e.CrewTypes[0].Entry} {
			entry.Abilities = digit(float64(i + 1))
		}
		e.Inheritance.PerLevel, e.Equipment[0].Abilities = digit(7), digit(9)
		c.Campaign.Start.Equipment = []string{e.Equipment[0].Key}
	})
	ctx, ann := t.Context(), th.player("Ann")
	th.band("Pines", ann)
	must(th.ChooseNationType(ctx, ann, "confucian"))
	must(th.ChooseTraits(ctx, ann, campaign.Traits{DomesticSpeciality: "farmer", WarSpeciality: "deadly", Personality: "conqueror"}))
	must(th.StartCultivating(ctx, ann))
	th.wait(2 * time.Hour)
	must(th.StopCultivating(ctx, ann))
	must(th.BreakThrough(ctx, ann))

	const want = 1234567*2*10 + 9
	equal(t, "a turn's score", th.take(ann, do("wall")).Score, want)
	must(th.Reserve(ctx, ann, []campaign.Order{do("wall")}))
	th.pass(1)
	equal(t, "a reserved turn's score", th.brief(ann).Journal[0].Score, want)
}

func TestEffects4MoreEffectDoublesTheEightScoresAlone(t *testing.T) {
	t.Parallel()
	type rest struct {
		recruits   campaign.Change
		paid       [2]int64
		population int
	}
	play := func(scenario string, score float64, gain int) rest {
		edits := []edit{purses(1000, 100), veterans, under(scenario), func(c *Content) {
			c.Campaign.Start.Talents = campaign.Talents{Leadership: 50, Strength: 50, Intelligence: 50}
		}}
		for _, action := range effects.DomesticActions() {
			edits = append(edits, tune(action.String(), func(a *campaign.Action) { a.Score, a.Success, a.Cost, a.Stones = 25, 1, 7, 0 }))
		}
		th := stage(t, append(edits, func(c *Content) { c.Campaign.Cities[0].Figures.Trust = 10 })...)
		var r rest
		r.recruits = th.take(th.player("Recruiter"), campaign.Order{Action: campaign.Recruit, CrewType: "archers", Amount: 1000}).Change
		for _, action := range effects.DomesticActions() {
			before := th.city(peachFord).Figures
			entry := th.take(th.player(action.String()), do(action.String()))
			after := th.city(peachFord).Figures
			equal(t, action.String()+"'s score", entry.Score, score)
			equal(t, action.String()+"'s gain", *after.Of(action)-*before.Of(action), gain)
			equal(t, action.String()+"'s cost", entry.Stones, -7)
		}
		lord := th.player("Lord")
		sect := th.band("Pines", lord)
		th.conquer(lord, bambooHollow)
		th.pass(1)
		n := must(th.Nation(t.Context(), lord.UserID))
		r.paid, r.population = [2]int64{n.Stones, n.Rice}, th.city(bambooHollow).Figures.Population
		if n.SectID != sect || n.Stones == 0 || n.Rice == 0 || r.recruits.Stones == 0 || r.population <= 14000 {
			t.Errorf("there is nothing to compare in %+v", r)
		}
		return r
	}
	equal(t, "conscription, income and growth", play("event_MoreEffect", 25, 25), play("None", 12.5, 13))
}

func TestEffects5EveryScenarioRemovesThePenaltyForNotDefending(t *testing.T) {
	t.Parallel()
	for _, scenario := range effects.ScenarioKeys() {
		th := stage(t, veterans, under(scenario))
		ann, want := th.player("Ann"), [2]int{100, 100}
		if scenario == "None" {
			want = [2]int{97, 94}
		}
		must(th.SetDefence(t.Context(), ann, effects.NeverDefend))
		must(th.SetDefence(t.Context(), ann, effects.NeverDefend)) // no change, so no second penalty
		g := th.brief(ann).General
		equal(t, scenario, [2]int{g.Train, g.Atmos}, want)
	}
}

func TestEffects5TheScenariosFactorsReachARealSiege(t *testing.T) {
	t.Parallel()
	// The luck is the same in each world, so the first blows differ by the factors alone.
	firstBlow := func(scenario string, guards int) float64 {
		th := stage(t, purses(1, 1000), veterans, under(scenario), func(c *Content) {
			city := &c.Campaign.Cities[1]
			city.Garrison[0].Crew, city.Figures.Defence = guards, 1000
		})
		return float64(th.report(th.take(th.player("Ann"), against(campaign.Siege, bambooHollow))).Phases[0].Attack.Damage)
	}
	general, wall := firstBlow("None", 9000), firstBlow("None", 0)
	for scenario, want := range map[string][2]float64{"event_StrongAttacker": {1.4, 1}, "event_MoreEffect": {1.4, 1.4}} {
		got := [2]float64{firstBlow(scenario, 9000) / general, firstBlow(scenario, 0) / wall}
		if math.Abs(got[0]-want[0]) > 0.01 || math.Abs(got[1]-want[1]) > 0.01 {
			t.Errorf("%s: the factors against a general and a wall are %v, want %v", scenario, got, want)
		}
	}
}

func TestEffects6TheWorldLoaderKnowsTheScenarios(t *testing.T) {
	t.Parallel()
	stored := func(f *fixture) (string, error) {
		_, scenario, err := f.Effects(t.Context())
		return scenario.String(), err
	}
	if _, err := ParseContent("w.json", []byte(`{"scenarioEffect": "event_Typo"}`)); err == nil || !strings.Contains(err.Error(), `w.json:1: scenarioEffect: unknown scenario effect "event_Typo"`) {
		t.Errorf("an unknown effect gave %v", err)
	}
	f := open(t, `{}`)
	for file, want := range map[string]string{
		`{}`: "None", `{"scenarioEffect": null}`: "None", `{"scenarioEffect": "None"}`: "None", `{"scenarioEffect": "event_MoreEffect"}`: "event_MoreEffect",
	} {
		equal(t, "opening "+file, f.reopen(file), nil)
		equal(t, file, must(stored(f)), want)
	}

	th := stage(t, under("event_MoreEffect"))
	ann := th.player("Ann")
	equal(t, "the score", th.option(ann, do("commerce")).Score, 48)
	th.exec(`UPDATE campaign_state SET config = '{"scenarioEffect": "event_Typo"}'`)
	if _, err := th.Act(t.Context(), ann, do("commerce")); err == nil {
		t.Error("a turn ran under an unknown effect")
	}
	th.exec(`UPDATE campaign_state SET config = '{}'`)
	equal(t, "the score with no effect stored", th.take(ann, do("commerce")).Score, 24)
}

func TestEffects7PotteryThroughTheSaleCommand(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		draw, months int
		want         [4]int64
	}{
		{0, 0, [4]int64{6100, 1000, 5500, 500}},
		{1, 0, [4]int64{1100, 6000, 500, 5500}},
		{0, 24, [4]int64{8600, 1000, 8000, 500}},
	} {
		th := stage(t, purses(1500, 1500), func(c *Content) { c.Campaign.Start.Equipment = []string{"pottery"} })
		ann := th.player("Ann")
		th.band("Pines", ann)
		must(th.Donate(t.Context(), ann, Goods{Stone, 500}))
		must(th.Donate(t.Context(), ann, Goods{Rice, 500}))
		th.pass(c.months)
		secret := "s"
		for rng.New(rng.Key(rng.Str(secret), rng.Str("Turn"), rng.Int(c.months+1), rng.Int(1))).Int(1) != c.draw {
			secret += "s"
		}
		th.fate(secret)

		th.take(ann, trade(campaign.Sell, "pottery"))
		n := must(th.Nation(t.Context(), ann.UserID))
		equal(t, fmt.Sprint(c), [4]int64{th.has(ann, Stone), th.has(ann, Rice), n.Stones, n.Rice}, c.want)
		equal(t, "items held", len(th.brief(ann).General.Equipment), 0)
	}
}

func TestEffects8ChargesAndConsumption(t *testing.T) {
	t.Parallel()
	sure := func(a *campaign.Action) { a.Success = 1 }
	th := stage(t, purses(10_000, 1000), veterans, tune("arson", sure), tune("agitation", func(a *campaign.Action) { a.Success = 0 }),
		func(c *Content) { c.Campaign.Cities[1].Figures.Security, c.Campaign.Start.Crew = 0, 9000 })
	holds := func(who Command) string { return fmt.Sprint(th.brief(who).General.Equipment) }

	ann := th.player("Ann")
	equal(t, "a ram's price", th.take(ann, trade(campaign.Buy, "ram")).Stones, -2000)
	equal(t, "a new ram", holds(ann), "[{item ram 2}]")
	equal(t, "a strategy with a ram", th.take(ann, against("arson", bambooHollow)).Result, campaign.Succeeded)
	equal(t, "the ram after it", holds(ann), "[{item ram 2}]")

	bob := th.player("Bob")
	th.take(bob, trade(campaign.Buy, "pill"))
	equal(t, "a new pill", holds(bob), "[{item pill 3}]")
	for _, left := range []string{"[{item pill 2}]", "[{item pill 1}]", "[]"} {
		equal(t, "a failure's injury", th.take(bob, against("agitation", bambooHollow)).Injury, 15)
		entry := th.take(bob, do("commerce"))
		equal(t, "the trigger", fmt.Sprint(entry.Triggers), "[pill]")
		equal(t, "the score, once cured", entry.Score, 24)
		equal(t, "the pill", holds(bob), left)
	}

	cy := th.player("Cy")
	th.take(cy, trade(campaign.Buy, "sword"))
	th.take(cy, trade(campaign.Buy, "sabotage_kit"))
	equal(t, "the kit's chance", th.option(cy, against("agitation", bambooHollow)).Chance, 0.2)
	equal(t, "a strategy without luck", th.take(cy, against("agitation", bambooHollow)).Result, campaign.Failed)
	th.take(cy, do("commerce"))
	equal(t, "after a failure and other work", holds(cy), "[{weapon sword 0} {item sabotage_kit 0}]")
	equal(t, "what a success uses up", fmt.Sprint(th.take(cy, against("arson", bambooHollow)).Consumed), "[sabotage_kit]")
	equal(t, "after a success", holds(cy), "[{weapon sword 0}]")

	th.conquer(ann, reedmere)
	equal(t, "the ram after one wall", holds(ann), "[{item ram 1}]")
	th.take(ann, against(campaign.Move, peachFord))
	th.conquer(ann, bambooHollow)
	equal(t, "the ram after two", holds(ann), "[]")
}

func TestEffects9ConquestReachesTheCityAndThenTheNation(t *testing.T) {
	t.Parallel()
	th := stage(t, purses(1000, 2000), func(c *Content) {
		c.Campaign.Start.Personality = "defiant" // draws 10 to 30 morale when its city falls
		c.Campaign.Actions[campaign.Recruit] = campaign.Action{Name: c.Name, Description: c.Name}
		c.Campaign.Troops.Train, c.Campaign.Troops.Atmos = 100, 70
	})
	ctx := t.Context()
	leader, away, unarmed, stranger, attacker := th.player("Leader"), th.player("Away"), th.player("Unarmed"), th.player("Stranger"), th.player("Attacker")
	th.band("Pines", leader, away, unarmed)
	invaders := th.band("Oaks", attacker)
	th.take(leader, do(campaign.Recruit))
	th.take(attacker, do(campaign.Recruit))
	th.take(away, do("commerce"))
	th.conquer(leader, bambooHollow)
	must(th.SetDefence(ctx, leader, effects.NeverDefend))
	th.take(unarmed, against(campaign.Move, bambooHollow))
	th.take(stranger, against(campaign.Move, bambooHollow))

	var want []General
	for _, who := range []Command{leader, away, unarmed, stranger} {
		want = append(want, th.brief(who).General)
	}
	entry := th.conquer(attacker, bambooHollow)
	random := rng.New(rng.Key(rng.Str("fixed"), rng.Str("ConquerCity"), rng.Int(entry.Year), rng.Int(entry.Month.Month), rng.Int(invaders), rng.Int(5), rng.Int(bambooHollow)))
	want[0].Atmos += random.IntBetween(10, 30)
	want[2].Atmos += random.IntBetween(10, 30)
	for i := range want[:3] {
		g := &want[i]
		g.Stones -= int64(float64(g.Stones) * random.Between(0.2, 0.5))
		g.Rice -= int64(float64(g.Rice) * random.Between(0.2, 0.5))
		g.Experience -= g.Experience / 10
		g.Dedication -= g.Dedication / 2
	}
	for i, who := range []Command{leader, away, unarmed, stranger} {
		b := th.brief(who)
		equal(t, want[i].Name, fmt.Sprintf("%+v", b.General), fmt.Sprintf("%+v", want[i]))
		equal(t, want[i].Name+" is told", b.Journal[0].Result == campaign.Ruined, who != stranger)
	}
	equal(t, "the holder", *th.city(bambooHollow).Holder, Banner{SectID: invaders, Name: "Oaks"})
	equal(t, "only the wall fought", slices.ContainsFunc(th.report(entry).Phases, func(p battle.Phase) bool { return p.Defender != battle.TheWall }), false)
}
