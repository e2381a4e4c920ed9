package world

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/baize-games/baize/effects"
	"github.com/baize-games/baize/internal/world/campaign"
)

// A newcomer with nothing but the starting goods recruits, trains and attacks.
// Walls are at their hardest from the 51st year on.
func TestANewcomerTakesAFirstCity(t *testing.T) {
	t.Parallel()
	rules := DefaultContent()
	for _, c := range []struct {
		year, trainings, least, most int
	}{{1, 0, 50, 90}, {1, 1, 95, 100}, {60, 1, 20, 70}, {60, 2, 95, 100}} {
		for _, city := range []int64{bambooHollow, reedmere} {
			won := 0
			for luck := range 100 {
				game := &campaign.Game{Rules: &rules.Campaign, Catalog: rules.Catalog(), Secret: fmt.Sprint(luck), Turn: int64(12*c.year - 11)}
				g := must(game.Enlist(1))
				g.Gold, g.NationID = 100, campaign.SideOf(1, 0)
				game.Mature(g, 0)
				turn := campaign.Turn{
					Game: game, Stack: must(game.Catalog.Stack(effects.Subject{General: g}, game.Scenario)),
					Cities: map[int64]*campaign.City{peachFord: game.Site(peachFord).Found(), city: game.Site(city).Found()},
				}
				must(turn.Take(do(campaign.Recruit)))
				for range c.trainings {
					must(turn.Take(do(campaign.Train)))
				}
				if must(turn.Take(against(campaign.Siege, city))).Result == "conquered" {
					won++
				}
			}
			t.Logf("year %d, %d trainings, city %d: %d of 100", c.year, c.trainings, city, won)
			if won < c.least || won > c.most {
				t.Errorf("in year %d, city %d fell to %d newcomers of 100, want %d to %d", c.year, city, won, c.least, c.most)
			}
		}
	}
}

func TestCitiesFollowTheirHolderIntoASectAndOut(t *testing.T) {
	t.Parallel()
	th := stage(t, purses(100, 100), veterans)
	ctx, ann, bob := t.Context(), th.player("Ann"), th.player("Bob")
	equal(t, "the spoils", th.conquer(ann, bambooHollow).Stones, 200)
	th.conquer(bob, reedmere)
	equal(t, "a lone holder", *th.city(reedmere).Holder, Banner{PlayerID: 2, Name: "Bob"})
	equal(t, "who stands guard", th.city(reedmere).Crew, th.brief(bob).General.Crew)

	sect := th.band("Pines", ann, bob)
	must(th.ChooseNationType(ctx, ann, "legalist"))
	th.refused("choice_binding")(th.ChooseNationType(ctx, ann, "mohist"))
	th.refused("not_leader")(th.Grant(ctx, bob, 2, Goods{Stone, 1}))
	th.refused("invalid_amount")(th.Donate(ctx, bob, Goods{Stone, -5}))
	th.refused("rulers_office")(th.Appoint(ctx, ann, 2, "ruler"))
	must(th.Appoint(ctx, ann, 2, "steward"))
	n := must(th.Nation(ctx, ann.UserID))
	equal(t, "the cities", fmt.Sprint(n.Cities), "[2 3]")
	equal(t, "the offices", n.Generals[0].Office+" "+n.Generals[1].Office, "ruler steward")
	th.pass(1)
	equal(t, "a month's income", must(th.Nation(ctx, bob.UserID)).Stones, n.Income.Stones)
	th.refused("not_enough_stones")(th.Grant(ctx, ann, 2, Goods{Stone, n.Income.Stones + 1}))
	for range 2 {
		equal(t, "a salary that is not yet earned", th.take(bob, do("trust")).Salary, 0)
	}
	equal(t, "a salary", th.take(bob, do("trust")).Salary, 1)

	must(th.Leave(ctx, bob))
	equal(t, "the office of one who left", th.brief(bob).General.Office, "")
	equal(t, "the city that he took", th.city(reedmere).Holder.SectID, sect)
	th.pass(1)
	th.refused("hostile_city")(th.Act(ctx, bob, do("trust")))
	all := th.has(ann, Stone) + must(th.Nation(ctx, ann.UserID)).Stones
	must(th.Leave(ctx, ann))
	equal(t, "the last leader's stones", th.has(ann, Stone), all)
	equal(t, "the holder after disbanding", *th.city(reedmere).Holder, Banner{PlayerID: 1, Name: "Ann"})

	equal(t, "retiring", th.write(ctx, campaignLane, func(t *txn) error { return t.retire(must(t.character(1))) }), nil)
	th.pass(1)
	city := th.city(reedmere)
	equal(t, "neutral again, with new guards and no spoils", city.Holder == nil && city.Crew > 0 && city.Spoils == 0, true)
}

