// Package limit bounds how often something may happen, per key.
//
// A limit on guessing must count failures only, yet hold against a thousand
// guesses sent at once. So an attempt is paid for before it is made, and
// refunded if it turns out well.
package limit

import (
	"maps"
	"sync"
	"time"
)

// A Limiter allows each key a burst of attempts, and one more for every interval
// that passes. A nil Limiter allows everything.
type Limiter struct {
	name     string
	burst    int
	interval time.Duration

	mu sync.Mutex
	// paidOff is when each key will have its whole burst again. A key whose
	// time has passed is the same as one never seen, and can be forgotten.
	paidOff map[string]time.Time
	swept   time.Time
}

// New returns a Limiter.
func New(burst int, interval time.Duration) *Limiter {
	return &Limiter{burst: burst, interval: interval, paidOff: map[string]time.Time{}}
}

// Take spends one of key's attempts and returns 0. If none is left, it returns
// how long the next one takes to come.
func (l *Limiter) Take(key string) (wait time.Duration) {
	if l == nil {
		return 0
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	if now.Sub(l.swept) > time.Minute {
		maps.DeleteFunc(l.paidOff, func(_ string, t time.Time) bool { return t.Before(now) })
		l.swept = now
	}
	debt := max(l.paidOff[key].Sub(now), 0) + l.interval
	if wait := debt - time.Duration(l.burst)*l.interval; wait > 0 {
		return wait
	}
	l.paidOff[key] = now.Add(debt)
	return 0
}

// Refund gives back an attempt that Take allowed.
func (l *Limiter) Refund(key string) {
	if l == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if t, ok := l.paidOff[key]; ok {
		l.paidOff[key] = t.Add(-l.interval)
	}
}
