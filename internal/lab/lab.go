// Package lab tries rules for their authors: in playtests, which are jobs in the
// background, and at the test table, which is answered at once.
//
// A job is a row, so any node can show or cancel it, and it runs on the node that took
// it. If that node stops, the job is interrupted and not run again: a report follows from
// its request and seed, and only its author knows whether it is still wanted.
package lab

import (
	"cmp"
	"context"
	"crypto/rand"
	"log/slog"
	"sync"
	"time"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/catalog"
	"github.com/baize-games/baize/internal/cluster"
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

// A cancellation looks this often whether its job has stopped, and gives up after so long.
const (
	cancelCheckEvery = 50 * time.Millisecond
	cancelWait       = 15 * time.Second
)

var (
	errUnknown  = refusal.New(refusal.Unknown, "unknown_playtest", "There is no such playtest. Each is kept for an hour.")
	errBusy     = refusal.New(refusal.Unavailable, "lab_busy", "Too many playtests are waiting. Try again in a minute.")
	errStopping = refusal.New(refusal.Unavailable, "lab_busy", "The server is stopping.")
	errNoStop   = refusal.New(refusal.Unavailable, "lab_busy", "The playtest has been told to stop, and has yet to.")
)

// Service runs jobs, each on one thread. Set its exported fields before using it.
type Service struct {
	// These bound the jobs that are not over, on all nodes together. One that is zero has its default.
	MaxOpen, MaxOpenPerUser int

	db        *store.DB
	node      *cluster.Node
	games     *catalog.Service
	log       *slog.Logger
	timeLimit time.Duration
	pool      *pool.Pool
	runners   *pool.Pool // jobs pass this first, which keeps a slot of the pool for quick work
	running   sync.WaitGroup

	// These spare each step at the test table from checking and compiling.
	designs  shelf[*rules.Design]
	compiled shelf[*rehearsal.Game]

	// mu is held from a job's first write until it is in stops, so that review sees both or neither.
	mu     sync.Mutex
	stops  map[string]context.CancelCauseFunc // of this node's jobs, by id
	closed bool
}

// New returns a Service whose jobs take all but one slot of a pool, which must have
// at least two. None runs for longer than the time limit.
func New(ctx context.Context, db *store.DB, node *cluster.Node, games *catalog.Service, shared *pool.Pool, timeLimit time.Duration, log *slog.Logger) *Service {
	s := &Service{
		db: db, node: node, games: games, log: log, timeLimit: timeLimit, pool: shared, runners: pool.New(shared.Size() - 1),
		stops: map[string]context.CancelCauseFunc{},
	}
	node.Listen(subjectReview, func([]byte) { s.catchUp(context.Background()) })
	node.OnGap(func() { s.catchUp(context.Background()) })
	s.catchUp(ctx)
	return s
}

// write makes a change to the jobs. Most count them all, and so would conflict.
func (s *Service) write(ctx context.Context, work func(context.Context, *store.Tx) error) error {
	return s.db.WriteInTurn(ctx, "playtests", work)
}

func (s *Service) exec(ctx context.Context, query string, args ...any) error {
	return s.write(ctx, func(ctx context.Context, tx *store.Tx) error { return tx.Exec(ctx, query, args...) })
}

// Start checks a request and queues it.
func (s *Service) Start(ctx context.Context, userID string, r Request) (Job, error) {
	if err := s.checkRoom(ctx, s.db, userID); err != nil { // before the slow part, too
		return Job{}, err
	}
	e, err := s.prepare(ctx, userID, r)
	if err != nil {
		return Job{}, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return Job{}, errStopping
	}
	j := Job{ID: rand.Text(), DraftID: r.DraftID, GameID: r.GameID, GameName: e.design.Name, Status: Queued, CreatedAt: time.Now().UnixMilli()}
	if err := s.write(ctx, func(ctx context.Context, tx *store.Tx) error {
		if _, err := account.Get(ctx, tx, userID); err != nil {
			return err
		}
		if err := s.checkRoom(ctx, tx, userID); err != nil {
			return err
		}
		return tx.Exec(ctx, `
			INSERT INTO playtests (id, owner_id, draft_id, game_id, game_name, node_id, status, progress, unwanted, created_at, ended_at, bytes, reports)
			VALUES ($1, $2, $3, $4, $5, $6, $7, 0, FALSE, $8, 0, 0, 'null')`, j.ID, userID, j.DraftID, j.GameID, j.GameName, s.node.ID(), j.Status, j.CreatedAt)
	}); err != nil {
		return Job{}, err
	}
	background, stop := context.WithCancelCause(context.Background())
	s.stops[j.ID] = stop
	s.running.Go(func() { s.run(background, j.ID, userID, e) })
	return j, nil
}

func (s *Service) checkRoom(ctx context.Context, r store.Reader, userID string) error {
	var open, own int
	err := r.QueryRowContext(ctx, `SELECT COUNT(*), COUNT(*) FILTER (WHERE owner_id = $1) FROM playtests WHERE ended_at = 0`, userID).Scan(&open, &own)
	switch {
	case err != nil:
		return err
	case own >= cmp.Or(s.MaxOpenPerUser, DefaultOpenPerUser):
		return refusal.New(refusal.TooFrequent, "too_many_playtests", "You have %d playtests under way. Wait for one, or cancel it.", own)
	case open >= cmp.Or(s.MaxOpen, DefaultOpen):
		return errBusy
	}
	return nil
}

// List returns a user's jobs without their reports, the newest first.
func (s *Service) List(ctx context.Context, userID string) ([]Job, error) {
	return list(ctx, s.db, userID)
}

// Get returns one of a user's jobs.
func (s *Service) Get(ctx context.Context, userID, id string) (Job, error) {
	return get(ctx, s.db, userID, id)
}

// Cancel stops one of a user's jobs, and returns it with what it had found.
func (s *Service) Cancel(ctx context.Context, userID, id string) (Job, error) {
	if j, err := s.Get(ctx, userID, id); err != nil || j.Over() {
		return j, err
	}
	if err := s.exec(ctx, `UPDATE playtests SET unwanted = TRUE WHERE id = $1`, id); err != nil {
		return Job{}, err
	}
	s.stopUnwanted(ctx)
	for limit := time.Now().Add(cancelWait); time.Now().Before(limit); time.Sleep(cancelCheckEvery) {
		if j, err := s.Get(ctx, userID, id); err != nil || j.Over() {
			return j, err
		}
	}
	return Job{}, errNoStop
}

// Sweep drops the jobs that ended before the given time, and ends any whose own end could not be stored.
func (s *Service) Sweep(ctx context.Context, before time.Time) error {
	const expired = `FROM playtests WHERE ended_at > 0 AND ended_at < $1`
	found, err := store.Exists(ctx, s.db, `SELECT 1 `+expired, before.UnixMilli())
	if found {
		err = s.exec(ctx, `DELETE `+expired, before.UnixMilli())
	}
	return cmp.Or(err, s.review(ctx))
}

// Close interrupts this node's jobs, and waits for them to stop.
func (s *Service) Close() {
	s.mu.Lock()
	s.closed = true
	for _, stop := range s.stops {
		stop(errStopping)
	}
	s.mu.Unlock()
	s.running.Wait()
}
