package match

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/store"
)

// A Status is how far a request to take a move back has come.
type Status string

// The statuses.
const (
	Pending   Status = "pending"
	Granted   Status = "granted"
	Declined  Status = "declined"
	Withdrawn Status = "withdrawn"
	Lapsed    Status = "lapsed" // play moved on; it is stored as Pending
)

// A request asks to take back a move, and all that were made since.
type request struct {
	seat    engine.Seat
	move    int // the version that the move produced, which no other move ever has
	line    int // its place in the log
	moves   int // how many go, with it
	version int // the match's, when it was asked for
	agreed  engine.Seats
	status  Status

	// When it was granted.
	grantedAt int64
	uptime    uptime
}

func (r *request) fields() []any {
	return []any{&r.seat, &r.move, &r.line, &r.moves, &r.version, &r.agreed, &r.status, &r.grantedAt, &r.uptime}
}

func (m *match) readRequests(ctx context.Context, r store.Reader) (err error) {
	m.requests, err = store.Select(ctx, r, (*request).fields,
		`SELECT seat, move, line, moves, version, agreed, status, granted_at, uptime FROM match_take_backs WHERE match_id = $1 ORDER BY number`, m.ID)
	return err
}

// saveRequest stores the latest request, which is the only one that can change.
func saveRequest(ctx context.Context, tx *store.Tx, m *match) error {
	number := len(m.requests) - 1
	r := m.requests[number]
	return tx.Exec(ctx, `
		INSERT INTO match_take_backs (match_id, number, seat, move, line, moves, version, agreed, status, granted_at, uptime)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)
		ON CONFLICT (match_id, number) DO UPDATE
		SET agreed = excluded.agreed, status = excluded.status, granted_at = excluded.granted_at, uptime = excluded.uptime`,
		m.ID, number, r.seat, r.move, r.line, r.moves, r.version, r.agreed, r.status, r.grantedAt, r.uptime)
}

// An era is the time from one take-back to the next. Lines are numbered afresh in it,
// but versions and prompt ids are never used twice.
type era struct {
	began   int // the version that the take-back produced; 0 before the first
	skipped int // how far versions are ahead of the lines' numbers
}

// promptID has the start of the match's id in it, so that a move kept from a player's earlier
// match cannot fit this one, and the era for the same reason.
func (m *match) promptID(number int) string {
	id := m.ID[:min(len(m.ID), 8)] + "-" + strconv.Itoa(number)
	if m.era.began != 0 {
		id += "-" + strconv.Itoa(m.era.began)
	}
	return id
}

// resume begins the era of the latest take-back that led to where the log now ends, if
// one did and no later one has gone further back. Its prompts open afresh.
func (m *match) resume() {
	for _, r := range slices.Backward(m.requests) {
		if r.status == Granted && r.line == len(m.lines) && r.version >= m.era.began {
			m.era = r.era()
			clear(m.open[:])
			m.openPrompts(r.uptime)
			return
		}
	}
}

func (m *match) latestEra() era {
	for _, r := range slices.Backward(m.requests) {
		if r.status == Granted {
			return r.era()
		}
	}
	return era{}
}

func (r request) era() era { return era{began: r.version + 1, skipped: r.version + 1 - (r.line - 1)} }

// grant cuts the log short of the latest request's move. The match is then rebuilt as
// a restart would, which brings the same shuffles and rolls to come.
func (s *Service) grant(ctx context.Context, m *match) error {
	r := &m.requests[len(m.requests)-1]
	r.status, r.grantedAt, r.uptime = Granted, time.Now().UnixMilli(), s.clock.now()
	rewound := newMatch()
	rewound.Record, rewound.secret, rewound.game, rewound.requests, rewound.unsaved = m.Record, m.secret, m.game, m.requests, m.unsaved
	if err := rewound.replay(m.entries(r.line), m.lines); err != nil {
		return err
	}
	m.endTurn()
	*m = *rewound
	return s.commit(ctx, m, Advanced, func(ctx context.Context, tx *store.Tx, m *match) error {
		if err := m.cutLog(ctx, tx); err != nil {
			return err
		}
		if err := saveRequest(ctx, tx, m); err != nil {
			return err
		}
		return s.saveDue(ctx, tx, m, m.nextDue(r.uptime))
	})
}

// entries returns the start of the engine's log.
func (m *match) entries(count int) []engine.Entry {
	entries := make([]engine.Entry, count)
	for n := range entries {
		entries[n] = m.state.Entry(n)
	}
	return entries
}
