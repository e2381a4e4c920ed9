package match

import (
	"context"
	"math"
	"sync/atomic"
	"time"

	"github.com/baize-games/baize/internal/cluster"
	"github.com/baize-games/baize/internal/store"
)

// An uptime is a time by a clock that runs only while the server does, in
// milliseconds. Deadlines are kept in it, so downtime costs no player their time
// and a restart has no deadline to move.
type uptime int64

const never uptime = math.MaxInt64

// A clock tells the uptime. It resumes from its last mark, so after a crash the
// time since that mark is given back to the players.
//
// Nodes share the cluster's uptime, and make no marks. They count on from the last
// one, which is from before their data left its folder, if it was ever in one.
type clock struct {
	node      *cluster.Node
	resumedAt time.Time
	resumed   uptime
	offset    atomic.Int64 // Unix time minus uptime
}

func resumeClock(ctx context.Context, db *store.DB, node *cluster.Node) (*clock, error) {
	c := &clock{node: node, resumedAt: time.Now()}
	if err := db.QueryRowContext(ctx, `SELECT uptime FROM clock`).Scan(&c.resumed); err != nil {
		return nil, err
	}
	c.align()
	return c, nil
}

// ran returns how long the clock has run since it resumed.
func (c *clock) ran() time.Duration {
	if c.node.IsAlone() {
		return time.Since(c.resumedAt)
	}
	return c.node.Uptime()
}

func (c *clock) now() uptime { return c.resumed + uptime(c.ran().Milliseconds()) }

// shaken returns the latest time at which players may have been unable to reach their matches.
func (c *clock) shaken() uptime {
	if c.node.IsAlone() {
		return c.resumed
	}
	return c.resumed + uptime(c.node.ShakenAt().Milliseconds())
}

// time returns the moment of an uptime, for timers.
func (c *clock) time(t uptime) time.Time {
	return time.Now().Add(time.Duration(t-c.resumed)*time.Millisecond - c.ran())
}

// wall returns the Unix time of an uptime, supposing that the server stays up.
func (c *clock) wall(t uptime) int64 { return int64(t) + c.offset.Load() }

// align follows the system's clock if it has been set, or the machine has slept.
// It lets small differences be, so that a deadline keeps the time it was given.
func (c *clock) align() {
	const tolerance = 1000
	offset := time.Now().UnixMilli() - int64(c.now())
	if drift := offset - c.offset.Load(); max(drift, -drift) > tolerance {
		c.offset.Store(offset)
	}
}

// mark records that the server is still running.
func (c *clock) mark(ctx context.Context, tx *store.Tx) error {
	if !c.node.IsAlone() {
		return nil
	}
	return tx.Exec(ctx, `UPDATE clock SET uptime = $1`, c.now())
}
