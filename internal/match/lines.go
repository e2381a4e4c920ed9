package match

import (
	"context"
	"encoding/json/jsontext"
	"errors"
	"time"

	fastjson "github.com/goccy/go-json"
	"golang.org/x/sync/errgroup"

	"github.com/baize-games/baize/internal/store"
)

const (
	// A match leaves at most mostUnsaved lines in the journal, for about longestUnsaved.
	// So neither loading it nor starting the server has much to read there.
	mostUnsaved    = 32
	longestUnsaved = 30 * time.Second
	// savedAtOnce keeps short the commits that empty the journal, as moves wait behind them.
	savedAtOnce = 8
)

// A storedLine is a row of the log, or a line of the journal.
type storedLine struct {
	Number    int            `json:"n"`
	Era       int            `json:"era,omitzero"` // when that began; the journal alone has it
	MadeAt    int64          `json:"at"`
	Uptime    uptime         `json:"up"`
	CommandID string         `json:"command,omitzero"`
	CardIDs   string         `json:"cards,omitzero"`
	TimedOut  bool           `json:"timedOut,omitzero"`
	ByBot     bool           `json:"bot,omitzero"`
	Entry     jsontext.Value `json:"entry"`
}

func (l *storedLine) fields() []any {
	return []any{&l.Number, &l.MadeAt, &l.Uptime, &l.CommandID, &l.CardIDs, &l.TimedOut, &l.ByBot, (*[]byte)(&l.Entry)}
}

func (l *storedLine) line() line {
	return line{madeAt: l.MadeAt, uptime: l.Uptime, commandID: l.CommandID, cardIDs: l.CardIDs, timedOut: l.TimedOut, byBot: l.ByBot}
}

// writeDown makes the latest line ready to be stored.
func (m *match) writeDown() error {
	number := len(m.lines) - 1
	l := m.lines[number]
	entry, err := fastjson.Marshal(new(m.state.Entry(number)))
	m.unsaved = append(m.unsaved, storedLine{number, m.era.began, l.madeAt, l.uptime, l.commandID, l.cardIDs, l.timedOut, l.byBot, entry})
	return err
}

func (m *match) saveLines(ctx context.Context, tx *store.Tx) error {
	for _, l := range m.unsaved {
		if err := tx.Exec(ctx, `
			INSERT INTO match_log (match_id, number, made_at, uptime, command_id, card_ids, timed_out, by_bot, entry)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`,
			m.ID, l.Number, l.MadeAt, int64(l.Uptime), l.CommandID, l.CardIDs, l.TimedOut, l.ByBot, string(l.Entry)); err != nil {
			return err
		}
	}
	return nil
}

// readLines returns a match's log and then what follows it in the journal, which it notes
// as unsaved. A take-back completes the log before it cuts it, so only the latest era counts.
func (m *match) readLines(ctx context.Context, r store.Reader, j *journal) ([]storedLine, error) {
	lines, err := store.Select(ctx, r, (*storedLine).fields, `
		SELECT number, made_at, uptime, command_id, card_ids, timed_out, by_bot, entry FROM match_log WHERE match_id = $1 ORDER BY number`, m.ID)
	if err != nil {
		return nil, err
	}
	later, err := j.linesOf(ctx, r, m.ID)
	for _, l := range later {
		if l.Era == m.latestEra().began && l.Number == len(lines) {
			lines, m.unsaved = append(lines, l), append(m.unsaved, l)
		}
	}
	return lines, err
}

// Flush moves every line that is in the journal to its log, so that the next start has none to look for.
func (s *Service) Flush(ctx context.Context) error { return s.emptyJournal(ctx, time.Now()) }

// emptyJournal moves to their logs the lines of the matches that have had any in the
// journal since before a time.
func (s *Service) emptyJournal(ctx context.Context, before time.Time) error {
	var saving errgroup.Group
	saving.SetLimit(savedAtOnce)
	for _, id := range s.journal.waiting(before) {
		saving.Go(func() error {
			_, err := s.locked(ctx, id, func(sl *slot) error { return s.store(ctx, sl.match, nil) })
			if errors.Is(err, errUnknown) { // it has been deleted
				s.journal.saved(id)
				return nil
			}
			return err
		})
	}
	return errors.Join(saving.Wait(), s.journal.trim(ctx, s.write))
}