func TestOnlyThoseWhoAreReadyDefend(t *testing.T) {
	t.Parallel()
	th := stage(t, purses(100, 1000), veterans, func(c *Content) { c.Campaign.Cities[2].Figures.Defence = 0 })
	ctx := t.Context()
	lord, weak, unwilling, away, foe := th.player("Lord"), th.player("Weak"), th.player("Unwilling"), th.player("Away"), th.player("Foe")
	th.band("Pines", lord, weak, unwilling, away)
	th.conquer(lord, bambooHollow)
	th.conquer(away, reedmere)
	th.take(weak, campaign.Order{Action: campaign.Recruit, CrewType: "archers", Amount: 100})
	th.take(weak, against(campaign.Move, bambooHollow))
	th.take(unwilling, against(campaign.Move, bambooHollow))
	must(th.SetDefence(ctx, unwilling, effects.NeverDefend))
	th.refused("invalid_threshold")(th.SetDefence(ctx, weak, 101))
	equal(t, "defenders", th.city(bambooHollow).Defenders, 2)
	must(th.SetDefence(ctx, weak, 60))

	entry := th.take(foe, against(campaign.Siege, bambooHollow))
	report := th.report(entry)
	equal(t, "who stood ready", len(report.Defenders) == 1 && report.Defenders[0].PlayerID == 1, true)
	lost := 0
	for _, phase := range report.Phases {
		if phase.Defender == 0 {
			lost += phase.Attack.Damage
		}
	}
	b := th.brief(lord)
	equal(t, "the defender's crew", b.General.Crew, report.Defenders[0].Crew-lost)
	equal(t, "the defender's journal", fmt.Sprint(b.Journal[0].SiegeID, b.Journal[0].Crew), fmt.Sprint(entry.SiegeID, -lost))
	equal(t, "the attacker's crew", th.brief(foe).General.Crew, report.Phases[len(report.Phases)-1].Attack.Left)
}

func TestATreasureWaitsForRoomAndIsFoundOnce(t *testing.T) {
	t.Parallel()
	th := stage(t, purses(100, 100), veterans, func(c *Content) {
		c.Campaign.Cities[1].Treasure, c.Campaign.Start.Equipment = "pottery", []string{"pill"}
	})
	ann := th.player("Ann")
	th.refused("not_in_shops")(th.Act(t.Context(), ann, trade(campaign.Buy, "pottery")))
	equal(t, "found with full hands", th.conquer(ann, bambooHollow).Found, "")
	equal(t, "found with room", th.take(ann, trade(campaign.Sell, "pill")).Found, "pottery")
	equal(t, "found again", th.take(ann, trade(campaign.Sell, "pottery")).Found, "")
}

func TestWagesCannotPutANeutralCityOutOfReach(t *testing.T) {
	t.Parallel()
	th := stage(t)
	ann := th.player("Ann")
	th.take(ann, against(campaign.Move, bambooHollow))
	equal(t, "the gain", th.take(ann, do("defence")).Figures.Defence, 0)
}

