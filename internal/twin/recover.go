package twin

import (
	"context"
	"errors"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/catalog"
	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/twin/paper"
	"github.com/baize-games/baize/rules"
)

// checkpointEvery bounds the events that are applied again for each command.
const checkpointEvery = 16

// A session is what is known of a twin without running its rules.
type session struct {
	match.Record
	secret    engine.Secret
	edition   paper.Edition
	version   int
	expiresAt int64
}

func find(ctx context.Context, r store.Reader, games *catalog.Service, id string) (*session, error) {
	s := new(session)
	e := &s.edition
	err := r.QueryRowContext(ctx, `SELECT rules_digest, min_players, max_players, version, expires_at FROM twins WHERE id = $1`, id).
		Scan(&e.Rules.Digest, &e.Players.Min, &e.Players.Max, &s.version, &s.expiresAt)
	if err != nil {
		return nil, store.OrMissing(err, ErrExpired)
	}
	if s.Record, s.secret, err = match.Facilitated(id).Find(ctx, r); err != nil {
		return nil, err
	}
	e.Rules.ID, e.Rules.Version = s.Game.ID, s.Game.Version
	e.Load = func(players int) (*engine.Game, error) {
		game, err := games.Load(ctx, s.Game, rules.Setup{Players: players, Options: s.Options})
		if errors.Is(err, catalog.ErrBroken) || err == nil && game.Digest != e.Rules.Digest {
			return nil, paper.Incompatible(e.Rules)
		}
		return game.Engine, err
	}
	return s, nil
}

// readLines returns a log from one number to another, which it must reach.
func readLines(ctx context.Context, r store.Reader, id string, first, last int) ([]paper.Line, error) {
	if last < first {
		return nil, nil
	}
	written, err := match.Facilitated(id).Lines(ctx, r, first, last)
	lines := make([]paper.Line, last-first+1)
	for i := 0; i < len(lines) && err == nil; i++ {
		var entry []byte
		if i < len(written) {
			entry = written[i]
		}
		lines[i], err = paper.ReadLine(entry, first+i)
	}
	return lines, err
}

// A Recovery tells how a twin was loaded.
type Recovery struct {
	Checkpoint int         `json:"checkpoint" doc:"The version that it was loaded at; 0 for the start of the log"`
	Applied    int         `json:"applied" doc:"How many events came after that"`
	Discarded  []Discarded `json:"discarded" doc:"The later checkpoints, which were of no use"`
}

// Discarded is a checkpoint that could not be used.
type Discarded struct {
	Version int         `json:"version"`
	Code    string      `json:"code" enum:"CORRUPT_CHECKPOINT,INCOMPATIBLE_RULES,FOREIGN_CHECKPOINT"`
	Words   paper.Words `json:"words"`
}

// load returns a twin as it stands. The session comes back even if the rest fails.
func (s *Service) load(ctx context.Context, id string) (*session, *paper.Twin, Recovery, error) {
	found, err := find(ctx, s.db, s.games, id)
	if err != nil {
		return nil, nil, Recovery{}, err
	}
	t, recovery, err := found.recover(ctx, s.db, found.version, found.version)
	return found, t, recovery, err
}

// recover returns the twin at a version, by way of the last sound checkpoint that is no later
// than from. The log only grows, so this needs no lock.
func (s *session) recover(ctx context.Context, r store.Reader, from, version int) (*paper.Twin, Recovery, error) {
	recovery := Recovery{Discarded: []Discarded{}}
	t, err := paper.New(s.edition)
	for err == nil && from > 0 {
		var restored *paper.Twin
		restored, from, err = s.restore(ctx, r, from)
		if why, useless := errors.AsType[*paper.Refusal](err); useless {
			recovery.Discarded = append(recovery.Discarded, Discarded{from, why.Code, why.Words})
			from, err = from-1, nil
		} else if restored != nil {
			t, recovery.Checkpoint, from = restored, from, 0
		}
	}
	if err != nil {
		return nil, recovery, err
	}
	lines, err := readLines(ctx, r, s.ID, t.Version()+1, version)
	if err == nil {
		err = t.CatchUp(lines)
	}
	recovery.Applied = len(lines)
	return t, recovery, err
}

// restore loads the last checkpoint that is no later than a version, and returns its own
// version, which is 0 if there is none. It must agree with the event that it ends on.
func (s *session) restore(ctx context.Context, r store.Reader, latest int) (_ *paper.Twin, version int, err error) {
	var checkpoint []byte
	err = r.QueryRowContext(ctx, `SELECT version, checkpoint FROM twin_checkpoints WHERE twin_id = $1 AND version <= $2 ORDER BY version DESC LIMIT 1`,
		s.ID, latest).Scan(&version, &checkpoint)
	if err != nil {
		return nil, 0, store.OrMissing(err, nil)
	}
	t, err := paper.Restore(s.edition, checkpoint)
	if err != nil {
		return nil, version, err
	}
	last, err := readLines(ctx, r, s.ID, version, version)
	if err == nil && (t.Version() != version || t.Hash() != last[0].Hash) {
		err = paper.ErrCorruptCheckpoint
	}
	return t, version, err
}

// saveCheckpoint has nothing to save before the first event. Those that were asked for are
// dropped once they are old, as the regular ones do as well.
func saveCheckpoint(ctx context.Context, tx *store.Tx, id string, c paper.Checkpoint) error {
	if c.Version == 0 {
		return nil
	}
	const old = `DELETE FROM twin_checkpoints WHERE twin_id = $1 AND version < $2 AND version % $3 <> 0`
	if err := tx.Exec(ctx, old, id, c.Version-checkpointEvery, checkpointEvery); err != nil {
		return err
	}
	return tx.Exec(ctx, `
		INSERT INTO twin_checkpoints (twin_id, version, checkpoint) VALUES ($1, $2, $3)
		ON CONFLICT (twin_id, version) DO UPDATE SET checkpoint = excluded.checkpoint`, id, c.Version, string(c.Encode()))
}

// loadAndMend is load for one who holds the lock. It puts a new checkpoint in the place of
// those that were of no use, and reports them among the rejections, unless they are merely
// an earlier release's.
func (s *Service) loadAndMend(ctx context.Context, id string) (*session, *paper.Twin, Recovery, error) {
	found, t, recovery, err := s.load(ctx, id)
	if err != nil || len(recovery.Discarded) == 0 {
		return found, t, recovery, err
	}
	fresh := t.Checkpoint()
	return found, t, recovery, s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		for _, d := range recovery.Discarded {
			if d.Code == paper.ForeignCheckpoint {
				continue
			}
			tx.AfterCommit(func() {
				s.log.Warn("discarding a twin's checkpoint", "match", id, "version", d.Version, "code", d.Code)
			})
			why := refuse(d.Code, "The checkpoint at version %d could not be used, and was rebuilt from the log.", "第 %d 版的存档点无法使用，已根据记录重建。", d.Version)
			if err := (answer{Reply: Rejected(nil, found.version, why)}).save(ctx, tx, id); err != nil {
				return err
			}
		}
		if err := tx.Exec(ctx, `DELETE FROM twin_checkpoints WHERE twin_id = $1 AND version > $2 AND version <= $3`,
			id, recovery.Checkpoint, found.version); err != nil {
			return err
		}
		return saveCheckpoint(ctx, tx, id, fresh)
	})
}
