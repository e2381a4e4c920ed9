package lab

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/playtest"
)

// progressEvery is how often a running job's progress is stored.
const progressEvery = 400 * time.Millisecond

// run waits for a job's turn, carries it out and stores how it ended.
func (s *Service) run(ctx context.Context, id, userID string, e experiment) {
	var reports []playtest.Report
	err := s.runners.Do(ctx, userID, func() error {
		return s.pool.Do(ctx, id, func() (err error) {
			progress, stop := s.track(id)
			defer stop()
			reports, err = e.run(ctx, s.timeLimit, progress)
			return err
		})
	})
	status := Done
	switch {
	case err == nil:
	case errors.Is(context.Cause(ctx), errStopping):
		status = Interrupted
	case ctx.Err() != nil:
		status = Cancelled
	default:
		status = Failed
		s.log.Error("cannot playtest", "game", e.design.Name, "err", err)
	}
	err = s.end(context.WithoutCancel(ctx), id, status, reports)

	s.mu.Lock()
	defer s.mu.Unlock()
	s.stops[id](nil)
	delete(s.stops, id)
	if err != nil { // a review will find it interrupted
		s.log.Warn("cannot store a playtest's end", "err", err)
		s.node.Missed()
	}
}

// track stores that a job is running and how far it has come, until stop is called. The games do not wait for that.
func (s *Service) track(id string) (progress func(done float64), stop func()) {
	var latest atomic.Value
	latest.Store(0.0)
	ctx, stop := context.WithCancel(context.Background())
	s.running.Go(func() {
		for ticks := time.Tick(progressEvery); ctx.Err() == nil; {
			// If this fails, the next will do.
			_ = s.exec(ctx, `UPDATE playtests SET status = $2, progress = $3 WHERE id = $1 AND ended_at = 0`, id, Running, latest.Load())
			select {
			case <-ctx.Done():
			case <-ticks:
			}
		}
	})
	return func(done float64) { latest.Store(done) }, stop
}

// end stores a job's outcome, unless its node has been taken for dead meanwhile.
func (s *Service) end(ctx context.Context, id string, status Status, reports []playtest.Report) error {
	text, err := json.Marshal(reports)
	if err != nil {
		return err
	}
	bytes := len(text)
	if reports == nil {
		bytes = 0
	}
	return s.write(ctx, func(ctx context.Context, tx *store.Tx) error {
		if err := tx.Exec(ctx, `
			UPDATE playtests SET status = $2, progress = CASE WHEN $3 THEN 1 ELSE progress END, ended_at = $4, bytes = $5, reports = $6
			WHERE id = $1 AND ended_at = 0`, id, status, status == Done, time.Now().UnixMilli(), bytes, string(text)); err != nil {
			return err
		}
		return trim(ctx, tx)
	})
}

// run plays each trial for its share of the time limit at most. If ctx ends, the
// reports so far come with its error.
func (e experiment) run(ctx context.Context, limit time.Duration, progress func(float64)) (reports []playtest.Report, err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v\n%s", p, debug.Stack())
		}
	}()
	for i, t := range e.trials {
		e.plan.Progress = func(done float64) { progress((float64(i) + done) / float64(len(e.trials))) }
		timed, cancel := context.WithTimeout(ctx, limit/time.Duration(len(e.trials)))
		report, err := playtest.Run(timed, e.design.Design, t.Setup, e.plan)
		cancel()
		switch {
		case errors.Is(err, context.DeadlineExceeded):
			report.Stopped = fmt.Sprintf("The playtest reached the server's time limit of %v.", limit)
		case err != nil && ctx.Err() == nil:
			return nil, err
		}
		report.Label = t.Label
		if reports = append(reports, report); ctx.Err() != nil {
			break
		}
	}
	return reports, ctx.Err()
}
