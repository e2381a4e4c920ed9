package world

import (
	"context"

	"github.com/baize-games/baize/internal/world/datafile"
)

// CampaignContent is the map, the actions and the calendar.
type CampaignContent struct{}

// campaignEvents are the campaign's event types.
var campaignEvents []string

// checkCampaign finds the mistakes in the campaign's content.
func (c *Content) checkCampaign(*datafile.Checker) {}

// openCampaign brings the stored campaign into line with the content, each time the world opens.
func (t *txn) openCampaign() error { return nil }

// RunCampaign turns the months until ctx is done.
func (s *Service) RunCampaign(context.Context) {}

// duelStats returns a character's attack and defense as they come out of its stack.
func (v *view) duelStats(c *Character) (attack, defense int64, err error) {
	return c.Attack, c.Defense, nil
}

// discharge is part of retiring a character, who has left their sect. Their purse is emptied afterwards.
func (t *txn) discharge(*Character) error { return nil }

// sectFounded is part of founding a sect, whose leader is in it.
func (t *txn) sectFounded(Sect) error { return nil }

// sectChanged is part of a character's joining or leaving a sect. Its SectID is the new one.
func (t *txn) sectChanged(*Character) error { return nil }

// sectDisbanded is part of ending a sect, which has no members. Its treasury is emptied afterwards.
func (t *txn) sectDisbanded(Sect) error { return nil }
