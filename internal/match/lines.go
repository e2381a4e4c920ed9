package match

import (
	"bytes"
	"context"
	"encoding/json/jsontext"
	"encoding/json/v2"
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

// A written line is the form in which a line is stored, with its entry encoded or not.
type written[Entry any] struct {
	Number    int    `json:"n"`
	Era       int    `json:"era,omitzero"` // when that began; only the journal goes by it
	MadeAt    int64  `json:"at"`
	Uptime    uptime `json:"up"`
	CommandID string `json:"command,omitzero"`
	CardIDs   string `json:"cards,omitzero"`
	TimedOut  bool   `json:"timedOut,omitzero"`
	ByBot     bool   `json:"bot,omitzero"`
	Entry     Entry  `json:"entry"` // last, for writtenDown
}

type storedLine = written[jsontext.Value]

func (l *written[Entry]) line() line {
	return line{madeAt: l.MadeAt, uptime: l.Uptime, commandID: l.CommandID, cardIDs: l.CardIDs, timedOut: l.TimedOut, byBot: l.ByBot}
}

func (m *match) written[Entry any](number int, entry Entry) *written[Entry] {
	l := &m.lines[number]
	return &written[Entry]{number, m.era.began, l.madeAt, l.uptime, l.commandID, l.cardIDs, l.timedOut, l.byBot, entry}
}

// latest returns the last line as it is stored.
func (m *match) latest() (*storedLine, error) {
	number := len(m.lines) - 1
	entry, err := fastjson.Marshal(new(m.state.Entry(number)))
	return m.written(number, jsontext.Value(entry)), err
}

// writtenDown is latest for a line that is unsaved, whose entry need not be encoded again.
func (m *match) writtenDown() *storedLine {
	_, entry, _ := bytes.Cut(m.unsaved.lastLine(), []byte(`,"entry":`)) // in a string, those quotes would be escaped
	return m.written(m.unsaved.last, jsontext.Value(bytes.TrimSuffix(entry, []byte("}\n"))))
}

// parseLine gives a line that is damaged a number and no entry, so that only its own match fails to replay.
func parseLine(text []byte, number int) (l storedLine) {
	if json.Unmarshal(text, &l) != nil {
		return storedLine{Number: number}
	}
	return l
}

// A page is a run of lines as text. In the log it takes one row, which costs little more than a line's would.
type page struct {
	text   bytes.Buffer
	count  int
	last   int   // the last line's number
	madeAt int64 // and its time
	from   int   // where that is in the text
}

func (p *page) begin(number int, madeAt int64) {
	p.count, p.last, p.madeAt, p.from = p.count+1, number, madeAt, p.text.Len()
}

func (p *page) add(m *match, number int) error {
	p.begin(number, m.lines[number].madeAt)
	return fastjson.NewEncoder(&p.text).Encode(m.written(number, m.state.Entry(number)))
}

func (p *page) lastLine() []byte { return p.text.Bytes()[p.from:] }

// clear keeps the memory for the next lines.
func (p *page) clear() {
	p.text.Reset()
	p.count = 0
}

func (p *page) save(ctx context.Context, tx *store.Tx, matchID string) error {
	if p.count == 0 {
		return nil
	}
	return tx.Exec(ctx, `
		INSERT INTO match_log (match_id, number, made_at, uptime, command_id, card_ids, timed_out, by_bot, entry, lines)
		VALUES ($1, $2, $3, 0, '', '', FALSE, FALSE, '', $4)`, matchID, p.last, p.madeAt, p.text.String())
}

// writeDown makes the latest line ready to be stored.
func (m *match) writeDown() error { return m.unsaved.add(m, len(m.lines)-1) }

func (m *match) saveLines(ctx context.Context, tx *store.Tx) error {
	return m.unsaved.save(ctx, tx, m.ID)
}

// cutLog leaves in the log just the lines that the match has. Those that shared a page with
// a later one are written again.
func (m *match) cutLog(ctx context.Context, tx *store.Tx) error {
	if err := tx.Exec(ctx, `DELETE FROM match_log WHERE match_id = $1 AND number >= $2`, m.ID, len(m.lines)); err != nil {
		return err
	}
	var next int
	err := tx.QueryRowContext(ctx, `SELECT COALESCE(MAX(number), -1) + 1 FROM match_log WHERE match_id = $1`, m.ID).Scan(&next)
	var rest page
	for ; next < len(m.lines) && err == nil; next++ {
		err = rest.add(m, next)
	}
	if err != nil {
		return err
	}
	return rest.save(ctx, tx, m.ID)
}

// readLog returns the lines of a match that have reached its log.
func readLog(ctx context.Context, r store.Reader, matchID string) (lines []storedLine, _ error) {
	type row struct {
		storedLine
		page []byte
	}
	rows, err := store.Select(ctx, r, func(l *row) []any {
		return []any{&l.Number, &l.MadeAt, &l.Uptime, &l.CommandID, &l.CardIDs, &l.TimedOut, &l.ByBot, (*[]byte)(&l.Entry), &l.page}
	}, `SELECT number, made_at, uptime, command_id, card_ids, timed_out, by_bot, entry, lines FROM match_log WHERE match_id = $1 ORDER BY number`, matchID)
	for _, row := range rows {
		if len(row.page) == 0 {
			lines = append(lines, row.storedLine)
		}
		for text := range bytes.Lines(row.page) {
			lines = append(lines, parseLine(text, len(lines)))
		}
	}
	return lines, err
}

// readLines returns a match's log and then what follows it in the journal, which it notes
// as unsaved. A take-back completes the log before it cuts it, so only the latest era counts.
func (m *match) readLines(ctx context.Context, r store.Reader, j *journal) ([]storedLine, error) {
	lines, err := readLog(ctx, r, m.ID)
	if err != nil {
		return nil, err
	}
	later, err := j.linesOf(ctx, r, m.ID)
	for _, text := range later {
		if l := parseLine(text, len(lines)); l.Number == len(lines) && (l.Era == m.latestEra().began || l.Entry == nil) {
			lines = append(lines, l)
			m.unsaved.begin(l.Number, l.MadeAt)
			m.unsaved.text.Write(text)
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
