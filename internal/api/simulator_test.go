package api

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/baize-games/baize/internal/pool"
	"github.com/baize-games/baize/internal/refusal"
)

func TestABusySimulatorRefusesInTimeAndThenServesAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		thread, free, ran := pool.New(1), make(chan error), 0
		count := func(context.Context) error { ran++; return nil }
		go func() { _ = thread.Do(t.Context(), "ann", func() error { return <-free }) }()
		synctest.Wait()

		began := time.Now()
		err := inTurn(t.Context(), thread, "bob", count)
		if r, ok := errors.AsType[*refusal.Error](err); !ok || r.Reason != "simulator_busy" || time.Since(began) != simulationTime {
			t.Errorf("got %v after %v", err, time.Since(began))
		}
		close(free)
		if err := inTurn(t.Context(), thread, "bob", count); err != nil || ran != 1 {
			t.Errorf("got %v, with %d simulations run", err, ran)
		}
	})
}
