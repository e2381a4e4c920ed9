// Package lab tries rules for their authors: in playtests, which are jobs in the
// background, and at the test table, which is answered at once.
//
// Jobs live in memory only. A report follows from its request and seed, so one
// that is lost to a restart or to the limits here can be had again.
package lab

import (
	"cmp"
	"context"
	"crypto/rand"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/baize-games/baize/internal/catalog"
	"github.com/baize-games/baize/internal/pool"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/rehearsal"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/rules"
)

// Retention is how long a job is kept once it is over.
const Retention = time.Hour

// These bound the jobs that are not over, unless the Service is told otherwise. A whole class can queue.
const (
	DefaultOpen        = 100
	DefaultOpenPerUser = 2
)

// These bound the jobs that are over.
const (
	maxKeptPerUser = 10
	maxKeptBytes   = 64 << 20
)

var (
	errUnknown  = refusal.New(refusal.Unknown, "unknown_playtest", "There is no such playtest. Each is kept for an hour, while the server runs.")
	errBusy     = refusal.New(refusal.Unavailable, "lab_busy", "Too many playtests are waiting. Try again in a minute.")
	errStopping = refusal.New(refusal.Unavailable, "lab_busy", "The server is stopping.")
)

// Service runs jobs, each on one thread. Set its exported fields before using it.
type Service struct {
	// These bound the jobs that are not over. One that is zero has its default.
	MaxOpen, MaxOpenPerUser int

	games     *catalog.Service
	log       *slog.Logger
	timeLimit time.Duration
	pool      *pool.Pool
	runners   *pool.Pool // jobs pass this first, which keeps a slot of the pool for quick work
	running   sync.WaitGroup

	// These spare each step at the test table from checking and compiling.
	designs  shelf[*rules.Design]
	compiled shelf[*rehearsal.Game]

	mu     sync.Mutex
	jobs   []*job // the newest first
	closed bool
}

// New returns a Service whose jobs take all but one slot of a pool, which must have
// at least two. None runs for longer than the time limit.
func New(games *catalog.Service, shared *pool.Pool, timeLimit time.Duration, log *slog.Logger) *Service {
	return &Service{games: games, log: log, timeLimit: timeLimit, pool: shared, runners: pool.New(shared.Size() - 1)}
}

// Start checks a request and queues it.
func (s *Service) Start(ctx context.Context, userID string, r Request) (Job, error) {
	var err error
	if s.update(func() { err = s.checkRoom(userID) }); err != nil { // before the slow part, too
		return Job{}, err
	}
	e, err := s.prepare(ctx, userID, r)
	if err != nil {
		return Job{}, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.checkRoom(userID); err != nil {
		return Job{}, err
	}
	background, cancel := context.WithCancel(context.Background())
	j := &job{ownerID: userID, cancel: cancel, over: make(chan struct{}), Job: Job{
		ID: rand.Text(), DraftID: r.DraftID, GameID: r.GameID, GameName: e.design.Name, Status: Queued, CreatedAt: time.Now().UnixMilli(),
	}}
	s.jobs = slices.Insert(s.jobs, 0, j)
	s.running.Go(func() { s.run(background, j, userID, e) })
	return j.Job, nil
}

func (s *Service) checkRoom(userID string) error {
	open, own := 0, 0
	for _, j := range s.jobs {
		if j.Over() {
			continue
		}
		if open++; j.ownerID == userID {
			own++
		}
	}
	switch {
	case s.closed:
		return errStopping
	case own >= cmp.Or(s.MaxOpenPerUser, DefaultOpenPerUser):
		return refusal.New(refusal.TooFrequent, "too_many_playtests", "You have %d playtests under way. Wait for one, or cancel it.", own)
	case open >= cmp.Or(s.MaxOpen, DefaultOpen):
		return errBusy
	}
	return nil
}

// trim drops the oldest finished jobs that are past the limits.
func (s *Service) trim() {
	kept, bytes := map[string]int{}, 0
	s.jobs = slices.DeleteFunc(s.jobs, func(j *job) bool {
		switch {
		case !j.Over():
			return false
		case kept[j.ownerID] == maxKeptPerUser || bytes > maxKeptBytes:
			return true
		}
		kept[j.ownerID]++
		bytes += j.size()
		return false
	})
}

func (s *Service) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
}

// List returns a user's jobs, the newest first.
func (s *Service) List(userID string) (jobs []Job) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, j := range s.jobs {
		if j.ownerID == userID {
			jobs = append(jobs, j.Job)
		}
	}
	return jobs
}

func (s *Service) find(userID, id string) (*job, Job, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	i := slices.IndexFunc(s.jobs, func(j *job) bool { return j.ID == id && j.ownerID == userID })
	if i < 0 {
		return nil, Job{}, errUnknown
	}
	return s.jobs[i], s.jobs[i].Job, nil
}

// Get returns one of a user's jobs.
func (s *Service) Get(userID, id string) (Job, error) {
	_, now, err := s.find(userID, id)
	return now, err
}

// Cancel stops one of a user's jobs, and returns it with what it had found.
func (s *Service) Cancel(ctx context.Context, userID, id string) (Job, error) {
	j, _, err := s.find(userID, id)
	if err != nil {
		return Job{}, err
	}
	j.cancel()
	select {
	case <-j.over:
		return j.Job, nil // which no longer changes
	case <-ctx.Done():
		return Job{}, ctx.Err()
	}
}

// Sweep drops the jobs that ended before the given time.
func (s *Service) Sweep(before time.Time) {
	s.update(func() {
		s.jobs = slices.DeleteFunc(s.jobs, func(j *job) bool { return j.Over() && j.EndedAt < before.UnixMilli() })
	})
}

// Transfer gives a guest's jobs to the user they signed in as.
func (s *Service) Transfer(_ context.Context, tx *store.Tx, guestID, userID string) error {
	tx.AfterCommit(func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		for _, j := range s.jobs {
			if j.ownerID == guestID {
				j.ownerID = userID
			}
		}
	})
	return nil
}

// Close cancels all jobs, and waits for them to stop.
func (s *Service) Close() {
	s.update(func() {
		s.closed = true
		for _, j := range s.jobs {
			j.cancel()
		}
	})
	s.running.Wait()
}
