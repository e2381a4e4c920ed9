package engine

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

// ErrForeignImage refuses an image of other rules, or of the same rules as another
// release compiled them.
var ErrForeignImage = errors.New("the image was made by another compiler or from other rules")

// fingerprint differs between any two programs whose registers mean different things.
func (g *Game) fingerprint() []byte {
	sum := sha256.Sum256(fmt.Append(nil, g.program.Code, g.initial, len(g.program.Prompts), len(g.faces)))
	return sum[:12]
}

// Image returns a match that keeps a history as bytes, secrets included, for [Resume].
// Unlike the log, it is only a cache: a later release may be unable to read it.
func (s *State) Image() []byte {
	prompt := int32(-1)
	for i := range s.program.Prompts {
		if s.prompt == &s.program.Prompts[i] {
			prompt = int32(i)
		}
	}
	image, h := slices.Clone(s.game.stamp()), s.history
	events, size := h.eventCount(), h.size()
	s.transcribe(&prompt, &events, &size, func(n int64) int64 {
		image = binary.AppendVarint(image, n)
		return n
	})
	if s.fault != nil {
		image = append(image, s.fault.Error()...)
	}
	return image
}

// Resume returns the match that an image was taken of, as [Rehearse] would have it.
// Its steps so far are blank. The caller must see to it that the bytes are unchanged.
func Resume(g *Game, chance Chance, image []byte) (*State, error) {
	image, ok := bytes.CutPrefix(image, g.stamp())
	if !ok {
		return nil, ErrForeignImage
	}
	h := newHistory(g, Secret{})
	s := &State{game: g, program: g.program, chance: chance, history: h, regs: make([]int64, len(g.initial))}
	var prompt int32
	s.transcribe(&prompt, &h.earlierEvents, &h.earlierSize, func(int64) int64 {
		n, size := binary.Varint(image)
		image, ok = image[max(size, 0):], ok && size > 0
		return n
	})
	if !ok || int(prompt) >= len(g.program.Prompts) || s.moves < 0 || s.moves > MaxMoves {
		return nil, errors.New("the image is damaged")
	}
	if prompt >= 0 {
		s.prompt = &g.program.Prompts[prompt]
	}
	if len(image) > 0 {
		s.fault = &Fault{Message: string(image)}
	}
	s.over, h.steps = s.awaited == 0, slices.Repeat([]step{setUp}, s.moves+1)
	return s, nil
}

// transcribe replaces each number of a match with what pass gives for it, so that
// writing and reading an image cannot disagree on their order.
func (s *State) transcribe(prompt *int32, events, size *int, pass func(int64) int64) {
	for _, n := range []*int32{prompt, &s.resume, &s.opened} {
		*n = int32(pass(int64(*n)))
	}
	for _, n := range []*int{events, size, &s.moves, &s.shuffles, &s.rolls} {
		*n = int(pass(int64(*n)))
	}
	s.awaited = Seats(pass(int64(s.awaited)))
	for _, list := range [][]int32{s.promptID[:], s.history.marks} {
		for i, n := range list {
			list[i] = int32(pass(int64(n)))
		}
	}
	for i, n := range s.regs {
		s.regs[i] = pass(n)
	}
}
