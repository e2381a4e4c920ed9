package games_test

import (
	"reflect"
	"slices"
	"strings"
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
	d.Zones, d.Variables = changed(before.Zones, after.Zones), changed(before.Variables, after.Variables)
	for _, zone := range d.Zones {
		fresh := slices.DeleteFunc(slices.Clone(zone.Part.Cards), func(card engine.CardView) bool {
			return slices.ContainsFunc(before.Zones, func(z engine.ZoneView) bool { return slices.Contains(z.Cards, card) })
		})
		slices.SortFunc(fresh, func(x, y engine.CardView) int { return strings.Compare(x.ID, y.ID) })
		d.Cards = append(d.Cards, fresh...)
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
