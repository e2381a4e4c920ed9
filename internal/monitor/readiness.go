package monitor

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// probeEvery keeps those who ask from making the disk work any harder.
	probeEvery = time.Second
	// probePatience is how long a write may take before the store counts as stuck.
	probePatience = 2 * time.Second
)

// The reasons for not being ready. They are fit for strangers to see.
var (
	ErrStopping    = errors.New("the server is stopping")
	ErrCannotWrite = errors.New("the server cannot write to its data")
)

// Readiness says whether the server should be sent players.
type Readiness struct {
	write    func(context.Context) error
	log      *slog.Logger
	stopping atomic.Bool

	mu     sync.Mutex
	latest *probe
}

// A probe is one trial write, shared by all who ask while it runs or is fresh.
type probe struct {
	done chan struct{} // closed once the rest is set
	err  error
	at   time.Time
}

// NewReadiness returns a Readiness that tries the store with write, but only when it is asked.
func NewReadiness(write func(context.Context) error, log *slog.Logger) *Readiness {
	return &Readiness{write: write, log: log}
}

// Stop makes the server unready for good.
func (r *Readiness) Stop() { r.stopping.Store(true) }

// Check returns nil, ErrStopping or ErrCannotWrite.
func (r *Readiness) Check() error {
	if r.stopping.Load() {
		return ErrStopping
	}
	p := r.probe()
	select {
	case <-p.done:
		if p.err == nil {
			return nil
		}
	case <-time.After(probePatience):
	}
	return ErrCannotWrite
}

func (r *Readiness) probe() *probe {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.latest != nil && !r.latest.stale() {
		return r.latest
	}
	p := &probe{done: make(chan struct{})}
	r.latest = p
	go func() {
		defer close(p.done)
		p.err, p.at = r.write(context.Background()), time.Now()
		if p.err != nil && !r.stopping.Load() {
			r.log.Error("not ready: cannot write", "err", p.err)
		}
	}()
	return p
}

func (p *probe) stale() bool {
	select {
	case <-p.done:
		return time.Since(p.at) >= probeEvery
	default:
		return false
	}
}
