package world

import (
	"sync"
	"sync/atomic"
)

// A reading is a costly read that everyone wants at once, as they do the map when a month begins.
// One is under way at a time, and serves all who asked before it began. So unlike a cache, it
// never shows anyone the world as it was before their own last command, on whichever server.
type reading[T any] struct {
	begun atomic.Int64 // how many reads have

	mu     sync.Mutex
	latest T
	number int64 // of the read that gave latest
}

// share returns the result of a read that began after the call did.
func (r *reading[T]) share(read func() (T, error)) (T, error) {
	missed := r.begun.Load()
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.number > missed {
		return r.latest, nil
	}
	number := r.begun.Add(1)
	result, err := read()
	if err == nil {
		r.latest, r.number = result, number
	}
	return result, err
}
