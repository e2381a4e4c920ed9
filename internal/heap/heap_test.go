package heap

import "testing"

func TestMemoryIsReleasedOnceAfterEachBusySpell(t *testing.T) {
	const mb = 1 << 20
	var (
		tended    tender
		allocated uint64
	)
	for i, step := range []struct {
		live, allocates uint64
		percent         int
		release         bool
	}{
		{0, 0, 400, false},
		{16 * mb, 40 * mb, 200, false},
		{16 * mb, 0, 200, true},
		{16 * mb, 0, 200, false},
		{500 * mb, 400 * mb, 100, false},
		{500 * mb, 0, 100, false}, // the collector would not have run yet
		{500 * mb, 200 * mb, 100, false},
		{500 * mb, 0, 100, true},
	} {
		allocated += step.allocates
		if percent, release := tended.look(step.live, allocated); percent != step.percent || release != step.release {
			t.Errorf("step %d gives %d%% and release %v, want %d%% and %v", i, percent, release, step.percent, step.release)
		}
	}
}
