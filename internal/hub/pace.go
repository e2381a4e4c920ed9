package hub

import (
	"slices"
	"sync"
	"time"
)

// A crowd of connections is written to at once, and waited for no longer than crowdTime.
const (
	crowd     = 32
	crowdTime = 2 * time.Millisecond
)

// A pacer sets going the writers of a large audience, a crowd at a time. Started all at
// once, they would be ahead of every other goroutine, and a move would wait for ten
// thousand writes. This way, too, what is sent meanwhile shares a write with what is queued.
type pacer struct {
	mu      sync.Mutex
	waiting []*link
	running bool
}

// add has some links flushed in their turn.
func (p *pacer) add(links []*link) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.waiting = append(p.waiting, links...); !p.running && len(links) > 0 {
		p.running = true
		go p.run()
	}
}

func (p *pacer) run() {
	for {
		p.mu.Lock()
		links := p.waiting
		p.waiting, p.running = nil, len(links) > 0
		p.mu.Unlock()
		if len(links) == 0 {
			return
		}
		for some := range slices.Chunk(links, crowd) {
			flushAll(some)
		}
	}
}

// flushAll returns when some links have been written to, or those that are left are slow.
func flushAll(links []*link) {
	done, writing := make(chan struct{}, len(links)), 0
	for _, l := range links {
		if l.resume(done) {
			writing++
		}
	}
	slow := time.After(crowdTime)
	for range writing {
		select {
		case <-done:
		case <-slow:
			return
		}
	}
}
