package world

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/baize-games/baize/internal/refusal"
)

const fromExploration flow = "exploration"

// A Discovery is the data of exploration_result.
type Discovery struct {
	PlayerID    int64   `json:"playerId"`
	Event       string  `json:"event"`
	Description string  `json:"description" doc:"In Chinese, as the event is; the content has both languages"`
	Rewards     []Goods `json:"rewards"`
}

func (v *view) exploreReadyAt(c *Character) int64 {
	return c.ExploredAt + v.content.Exploration.CooldownSeconds*1000
}

// Explore sends a character out to see what it can find.
func (s *Service) Explore(ctx context.Context, cmd Command) (Discovery, error) {
	return s.command(ctx, cmd, anyLane.request("explore"), func(t *txn, me *Character) (Discovery, error) {
		if wait := t.exploreReadyAt(me) - t.now; wait > 0 {
			err := refusal.New(refusal.TooFrequent, "resting", "You can explore again in %d s.", (wait+999)/1000)
			err.RetryAfter = time.Duration(wait) * time.Millisecond
			return Discovery{}, err
		}
		me.ExploredAt = t.now
		if err := t.save(me); err != nil {
			return Discovery{}, err
		}
		find := t.content.Exploration.draw(rand.Int64N)
		found := Discovery{me.ID, find.Event, find.Description.Zh, append([]Goods{}, find.Rewards...)}
		t.emit("exploration_result", found, me.ID)
		return found, t.settle(fromExploration, purse(me.ID), find.Rewards...)
	})
}

// draw picks a find by its weight, given a way to pick a number below another.
func (r ExplorationRules) draw(below func(int64) int64) Find {
	var total int64
	for _, f := range r.Finds {
		total += f.Weight
	}
	i := 0
	for n := below(total); n >= r.Finds[i].Weight; i++ {
		n -= r.Finds[i].Weight
	}
	return r.Finds[i]
}
