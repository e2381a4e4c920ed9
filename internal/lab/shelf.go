package lab

import (
	"slices"
	"sync"
)

// These bound a shelf, in items and in the bytes of the sources that they were made from.
const (
	maxShelved      = 24
	maxShelvedBytes = 4 << 20
)

// A shelf keeps what was used last of something that is slow to make.
type shelf[T any] struct {
	mu    sync.Mutex
	items []shelved[T] // the one used last comes first
}

type shelved[T any] struct {
	key   string
	size  int
	value T
}

// get returns the value with a key, and has build make it if need be.
func (s *shelf[T]) get(key string, size int, build func() (T, error)) (value T, err error) {
	s.mu.Lock()
	i := slices.IndexFunc(s.items, func(item shelved[T]) bool { return item.key == key })
	if i >= 0 {
		value = s.items[i].value
	}
	s.mu.Unlock()
	if i < 0 {
		if value, err = build(); err != nil {
			return value, err
		}
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	kept, bytes := []shelved[T]{{key, size, value}}, size
	for _, item := range s.items {
		if item.key != key && len(kept) < maxShelved && bytes+item.size <= maxShelvedBytes {
			kept, bytes = append(kept, item), bytes+item.size
		}
	}
	s.items = kept
	return value, nil
}
