// Package rng is a random stream that depends on its key alone.
//
// The stream is SHA-512(key ‖ counter), block after block, with a 32-bit little-endian counter that
// starts at 0. Every draw is defined down to the bytes that it takes, so whoever has the key can
// repeat a turn or a battle in any language, and whoever lacks it can foresee nothing.
package rng

import (
	"crypto/sha512"
	"encoding/binary"
	"math/bits"
)

// A Stream hands out draws. It is not safe for concurrent use.
type Stream struct {
	input   []byte // the key, then room for the counter
	counter uint32
	block   [sha512.Size]byte
	unread  int // bytes at the end of block
}

// New returns the stream of a key, which [Key] can build.
func New(key string) *Stream {
	s := new(Stream)
	s.Reset(key)
	return s
}

// Reset starts the stream of another key, in the same memory.
func (s *Stream) Reset(key string) {
	s.input = append(append(s.input[:0], key...), 0, 0, 0, 0)
	s.counter, s.unread = 0, 0
}

// Read fills p with the next bytes. It never fails.
func (s *Stream) Read(p []byte) (int, error) {
	for rest := p; len(rest) > 0; {
		if s.unread == 0 {
			binary.LittleEndian.PutUint32(s.input[len(s.input)-4:], s.counter)
			s.block, s.unread = sha512.Sum512(s.input), sha512.Size
			s.counter++
		}
		n := copy(rest, s.block[sha512.Size-s.unread:])
		rest, s.unread = rest[n:], s.unread-n
	}
	return len(p), nil
}

// Bits takes the fewest whole bytes that hold n bits, from 0 to 64, and returns those bits.
func (s *Stream) Bits(n int) uint64 {
	size, mask := (n+7)/8, uint64(1)<<n-1
	if s.unread >= 8 {
		word := binary.LittleEndian.Uint64(s.block[sha512.Size-s.unread:])
		s.unread -= size
		return word & mask
	}
	var word [8]byte
	_, _ = s.Read(word[:size])
	return binary.LittleEndian.Uint64(word[:]) & mask
}

func (s *Stream) upTo(most uint64) uint64 {
	for {
		if n := s.Bits(bits.Len64(most)); n <= most {
			return n
		}
	}
}

// Int draws from 0 to most, both included. It panics if most is negative.
func (s *Stream) Int(most int) int { return s.IntBetween(0, most) }

// IntBetween draws from least to most, both included. It panics if there is no such number.
func (s *Stream) IntBetween(least, most int) int {
	if most < least {
		panic("rng: empty range")
	}
	return least + int(s.upTo(uint64(most-least)))
}

// Float draws from 0 to 1, both included.
func (s *Stream) Float() float64 { return float64(s.upTo(1<<53)) / (1 << 53) }

// Between draws from least to most, both included.
func (s *Stream) Between(least, most float64) float64 {
	// The conversion forbids a fused multiply-add, which would round differently on some processors.
	return least + float64(s.Float()*(most-least))
}

// Chance is true with probability p. What is certain draws nothing, and an even chance takes one bit.
func (s *Stream) Chance(p float64) bool {
	switch {
	case p <= 0:
		return false
	case p >= 1:
		return true
	case p == 0.5:
		return s.Bits(1) == 1
	}
	return s.Float() < p
}