func TestTraitsBindOnceChosen(t *testing.T) {
	t.Parallel()
	th := stage(t)
	ctx, ann := t.Context(), th.player("Ann")
	th.refused("unknown_trait")(th.ChooseTraits(ctx, ann, campaign.Traits{Personality: "farmer"}))
	must(th.ChooseTraits(ctx, ann, campaign.Traits{DomesticSpeciality: "farmer"}))
	must(th.ChooseTraits(ctx, ann, campaign.Traits{DomesticSpeciality: "farmer", Personality: "cautious"}))
	equal(t, "a farmer's cost", th.option(ann, do("agriculture")).Cost, 4)
	th.pass(11)
	th.refused("choice_binding")(th.ChooseTraits(ctx, ann, campaign.Traits{}))
	th.pass(1)
	equal(t, "the new trait", must(th.ChooseTraits(ctx, ann, campaign.Traits{DomesticSpeciality: "builder"})).DomesticSpeciality, "builder")
}

func TestDuelsPassThroughBothStacks(t *testing.T) {
	t.Parallel()
	th := stage(t, purses(1000, 1), func(c *Content) {
		c.Effects.Personalities[0].OpposeStat = []effects.Modifier{{Of: "duelAttack", Times: new(0.75)}}
	})
	ctx, ann, bob := t.Context(), th.player("Ann"), th.player("Bob")
	th.take(ann, trade(campaign.Buy, "sword"))
	must(th.ChooseTraits(ctx, bob, campaign.Traits{Personality: "conqueror"}))
	must(th.Challenge(ctx, ann, 2))
	duel := must(th.Accept(ctx, bob, 1))
	equal(t, "the attacks", [2]int64{duel.Attacker.Attack, duel.Defender.Attack}, [2]int64{(50 + 10) * 3 / 4, 50})
}

func TestCampaignContentMistakesNameTheirPlace(t *testing.T) {
	t.Parallel()
	for file, want := range map[string]string{
		`{"monthSeconds": 0}`:                          "monthSeconds: must be from 1",
		`{"roads": [[1, 2], [2, 99]]}`:                 "roads[1][1]: campaign.cities has no city 99",
		`{"roads": [[1, 2], [2, 1]]}`:                  "roads[1]: must join two cities that no other road joins",
		`{"roads": [[1, 2]]}`:                          "cities[2]: no road leads to it",
		`{"actions": {"dance": {}}}`:                   "actions.dance: must be one of agriculture,",
		`{"actions": {"buy": {"cost": 5}}}`:            "actions.buy.cost: has no effect on this action",
		`{"actions": {"raid": {"harms": ["morale"]}}}`: "actions.raid.harms[0]: must be one of",
		`{"start": {"equipment": ["ram", "pill"]}}`:    `start.equipment[1]: an earlier item is in the slot "item"`,
		`{"start": {"crewType": "navy"}}`:              `start.crewType: effects.crewTypes has no "navy"`,
		`{"limits": {"trust": 0}}`:                     "limits.trust: must be from 1",
	} {
		if _, err := ParseContent("w.json", []byte(`{"campaign": `+file+`}`)); err == nil || !strings.Contains(err.Error(), "w.json:1: campaign."+want) {
			t.Errorf("%s: got %v, want %s", file, err, want)
		}
	}
}

func TestEquipmentThatAnEditGivesChargesHasThemAll(t *testing.T) {
	t.Parallel()
	th := stage(t, purses(10_000, 1000), veterans)
	ann := th.player("Ann")
	th.take(ann, trade(campaign.Buy, "sword"))
	if err := th.reopen(fileWith(veterans, func(c *Content) {
		for i := range c.Effects.Equipment {
			if gear := &c.Effects.Equipment[i]; gear.Key == "sword" {
				gear.Charges, gear.WornByWalls = 5, true
			}
		}
	})); err != nil {
		t.Fatal(err)
	}
	equal(t, "the sword", fmt.Sprint(th.brief(ann).General.Equipment), "[{weapon sword 5}]")
}

