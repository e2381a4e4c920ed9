package monitor

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestReadinessFollowsTheStoreAndSparesTheDisk(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		results := make(chan error, 1)
		var writes atomic.Int32
		r := NewReadiness(func(context.Context) error { writes.Add(1); return <-results }, slog.New(slog.DiscardHandler))
		expect := func(when string, want error, wantWrites int32) {
			t.Helper()
			for range 50 {
				if err := r.Check(); !errors.Is(err, want) || writes.Load() != wantWrites {
					t.Fatalf("%s: got %v after %d writes", when, err, writes.Load())
				}
			}
			time.Sleep(probeEvery)
		}
		results <- nil
		expect("at first", nil, 1)
		results <- errors.New("the disk is full")
		expect("when writes fail", ErrCannotWrite, 2)
		expect("when a write hangs", ErrCannotWrite, 3)
		results <- nil
		synctest.Wait()
		expect("once it is through", nil, 3)
		r.Stop()
		expect("when stopping", ErrStopping, 3)
	})
}
