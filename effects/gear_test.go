package effects_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/baize-games/baize/effects"
	"github.com/baize-games/baize/effects/internal/starter"
	"github.com/baize-games/baize/effects/rng"
)

func holding(t *testing.T, g *effects.General, nation *effects.Nation, keys ...string) effects.Stack {
	t.Helper()
	s := starter.Stack(t, starter.Catalog(t), g, nation, "")
	for _, key := range keys {
		if err := effects.Equip(s, key); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

// drawing returns a stream whose first draw from 0 to 1 is the one given.
func drawing(draw int) *rng.Stream {
	for i := 0; ; i++ {
		if key := rng.Key(rng.Int(i)); rng.New(key).Int(1) == draw {
			return rng.New(key)
		}
	}
}

func TestSellingPotterySharesAWindfall(t *testing.T) {
	for _, c := range []struct {
		draw, years int
		alone       bool
		want        [4]int64
	}{
		{0, 0, false, [4]int64{6100, 1000, 5500, 500}},
		{1, 1, false, [4]int64{1100, 6000, 500, 5500}},
		{0, 2, false, [4]int64{8600, 1000, 8000, 500}},
		{0, 0, true, [4]int64{6100, 1000, 500, 500}},
	} {
		g, n := &effects.General{Gold: 1000, Rice: 1000}, &effects.Nation{Gold: 500, Rice: 500}
		s := holding(t, g, n, "pottery")
		if c.alone {
			s = holding(t, g, nil)
		}
		err := effects.Sell(s, effects.WithDate(drawing(c.draw), effects.Date{Year: 180 + c.years, StartYear: 180}), effects.Item)
		if got := [4]int64{g.Gold, g.Rice, n.Gold, n.Rice}; err != nil || got != c.want || g.Items != (effects.Equipment{}) {
			t.Errorf("%+v: it leaves %v and %v, with error %v", c, got, g.Items, err)
		}
	}
}

func TestATradeInOneItemLeavesTheOthersAlone(t *testing.T) {
	g := &effects.General{Gold: 600, Items: effects.Equipment{effects.Item: {Key: "pill", Charges: 1}}}
	if err := effects.Buy(holding(t, g, nil), "sword"); err != nil || g.Gold != 0 || g.Items[effects.Item].Charges != 1 {
		t.Errorf("buying leaves %+v, with error %v", g, err)
	}
	g.Items[effects.Item] = effects.Holding{Key: "pottery"}
	s := holding(t, g, nil)
	near(t, "strength with the sword", s.Stat(effects.StatStrength, 50), 60)
	if err := effects.Sell(s, effects.WithDate(drawing(0), effects.Date{}), effects.Weapon); err != nil || g.Gold != 300 {
		t.Errorf("selling leaves %+v, with error %v", g, err)
	}
	near(t, "strength without it", s.Stat(effects.StatStrength, 50), 50)
}

func TestARefusedTradeChangesNothing(t *testing.T) {
	g := &effects.General{Gold: 1999}
	s := holding(t, g, nil, "sword")
	before := *g
	for key, want := range map[string]error{
		"ram": effects.ErrTooPoor, "pottery": effects.ErrNotInShops, "sword": effects.ErrSlotTaken, "ruler": effects.ErrUnknownKey,
	} {
		if err := effects.Buy(s, key); !errors.Is(err, want) || *g != before {
			t.Errorf("buying %s leaves %+v, with error %v", key, g, err)
		}
	}
	if err := effects.Sell(s, effects.WithDate(nil, effects.Date{}), effects.Book); !errors.Is(err, effects.ErrSlotEmpty) {
		t.Errorf("selling nothing gives error %v", err)
	}
}

func TestAPillCuresAnInjuryOfTenThreeTimes(t *testing.T) {
	g := new(effects.General)
	s := holding(t, g, nil, "pill")
	for i, turn := range []struct{ injury, after, charges int }{{9, 9, 3}, {10, 0, 2}, {80, 0, 1}, {10, 0, 0}, {10, 10, 0}} {
		g.Injury = turn.injury
		told := slices.Equal(s.PreTurn(nil), []string{"pill"})
		held := g.Items[effects.Item]
		if g.Injury != turn.after || held.Charges != turn.charges || (held.Key == "") != (turn.charges == 0) || told != (turn.after == 0) {
			t.Errorf("turn %d leaves injury %d and %+v; told: %v", i, g.Injury, held, told)
		}
	}
}

func TestOnlyFlaggedItemsGoOnStrategySuccess(t *testing.T) {
	g := new(effects.General)
	s := holding(t, g, nil, "sword", "sabotage_kit")
	near(t, "success with the kit", s.Strategic(effects.Arson, effects.Success, 0.3), 0.5)
	if got := effects.SucceedInStrategy(s); !slices.Equal(got, []string{"sabotage_kit"}) || g.Items != (effects.Equipment{effects.Weapon: {Key: "sword"}}) {
		t.Errorf("it consumes %v and leaves %v", got, g.Items)
	}
	near(t, "success without it", s.Strategic(effects.Arson, effects.Success, 0.3), 0.3)
	if got := effects.SucceedInStrategy(holding(t, g, nil, "ram")); got != nil || g.Items[effects.Item].Charges != 2 {
		t.Errorf("with a ram, it consumes %v and leaves %v", got, g.Items)
	}
}