func TestAnEditStrandsNoGeneral(t *testing.T) {
	t.Parallel()
	without := func(id int64) edit {
		return func(c *Content) {
			c.Campaign.Cities = append(c.Campaign.Cities[:1], c.Campaign.Cities[4-id])
			c.Campaign.Roads = [][2]int64{{peachFord, 5 - id}}
		}
	}
	th := stage(t, purses(1000, 100), veterans)
	ann, bob := th.player("Ann"), th.player("Bob")
	th.conquer(ann, bambooHollow)
	th.take(bob, against(campaign.Move, reedmere))
	th.take(bob, trade(campaign.Buy, "sword"))
	must(th.Reserve(t.Context(), bob, []campaign.Order{against(campaign.Siege, reedmere)}))
	for want, change := range map[string]edit{
		"city 2 is gone": without(bambooHollow),
		`weapon "sword"`: func(c *Content) { c.Effects.Equipment[1].Slot = "book" },
	} {
		if err := th.reopen(fileWith(change)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	equal(t, "removing a neutral city", th.reopen(fileWith(without(reedmere))), nil)
	th.pass(1)
	b := th.brief(bob)
	equal(t, "where its visitor is", b.General.CityID, peachFord)
	equal(t, "his order", b.Journal[0].Refusal.Reason, "unknown_city")
}

// Random play must leave every purse as the journals say, and every option must be judged as its command is.
func TestRandomCampaignsConserveStones(t *testing.T) {
	t.Parallel()
	for seed, scenario := range []string{"None", "event_MoreEffect"} {
		th := stage(t, purses(4000, 300), veterans, under(scenario), func(c *Content) { c.Campaign.Cities[1].Treasure = "pottery" })
		ctx, random := t.Context(), rand.New(rand.NewPCG(uint64(seed), 1))
		var players []Command
		for i := range 7 {
			players = append(players, th.player(fmt.Sprint("General ", i)))
		}
		th.band("Pines", players[0], players[1:3]...)
		th.band("Oaks", players[3], players[4])

		want, read, results := int64(7*4000), map[Command]int64{}, map[campaign.Result]int{}
		for range 30 {
			for _, who := range players {
				b := th.brief(who)
				option := b.Options[random.IntN(len(b.Options))]
				if last := b.Options[len(b.Options)-1-random.IntN(2)]; last.Kind == campaign.War && random.IntN(3) == 0 {
					option = last
				} else if b.General.Crew < 500 && random.IntN(2) == 0 {
					option = th.option(who, campaign.Order{Action: campaign.Recruit, CrewType: b.General.CrewType})
				}
				if b.General.Acted || random.IntN(4) == 0 {
					must(th.Reserve(ctx, who, []campaign.Order{option.Order}))
					continue
				}
				_, err := th.Act(ctx, who, option.Order)
				equal(t, fmt.Sprint("the refusal of ", option.Order), fmt.Sprint(campaign.ObstacleOf(err), err != nil), fmt.Sprint(option.Refusal, option.Refusal != nil))
			}
			for _, city := range must(th.Map(ctx)).Cities {
				if city.Holder != nil {
					want += city.Income.Stones
				}
			}
			th.pass(1)
			for _, who := range players {
				journal := th.brief(who).Journal
				for _, e := range journal {
					if e.Number > read[who] {
						want += e.Stones
						results[e.Result]++
						if e.Order == trade(campaign.Sell, "pottery") && e.Stones > 100 && who != players[5] && who != players[6] {
							want += e.Stones - 100 // the sect's half
						}
					}
				}
				if len(journal) > 0 {
					read[who] = journal[0].Number
				}
			}
			for _, account := range must(Audit(ctx, th.db)).Accounts {
				if account.Item == Stone {
					equal(t, "the stones in the world", Sum(account.Held), want)
				}
			}
		}
		for _, result := range []campaign.Result{"conquered", "retreated", campaign.Succeeded, campaign.Failed, campaign.Lapsed, campaign.Ruined} {
			if results[result] == 0 {
				t.Errorf("no turn was %s: %v", result, results)
			}
		}
	}
}
