package pool

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
)

// The bubble fails the test if a hand is left behind.
func TestAJobThatBlocksHoldsUpNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var hands Hands
		for round := range 3 {
			const jobs = 3 * mostIdleHands
			var begun, ended atomic.Int32
			release := make(chan struct{})
			for range jobs {
				hands.Do(func() {
					begun.Add(1)
					<-release
					hands.Do(func() { ended.Add(1) })
				})
			}
			if synctest.Wait(); begun.Load() != jobs {
				t.Errorf("in round %d, %d of %d jobs have begun", round, begun.Load(), jobs)
			}
			close(release)
			if synctest.Wait(); ended.Load() != jobs {
				t.Errorf("in round %d, %d of %d jobs have ended", round, ended.Load(), jobs)
			}
			if round == 1 {
				hands.Stop()
			}
		}
	})
}
