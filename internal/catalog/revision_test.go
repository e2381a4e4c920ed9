package catalog

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

// A history is a draft's revisions as they are thinned, save by save.
type history struct {
	kept []Revision
	now  time.Duration
	last int
}

func (h *history) save(after time.Duration, bytes int, milestone Milestone) (number int) {
	h.now, h.last = h.now+after, h.last+1
	h.kept = slices.Insert(h.kept, 0, Revision{h.last, h.now.Milliseconds(), bytes, milestone})
	dropped := surplus(h.kept)
	h.kept = slices.DeleteFunc(h.kept, func(r Revision) bool { return slices.Contains(dropped, r.Number) })
	return h.last
}

func (h *history) has(number int) bool {
	return slices.ContainsFunc(h.kept, func(r Revision) bool { return r.Number == number })
}

func TestAutosaveDoesNotFlushHistory(t *testing.T) {
	for seed := range uint64(10) {
		random := rand.New(rand.NewPCG(seed, 0))
		var h history
		wanted := []int{h.save(0, 5000, "")}
		for day := range 3 {
			for n := range 1000 {
				var milestone Milestone
				if n == 500 {
					milestone = WasPublished
				}
				number := h.save(time.Duration(1+random.IntN(8))*time.Second, 5000, milestone)
				if milestone != "" || n == 999 {
					wanted = append(wanted, number)
				}
			}
			if day < 2 {
				h.now += 24 * time.Hour
			}
		}
		for n := range latestRevisions {
			wanted = append(wanted, h.last-n)
		}
		for _, number := range wanted {
			if !h.has(number) {
				t.Errorf("seed %d: revision %d is gone", seed, number)
			}
		}
		for age := time.Minute; age < time.Hour; age *= 2 {
			if !slices.ContainsFunc(h.kept, func(r Revision) bool {
				old := h.now - time.Duration(r.SavedAt)*time.Millisecond
				return age <= old && old < 2*age
			}) {
				t.Errorf("seed %d: no revision is about %v old", seed, age)
			}
		}
		if len(h.kept) > latestRevisions+olderRevisions {
			t.Errorf("seed %d: %d revisions are kept", seed, len(h.kept))
		}
	}
}

func TestLargeRevisionsAreBoundedEvenAsMilestones(t *testing.T) {
	const size = 2 << 20
	var h history
	for range 100 {
		h.save(time.Minute, size, WasPublished)
	}
	if want := latestRevisions + olderBytes/size; len(h.kept) != want || !h.has(1) || !h.has(100-latestRevisions) {
		t.Errorf("got %v, want %d with the first and the latest", h.kept, want)
	}
}
