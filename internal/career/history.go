package career

import (
	"context"
	"fmt"
	"slices"

	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

// searchDepth is how many matches one page looks through for those that pass a filter.
const searchDepth = 1000

var (
	errCursor   = refusal.New(refusal.Malformed, "invalid_cursor", "That is not a place in your history.")
	errNoResult = refusal.New(refusal.Unknown, "unknown_result", "You have finished no such match.")
)

// A Result is what a match was to one person.
type Result struct {
	UserID  string
	Outcome Outcome
	Change  Change
}

const resultColumns = `user_id, outcome, rated, rating, gain`

func (r *Result) fields() []any {
	return []any{&r.UserID, &r.Outcome, &r.Change.Matches, &r.Change.Points, &r.Change.Gain}
}

// A Query asks for a page of a history. Its empty filters let every match through.
type Query struct {
	GameID  string
	Outcome Outcome // Loss takes in Forfeit
	With    string  // another person who was at the table
	After   string  // the Next of the page before
	Limit   int
}

// A Page is part of a history, newest first. With a filter it may be short, or even
// empty, without being the last.
type Page struct {
	Entries []Entry
	Next    string // empty on the last page
}

// An Entry is a match in a history.
type Entry struct {
	Result
	Match match.Record
}

// A candidate is a result that a page may show.
type candidate struct {
	Result
	matchID string
	with    bool
}

func (c *candidate) fields() []any { return append(c.Result.fields(), &c.matchID, &c.with) }

func (q Query) admits(c candidate) bool {
	return (q.With == "" || c.with) && (q.Outcome == "" || q.Outcome == c.Outcome || q.Outcome == Loss && c.Outcome == Forfeit)
}

// History returns a page of a person's finished matches.
func (s *Service) History(ctx context.Context, userID string, q Query) (Page, error) {
	return store.Read(ctx, s.db, func(r store.Reader) (page Page, err error) {
		depth := q.Limit
		if q.Outcome != "" || q.With != "" {
			depth = searchDepth
		}
		found, err := candidates(ctx, r, userID, q, depth+1)
		if err != nil {
			return Page{}, err
		}
		for i, c := range found {
			if i == depth || len(page.Entries) == q.Limit && q.admits(c) {
				page.Next = found[i-1].matchID
				break
			}
			if q.admits(c) {
				record, err := match.Find(ctx, r, c.matchID)
				if err != nil {
					return Page{}, err
				}
				page.Entries = append(page.Entries, Entry{c.Result, record})
			}
		}
		return page, nil
	})
}

// candidates reads along one index, which the query's game and cursor choose.
func candidates(ctx context.Context, r store.Reader, userID string, q Query, limit int) ([]candidate, error) {
	where, args := `user_id = $1`, []any{userID, q.With, limit}
	if q.GameID != "" {
		args = append(args, q.GameID)
		where += ` AND game_id = $4`
	}
	if q.After != "" {
		var endedAt int64
		if err := r.QueryRowContext(ctx, `SELECT ended_at FROM results WHERE match_id = $1 AND user_id = $2`, q.After, userID).Scan(&endedAt); err != nil {
			return nil, store.OrMissing(err, errCursor)
		}
		args = append(args, endedAt, q.After)
		where += fmt.Sprintf(` AND (ended_at, match_id) < ($%d, $%d)`, len(args)-1, len(args))
	}
	return store.Select(ctx, r, (*candidate).fields, `
		SELECT `+resultColumns+`, match_id, EXISTS (SELECT 1 FROM results other WHERE other.match_id = results.match_id AND other.user_id = $2)
		FROM results WHERE `+where+` ORDER BY ended_at DESC, match_id DESC LIMIT $3`, args...)
}

// Results returns what a finished match was to each of its people, for one of them.
func (s *Service) Results(ctx context.Context, matchID, userID string) ([]Result, error) {
	results, err := store.Select(ctx, s.db, (*Result).fields, `SELECT `+resultColumns+` FROM results WHERE match_id = $1 ORDER BY user_id`, matchID)
	if err == nil && !slices.ContainsFunc(results, func(r Result) bool { return r.UserID == userID }) {
		return nil, errNoResult
	}
	return results, err
}
