package match

import (
	"context"
	"crypto/rand"
	"database/sql"
	"encoding/base32"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/catalog"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

// Dealt is a match that has been set up but does not exist yet.
type Dealt struct {
	service *Service
	match   *match
}

// Deal runs a game's rules as far as their first prompt. It stores nothing.
func (s *Service) Deal(ctx context.Context, setup Setup) (Dealt, error) {
	game, err := s.games.Load(ctx, setup.Game, setup.forRules())
	if errors.Is(err, catalog.ErrBroken) {
		s.log.Error("cannot load a game", "game", setup.Game.ID, "err", err)
		return Dealt{}, refusal.New(refusal.Conflict, "game_broken", "The server cannot run this version of %s.", setup.GameName)
	}
	if err != nil {
		return Dealt{}, err
	}
	m := newMatch()
	m.Record = Record{ID: s.newID(), Setup: setup, StartedAt: time.Now().UnixMilli()}
	rand.Read(m.secret[:])
	for i := 0; i < len(m.Seats) && game.Engine.Teams() > 0; i++ {
		m.Seats[i].Team = i%game.Engine.Teams() + 1
	}
	m.state, m.game = engine.Start(game.Engine, m.secret), game
	m.note(line{madeAt: m.StartedAt, uptime: s.clock.now()}, nil)
	m.settle()
	return Dealt{s, m}, m.writeDown()
}

// sortable has the letters of [rand.Text], in the order of their bytes.
var sortable = base32.NewEncoding("234567ABCDEFGHIJKLMNOPQRSTUVWXYZ").WithPadding(base32.NoPadding)

// newID returns an id for a match. On SQLite it is 40 bits of the time and 88 of chance, so that
// a commit's matches share a page of each index. On PostgreSQL, writes that did would conflict.
func (s *Service) newID() string {
	if s.db.Postgres() {
		return rand.Text()
	}
	var id [16]byte
	binary.BigEndian.PutUint64(id[:], uint64(time.Now().UnixMilli())<<24)
	rand.Read(id[5:])
	return sortable.EncodeToString(id[:])
}

// ID returns the id that the match will have.
func (d Dealt) ID() string { return d.match.ID }

// Over reports whether the match has ended with nobody asked anything.
func (d Dealt) Over() bool { return d.match.Over() }

// SetRoom names the match's room, if that had no code when it was dealt.
func (d Dealt) SetRoom(code string) { d.match.RoomCode = code }

// Begin stores the match as part of tx, and announces it once that is committed.
func (d Dealt) Begin(ctx context.Context, tx *store.Tx) error {
	s, m := d.service, d.match
	if err := tx.Exec(ctx, `
		INSERT INTO matches (id, room_code, game_id, game_version, game_name, options, round_seconds, takeover, secret, started_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)`,
		m.ID, m.RoomCode, m.Game.ID, m.Game.Version, m.GameName, store.JSON{Of: m.Options}, m.RoundSeconds, m.Takeover,
		m.secret[:], m.StartedAt); err != nil {
		return err
	}
	for i, seat := range m.Seats {
		if err := tx.Exec(ctx, `
			INSERT INTO match_seats (match_id, seat, user_id, name, avatar, bot, team, started_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
			m.ID, i, seat.UserID, seat.Name, seat.Avatar, seat.Bot, seat.Team, m.StartedAt); err != nil {
			return err
		}
	}
	if err := errors.Join(m.saveLines(ctx, tx), s.saveOutlook(ctx, tx, m), s.custody.begin(ctx, tx, m)); err != nil {
		return err
	}
	tx.AfterCommit(func() {
		if err := s.announce(context.WithoutCancel(ctx), m.ID, Started, ""); err != nil {
			s.log.Error("cannot announce a match", "match", m.ID, "err", err)
		}
	})
	return nil
}

// commit stores what has been done to a match in memory, and then publishes it.
func (s *Service) commit(ctx context.Context, m *match, news News, save func(context.Context, *store.Tx, *match) error) error {
	return s.committed(m, news, s.store(ctx, m, save))
}

// committed publishes a match, unless storing it has failed.
func (s *Service) committed(m *match, news News, failure error) error {
	if failure != nil {
		return fmt.Errorf("match %s: %w", m.ID, errors.Join(store.ErrUncertain, failure))
	}
	s.publish(m, news, "")
	return nil
}

// store completes a match's log, in one commit with whatever else there is to save.
func (s *Service) store(ctx context.Context, m *match, save func(context.Context, *store.Tx, *match) error) error {
	err := s.custody.save(context.WithoutCancel(ctx), m, true, func(ctx context.Context, tx *store.Tx) error {
		if err := m.saveLines(ctx, tx); err != nil || save == nil {
			return err
		}
		return save(ctx, tx, m)
	})
	if err == nil {
		m.unsaved.clear()
		s.journal.saved(m.ID)
	}
	return err
}

// saveMove stores the latest line, and its maker's run of missed deadlines if that has
// changed. Most moves have only the line to store, and the journal takes it.
func (s *Service) saveMove(ctx context.Context, m *match, recounted bool) error {
	if err := m.writeDown(); err != nil {
		return err
	}
	l := &m.lines[len(m.lines)-1]
	if !recounted && !m.Over() && m.nextDue(l.uptime) >= m.due {
		return s.custody.append(ctx, m)
	}
	return s.store(ctx, m, func(ctx context.Context, tx *store.Tx, m *match) error {
		if recounted {
			if err := saveMissed(ctx, tx, m, l.seat); err != nil {
				return err
			}
		}
		return s.saveOutlook(ctx, tx, m)
	})
}

// saveOutlook stores how a match ended, or when it is next due. A new deadline is usually
// later than the stored one, which is put right when it comes up.
func (s *Service) saveOutlook(ctx context.Context, tx *store.Tx, m *match) error {
	if m.Over() {
		return s.saveEnd(ctx, tx, m)
	}
	if next := m.nextDue(m.lines[len(m.lines)-1].uptime); next < m.due {
		return s.saveDue(ctx, tx, m, next)
	}
	return nil
}

func (s *Service) saveDue(ctx context.Context, tx *store.Tx, m *match, due uptime) error {
	tx.AtCommit(func() { m.due = due })
	if err := tx.Exec(ctx, `UPDATE matches SET due = $1 WHERE id = $2`, sql.NullInt64{Int64: int64(due), Valid: due != never}, m.ID); err != nil {
		return err
	}
	// The clock is not marked while there are no deadlines, so it may be far behind.
	return s.clock.mark(ctx, tx)
}

func (s *Service) saveEnd(ctx context.Context, tx *store.Tx, m *match) error {
	for i, seat := range m.Seats {
		if err := tx.Exec(ctx, `UPDATE match_seats SET score = $1, place = $2, won = $3, quit = $4 WHERE match_id = $5 AND seat = $6`,
			seat.Score, seat.Place, seat.Won, seat.Quit, m.ID, i); err != nil {
			return err
		}
	}
	m.blameAbsence()
	if err := s.OnResult(ctx, tx, &m.Record); err != nil {
		return err
	}
	return tx.Exec(ctx, `UPDATE matches SET due = NULL, ended_at = $1, ending = $2, message = $3 WHERE id = $4`,
		m.EndedAt, m.Ending, m.Message, m.ID)
}

// load rebuilds a match from the database. One whose game or log is damaged loads
// with no state, so that it can still be listed and closed.
func (s *Service) load(ctx context.Context, id string) (*match, claim, error) {
	var c claim
	m := newMatch()
	stored, err := store.Read(ctx, s.db, func(r store.Reader) ([]storedLine, error) {
		var secret []byte
		if err := r.QueryRowContext(ctx, `SELECT `+recordColumns+`, secret, COALESCE(due, $2), `+claimColumns+`
			FROM `+recordTables+withClaim+` WHERE id = $1 AND NOT facilitated`, id, never).
			Scan(append(m.fields(), &secret, &m.due, &c.fence, &c.owner)...); err != nil {
			return nil, store.OrMissing(err, errUnknown)
		}
		copy(m.secret[:], secret)
		if err := m.readSeats(ctx, r); err != nil {
			return nil, err
		}
		if err := m.readRequests(ctx, r); err != nil {
			return nil, err
		}
		return m.readLines(ctx, r, s.journal)
	})
	if err != nil {
		return nil, c, err
	}
	game, err := s.games.Load(ctx, m.Game, m.forRules())
	switch {
	case err == nil:
		m.game = game
		err = m.restore(stored)
	case !errors.Is(err, catalog.ErrBroken):
		return nil, c, err
	}
	if err != nil {
		s.log.Error("cannot load a match", "match", id, "err", err)
		m.state, m.lines = nil, make([]line, len(stored))
		m.era = m.latestEra()
	}
	if m.Over() || m.state == nil {
		clear(m.open[:])
	}
	return m, c, nil
}

func (m *match) restore(stored []storedLine) error {
	entries, lines := make([]engine.Entry, len(stored)), make([]line, len(stored))
	for i, l := range stored {
		lines[i] = l.line()
		if err := json.Unmarshal(l.Entry, &entries[i]); err != nil {
			return fmt.Errorf("log entry %d: %w", i, err)
		}
	}
	return m.replay(entries, lines)
}

// replay plays a new match through some entries, each of which has a line.
func (m *match) replay(entries []engine.Entry, lines []line) error {
	_, err := engine.Replay(m.game.Engine, m.secret, entries, func(state *engine.State) {
		m.state = state
		m.note(lines[len(m.lines)], entries[len(m.lines)].Move)
	})
	return err
}
