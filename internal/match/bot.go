package match

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/baize-games/baize/bot"
	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/pool"
)

// A Level is how well a bot plays. A person has none.
type Level string

// The levels.
const (
	Easy   Level = "easy"
	Medium Level = "medium"
	Hard   Level = "hard"
)

var strengths = map[Level]bot.Strength{Easy: bot.Easy, Medium: bot.Medium, Hard: bot.Hard}

// maxMinds bounds the bots that are kept between their moves, at up to a megabyte
// each. Any other catches up with its match when it is next asked.
const maxMinds = 256

// Bots is how bots share the server with people.
type Bots struct {
	Pool  *pool.Pool    // where they think
	Pause time.Duration // the least that they take over a move
	Wait  time.Duration // the most that a move waits to be thought of, before it is made at random
}

// A crew is the bots of all matches.
type crew struct {
	Bots
	ctx    context.Context
	cancel context.CancelFunc
	busy   sync.WaitGroup

	mu    sync.Mutex
	minds []mind // the one that thought last comes last
}

// A mind is a bot between its moves. It holds nothing that is not on disk, so it
// outlasts the reloading of its match. It does not outlast a take-back, after which
// it would remember moves that were never made.
type mind struct {
	matchID string
	seat    engine.Seat
	era     era
	*bot.Bot
}

func newCrew(bots Bots) *crew {
	c := &crew{Bots: bots}
	c.ctx, c.cancel = context.WithCancel(context.Background())
	return c
}

// start runs work in the background, unless the crew has been stopped.
func (c *crew) start(work func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ctx.Err() == nil {
		c.busy.Go(work)
	}
}

// stop ends all work, and waits for it.
func (c *crew) stop() {
	c.mu.Lock()
	c.cancel()
	c.mu.Unlock()
	c.busy.Wait()
}

// take returns a seat's bot, which is the caller's alone until it is kept again.
func (c *crew) take(matchID string, seat engine.Seat, now era, level Level) mind {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.minds = slices.DeleteFunc(c.minds, func(m mind) bool { return m.matchID == matchID && m.era != now })
	i := slices.IndexFunc(c.minds, func(m mind) bool { return m.matchID == matchID && m.seat == seat })
	if i < 0 {
		return mind{matchID, seat, now, bot.New(seat, strengths[level])}
	}
	taken := c.minds[i]
	c.minds = slices.Delete(c.minds, i, i+1)
	return taken
}

func (c *crew) keep(m mind) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.minds) == maxMinds {
		c.minds = slices.Delete(c.minds, 0, 1)
	}
	c.minds = append(c.minds, m)
}

// dismiss lets go of a match's bots.
func (c *crew) dismiss(matchID string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.minds = slices.DeleteFunc(c.minds, func(m mind) bool { return m.matchID == matchID })
}
