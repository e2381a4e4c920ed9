package games_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/baize-games/baize/engine"
)

// A change that the views do not show would be a leak, so there must be none too many either.
func TestASightFindsJustWhatDiffersBetweenViews(t *testing.T) {
	eachSetup(t, false, func(t *testing.T, game *engine.Game) {
		viewers := []engine.Seat{0, engine.Spectator}
		sights, views := make([]engine.Sight, len(viewers)), make([]engine.View, len(viewers))
		playRandomly(t, game, 5, func(s *engine.State) {
			for i := 0; i < len(viewers) && s.Moves() < 150; i++ {
				view := s.View(viewers[i])
				if s.Moves() == 0 {
					sights[i].Look(s, viewers[i])
				} else if got, want := sights[i].LookAgain(s), difference(views[i], view); !reflect.DeepEqual(got, want) {
					t.Errorf("move %d, viewer %d:\n got %+v\nwant %+v", s.Moves(), viewers[i], got, want)
				}
				views[i] = view
			}
		})
	})
}

func difference(before, after engine.View) (d engine.Difference) {
	d.Variables = changed(before.Variables, after.Variables)
	for _, zone := range changed(before.Zones, after.Zones) {
		splice := engine.Splice{At: zone.At, Count: zone.Part.Count}
		old, now := before.Zones[zone.At].Cards, zone.Part.Cards
		for splice.Start < min(len(old), len(now)) && old[splice.Start] == now[splice.Start] {
			splice.Start++
		}
		kept := 0
		for splice.Start+kept < min(len(old), len(now)) && old[len(old)-1-kept] == now[len(now)-1-kept] {
			kept++
		}
		splice.Remove, splice.Insert = len(old)-splice.Start-kept, append([]engine.CardView{}, now[splice.Start:len(now)-kept]...)
		d.Zones = append(d.Zones, splice)
		d.Cards = append(d.Cards, slices.DeleteFunc(slices.Clone(splice.Insert), func(card engine.CardView) bool {
			return slices.ContainsFunc(before.Zones, func(z engine.ZoneView) bool { return slices.Contains(z.Cards, card) })
		})...)
	}
	for n, board := range after.Boards {
		for _, cell := range changed(before.Boards[n].Cells, board.Cells) {
			d.Cells = append(d.Cells, engine.ChangedCell{Board: n, Changed: cell})
		}
	}
	return d
}

func changed[Part any](before, after []Part) (parts []engine.Changed[Part]) {
	for i := range after {
		if !reflect.DeepEqual(before[i], after[i]) {
			parts = append(parts, engine.Changed[Part]{At: i, Part: after[i]})
		}
	}
	return parts
}
