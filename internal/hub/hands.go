package hub

import "sync"

// mostIdleHands is enough for a server at full load to start no goroutine.
const mostIdleHands = 512

// hands handle messages and write replies, which takes a deep stack. Done by the connections'
// own readers, it would leave every one of those with such a stack to keep.
type hands struct {
	mu      sync.Mutex
	idle    []chan func() // the last has waited least, and so has its stack in the cache
	stopped bool
}

// do has an idle hand run f, or else a new one. It does not wait.
func (h *hands) do(f func()) {
	h.mu.Lock()
	last := len(h.idle) - 1
	if last < 0 {
		h.mu.Unlock()
		go h.work(f)
		return
	}
	hand := h.idle[last]
	h.idle = h.idle[:last]
	h.mu.Unlock()
	hand <- f
}

func (h *hands) work(f func()) {
	for hand := make(chan func(), 1); f != nil; f = <-hand {
		if f(); !h.rest(hand) {
			return
		}
	}
}

// rest reports whether a hand is wanted for more work.
func (h *hands) rest(hand chan func()) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	wanted := !h.stopped && len(h.idle) < mostIdleHands
	if wanted {
		h.idle = append(h.idle, hand)
	}
	return wanted
}

// stop ends the idle hands, and each of the others when it has done its work.
func (h *hands) stop() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, hand := range h.idle {
		close(hand)
	}
	h.idle, h.stopped = nil, true
}
