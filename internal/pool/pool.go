// Package pool bounds how much slow work runs at once, and shares it out fairly.
package pool

import (
	"context"
	"sync"
)

// A Pool has a fixed number of slots, which it hands out in the order of asking.
// Each key has one place in that line, so no key can crowd out the others.
type Pool struct {
	slots chan struct{}

	mu     sync.Mutex
	places map[string]chan struct{} // each is closed when its key gives it up
}

// New returns a Pool with so many slots.
func New(size int) *Pool {
	return &Pool{slots: make(chan struct{}, size), places: map[string]chan struct{}{}}
}

// Size returns the number of slots.
func (p *Pool) Size() int { return cap(p.slots) }

// Load returns how many keys hold a slot or wait for one.
func (p *Pool) Load() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.places)
}

// Do waits for a slot and runs work in it. If ctx ends first, it returns that error.
func (p *Pool) Do(ctx context.Context, key string, work func() error) error {
	if err := p.enter(ctx, key); err != nil {
		return err
	}
	defer p.leave(key)
	select {
	case p.slots <- struct{}{}:
		defer func() { <-p.slots }()
		threads.take()
		defer threads.give()
		return work()
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (p *Pool) enter(ctx context.Context, key string) error {
	for ctx.Err() == nil {
		p.mu.Lock()
		vacated, taken := p.places[key]
		if !taken {
			p.places[key] = make(chan struct{})
			p.mu.Unlock()
			return nil
		}
		p.mu.Unlock()
		select {
		case <-vacated:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

func (p *Pool) leave(key string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	close(p.places[key])
	delete(p.places, key)
}
