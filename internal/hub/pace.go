package hub

import (
	"runtime"
	"sync"
)

// crowd is how many connections are written to at once.
const crowd = 32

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
		for i, l := range links {
			if l.resume(); i%crowd == crowd-1 {
				runtime.Gosched()
			}
		}
	}
}
