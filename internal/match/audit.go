package match

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/catalog"
	"github.com/baize-games/baize/internal/store"
)

// An Audit is a stored match, played again.
type Audit struct {
	Record
	Rules *engine.Game
	State *engine.State // as far as the log could be followed; nil if it could not even be dealt
	Flaw  error         // where the log departs from the rules or the stored result, if it does
}

// Examine plays a stored match again. It only reads, so it is safe beside a running server.
func Examine(ctx context.Context, db *store.DB, games *catalog.Service, id string) (audit Audit, err error) {
	m := newMatch()
	rows, err := store.Read(ctx, db, func(r store.Reader) (_ []storedLine, err error) {
		if m.Record, err = Find(ctx, r, id); err != nil {
			return nil, err
		}
		journal, err := openJournal(ctx, r)
		if err := errors.Join(err, m.readRequests(ctx, r)); err != nil {
			return nil, err
		}
		return m.readLines(ctx, r, journal)
	})
	if audit.Record = m.Record; err != nil {
		return audit, err
	}
	game, err := games.Load(ctx, audit.Game, audit.forRules())
	if err != nil {
		return audit, err
	}
	audit.Rules = game.Engine

	var entries []engine.Entry
	for n, row := range rows {
		var entry engine.Entry
		if row.Number != n {
			audit.Flaw = fmt.Errorf("log entry %d is missing", n)
		} else if err := json.Unmarshal(row.Entry, &entry); err != nil {
			audit.Flaw = fmt.Errorf("log entry %d: %w", n, err)
		}
		if audit.Flaw != nil {
			break
		}
		entries = append(entries, entry)
	}
	followed := 0
	audit.State, err = engine.Replay(game.Engine, engine.Secret{}, entries, func(*engine.State) { followed++ })
	switch {
	case followed < len(entries) || len(rows) == 0:
		audit.Flaw = err
		audit.State, _ = engine.Replay(game.Engine, engine.Secret{}, entries[:followed], nil) // which has just worked
	case audit.Flaw == nil:
		audit.Flaw = audit.checkResult()
	}
	return audit, nil
}

func (a *Audit) checkResult() error {
	outcome, over := a.State.Outcome()
	switch completed := over && outcome.Fault == nil; {
	case a.Ending == Completed && !completed:
		return fmt.Errorf("the match is stored as completed, but is not after log entry %d, the last", a.State.Moves())
	case a.Ending != Completed && completed:
		return errors.New("the log plays the match to its end, but it is not stored as completed")
	case !completed:
		return nil
	}
	for i, seat := range a.Seats {
		if score, won := outcome.Scores[i], outcome.Winners.Has(engine.Seat(i)); seat.Score != score || seat.Won != won {
			return fmt.Errorf("the result of seat %d is stored as score %d, won %t; the log gives score %d, won %t", i, seat.Score, seat.Won, score, won)
		}
	}
	return nil
}
