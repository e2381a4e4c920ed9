package motion

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

const (
	dayMs   = 24 * 60 * 60 * 1000
	maxDays = 366
)

// A Filter picks the results that were settled from one time up to, but not at, another.
type Filter struct {
	Mode Mode  // or empty for all
	From int64 // or 0 for as early as a range allows
	To   int64 // or 0 for the end of today, in UTC
}

var (
	errRange  = refusal.New(refusal.Malformed, "invalid_range", "A range must end after it begins, and span at most %d days.", maxDays)
	errCursor = refusal.New(refusal.Malformed, "invalid_cursor", "The value of after must be the next of an earlier page.")
)

// resolved fills in the ends of the range that were left open, and checks it.
func (f Filter) resolved() (Filter, error) {
	f.To = cmp.Or(f.To, (now()/dayMs+1)*dayMs)
	f.From = cmp.Or(f.From, max(f.To-maxDays*dayMs, 0))
	if f.From < 0 || f.To <= f.From || f.To-f.From > maxDays*dayMs {
		return Filter{}, errRange
	}
	return f, nil
}

// A Query asks for a page of a history.
type Query struct {
	Filter
	Unsaved bool   // list the results that are still to be saved instead
	After   string // the Next of the page before
	Limit   int    // at least 1
}

// A Page is a part of a history, the newest first.
type Page struct {
	Sessions []Session
	Next     string // empty on the last page
}

// History returns a page of a user's results. A page begins where the last one ended,
// so results that come or go meanwhile neither repeat nor hide others.
func (s *Service) History(ctx context.Context, userID string, q Query) (Page, error) {
	f, err := q.resolved()
	if err != nil {
		return Page{}, err
	}
	beforeAt, beforeID := f.To, ""
	if q.After != "" {
		time, id, found := strings.Cut(q.After, ".")
		at, err := strconv.ParseInt(time, 10, 64)
		if !found || err != nil {
			return Page{}, errCursor
		}
		if at < f.To {
			beforeAt, beforeID = at, id
		}
	}
	sessions, err := store.Select(ctx, s.db, (*Session).fields, selectSessions+`
		AND saved_to_history = $3 AND finished_at >= $4 AND (finished_at, id) < ($5, $6) AND $7 IN ('', mode)
		ORDER BY finished_at DESC, id DESC LIMIT $8`, userID, now(), !q.Unsaved, f.From, beforeAt, beforeID, f.Mode, q.Limit+1)
	if len(sessions) <= q.Limit {
		return Page{Sessions: sessions}, err
	}
	last := sessions[q.Limit-1]
	return Page{sessions[:q.Limit], fmt.Sprintf("%d.%s", last.FinishedAt, last.ID)}, err
}
