package match

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/baize-games/baize/internal/store"
)

// commitTimeout is how long a silent database keeps a node's matches locked.
const commitTimeout = 5 * time.Second

// silence marks a statement that has run out of time as an outage.
func silence(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return errors.Join(store.ErrUnavailable, err)
	}
	return err
}

func (s *shared) begin(ctx context.Context, tx *store.Tx, m *match) error {
	term, _ := s.node.Term()
	tx.AfterCommit(func() {
		s.tellStart(m)
		sl := s.lock(m.ID)
		defer s.release(m.ID, sl)
		if !s.follows(m.ID) { // or someone was quicker, and has loaded it
			t := s.follow(m.ID)
			sl.match, t.owner, t.term = m, s.node.ID(), term
			m.unsaved.clear()
			t.reach(1, m)
		}
	})
	return tx.Exec(ctx, `INSERT INTO match_owners (match_id, node_id, fence) VALUES ($1, $2, 1)`, m.ID, s.node.ID())
}

func (s *shared) save(ctx context.Context, m *match, shown bool, work func(context.Context, *store.Tx) error) error {
	t := s.tie(m.ID)
	fenced := func(ctx context.Context, tx *store.Tx) error {
		err := tx.QueryRowContext(ctx, `
			UPDATE match_owners SET fence = fence + 1 WHERE match_id = $1 AND node_id = $2 AND fence = $3 RETURNING fence`,
			m.ID, s.node.ID(), t.fence.Load()).Scan(new(int64))
		if err != nil {
			return store.OrMissing(err, errFenced)
		}
		return work(ctx, tx)
	}
	var err error
	if m.Over() { // a game's results all go to the same leaderboard
		err = s.db.WriteInTurn(ctx, "results/"+m.Game.ID, fenced)
	} else {
		err = s.write(ctx, fenced)
	}
	if err == nil {
		s.tellCommit(t, m, shown)
	}
	return err
}

func (s *shared) append(_ context.Context, m *match) error {
	t := s.tie(m.ID)
	if err := s.appender.add(m.ID, t.fence.Load(), m.writtenDown()); err != nil {
		return err
	}
	s.tellCommit(t, m, true)
	m.unsaved.clear()
	return nil
}

// An appender takes the moves of all of a node's matches, and stores with one statement
// however many arrive during a commit.
type appender struct {
	db     *store.DB
	nodeID string

	turn sync.Mutex // held for a commit
	mu   sync.Mutex
	open *shipment // that lines are being added to, if any
}

// A shipment is some matches' next lines, by column.
type shipment struct {
	ids, commandIDs, cardIDs, entries []string
	fences, numbers, madeAt, uptimes  []int64
	timedOut, byBot                   []bool

	done   chan struct{} // closed once the rest is set
	stored []string      // sorted
	err    error
}

// add returns once a line is on disk, or with errFenced. Whoever opens a shipment sends it,
// and it takes lines until its turn comes.
func (a *appender) add(id string, fence int64, l *storedLine) error {
	a.mu.Lock()
	s, leads := a.open, a.open == nil
	if leads {
		s = &shipment{done: make(chan struct{})}
		a.open = s
	}
	s.ids, s.fences, s.numbers = append(s.ids, id), append(s.fences, fence), append(s.numbers, int64(l.Number))
	s.madeAt, s.uptimes = append(s.madeAt, l.MadeAt), append(s.uptimes, int64(l.Uptime))
	s.commandIDs, s.cardIDs = append(s.commandIDs, l.CommandID), append(s.cardIDs, l.CardIDs)
	s.timedOut, s.byBot, s.entries = append(s.timedOut, l.TimedOut), append(s.byBot, l.ByBot), append(s.entries, string(l.Entry))
	a.mu.Unlock()

	if leads {
		a.send(s)
	}
	<-s.done
	if _, stored := slices.BinarySearch(s.stored, id); !stored && s.err == nil {
		return errFenced
	}
	return s.err
}

// appendLines checks each match's fence under a lock on its row, so a stale match fails alone.
// A row that another has locked is about to be outdated, and is not worth keeping the rest waiting.
const appendLines = `
	WITH line AS (
		SELECT * FROM unnest($2::text[], $3::bigint[], $4::bigint[], $5::bigint[], $6::bigint[], $7::text[], $8::text[], $9::boolean[], $10::boolean[], $11::text[])
			AS line (match_id, fence, number, made_at, uptime, command_id, card_ids, timed_out, by_bot, entry)
	), held AS (
		UPDATE match_owners SET fence = fence + 1 WHERE match_id = ANY (ARRAY(
			SELECT latest.match_id FROM line, LATERAL (
				SELECT match_id FROM match_owners WHERE match_id = line.match_id AND fence = line.fence AND node_id = $1 FOR UPDATE SKIP LOCKED
			) latest))
		RETURNING match_id
	)
	INSERT INTO match_log (match_id, number, made_at, uptime, command_id, card_ids, timed_out, by_bot, entry)
	SELECT match_id, number, made_at, uptime, command_id, card_ids, timed_out, by_bot, entry FROM line WHERE match_id IN (SELECT match_id FROM held)
	RETURNING match_id`

func (a *appender) send(s *shipment) {
	defer close(s.done)
	a.turn.Lock()
	defer a.turn.Unlock()
	a.mu.Lock()
	a.open = nil
	a.mu.Unlock()

	ctx, cancel := context.WithTimeout(context.Background(), commitTimeout)
	defer cancel()
	began := time.Now()
	s.stored, s.err = store.Select(ctx, a.db.Direct(), store.Column[string], appendLines,
		a.nodeID, s.ids, s.fences, s.numbers, s.madeAt, s.uptimes, s.commandIDs, s.cardIDs, s.timedOut, s.byBot, s.entries)
	if s.err = silence(s.err); a.db.OnCommit != nil {
		a.db.OnCommit(len(s.ids), time.Since(began), s.err)
	}
	slices.Sort(s.stored)
}
