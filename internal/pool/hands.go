package pool

import (
	"slices"
	"sync"
)

// mostIdleHands is enough for a server at full load to start no goroutine.
const mostIdleHands = 64

// Hands start each job at once, as a go statement would, but on as few goroutines as can keep
// up. A job that needs a deep stack then finds one that is grown and in the processor's cache.
// The zero value is ready to use.
//
// Whenever jobs are waiting, one hand has been called and has yet to arrive. It gets to run only
// if there is a free core or a job blocks, and until then those at work take the jobs.
type Hands struct {
	mu      sync.Mutex
	jobs    []func()
	taken   int // of jobs
	called  bool
	idle    []chan struct{} // the last has waited least
	stopped bool
}

// Do has a hand run a job. It does not wait.
func (h *Hands) Do(job func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.jobs = append(h.jobs, job)
	h.call()
}

func (h *Hands) call() {
	if h.called {
		return
	}
	h.called = true
	if last := len(h.idle) - 1; last >= 0 {
		h.idle[last] <- struct{}{}
		h.idle = h.idle[:last]
	} else {
		go h.work()
	}
}

func (h *Hands) work() {
	for bell, wanted := make(chan struct{}, 1), true; wanted; _, wanted = <-bell {
		for job := h.next(bell, true); job != nil; job = h.next(bell, false) {
			job()
		}
	}
}

// next returns a hand's next job. If there is none, its bell will ring or be closed.
func (h *Hands) next(bell chan struct{}, arriving bool) (job func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.called = h.called && !arriving
	switch {
	case h.taken < len(h.jobs):
		job, h.taken = h.jobs[h.taken], h.taken+1
		if h.taken < len(h.jobs) {
			h.call()
		}
		if 2*h.taken >= len(h.jobs) {
			h.jobs, h.taken = slices.Delete(h.jobs, 0, h.taken), 0
		}
	case h.stopped || len(h.idle) == mostIdleHands:
		close(bell)
	default:
		h.idle = append(h.idle, bell)
	}
	return job
}

// Stop ends the idle hands, and each of the others once there is no job for it. Later jobs are still done.
func (h *Hands) Stop() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, bell := range h.idle {
		close(bell)
	}
	h.idle, h.stopped = nil, true
}
