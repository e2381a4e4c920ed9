// Package heap fits Go's garbage collector to a server, whose load comes and goes.
package heap

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// headroom is the least that the heap may grow between collections. By Go's own rule a
	// small heap is collected so often that a busy server spends an eighth of its time on it.
	headroom = 32 << 20
	// A server is quiet if it allocates less than this between two looks.
	quiet     = 1 << 20
	lookEvery = 500 * time.Millisecond
)

// Tend keeps some headroom, and gives it back to the system when a busy spell ends, until ctx
// is done. It leaves the collector to an operator who has set GOGC.
func Tend(ctx context.Context) {
	if os.Getenv("GOGC") != "" {
		return
	}
	defer debug.SetGCPercent(100)
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/heap/allocs:bytes"}}
	var t tender
	for looks := time.Tick(lookEvery); ; {
		metrics.Read(samples)
		percent, release := t.look(samples[0].Value.Uint64(), samples[1].Value.Uint64())
		if percent != t.percent { // to set it stops the world
			t.percent = percent
			debug.SetGCPercent(percent)
		}
		if release {
			debug.FreeOSMemory()
		}
		select {
		case <-looks:
		case <-ctx.Done():
			return
		}
	}
}

// A tender remembers how much had been allocated at the last look, and at the last release.
type tender struct {
	looked, released uint64
	percent          int
}

// look returns how far the heap may grow, and whether to release memory now. That takes a
// collection, and so is done no more often than the collector would have run anyway.
func (t *tender) look(live, allocated uint64) (percent int, release bool) {
	room := max(live, headroom)
	if release = allocated-t.looked < quiet && allocated-t.released >= room; release {
		t.released = allocated
	}
	t.looked = allocated
	return int(100 * room / max(live, headroom/4)), release
}
