package twin

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/baize-games/baize/bot"
	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/catalog"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/twin/paper"
	"github.com/baize-games/baize/rules"
)

const (
	// A page of events ends at whichever of these it reaches first.
	pageEvents = 500
	pageBytes  = 256 << 10
	// mostThought bounds the search for a move to propose, with its wait for the pool.
	mostThought = time.Second
)

// A Sync brings a client up to date.
type Sync struct {
	Type        string        `json:"type" enum:"SYNC"`
	Version     int           `json:"version"`
	State       paper.State   `json:"state"`
	Hash        string        `json:"hash"`
	Events      []paper.Event `json:"events" doc:"Those after since. If they stop short of the version, ask for the rest"`
	Facilitator bool          `json:"facilitator" doc:"Whether the token was right"`
	Recovery    Recovery      `json:"recovery"`
}

// sync loads a twin with the events after a version. The caller holds its lock.
func (s *Service) sync(ctx context.Context, pass Pass, since int) (Sync, error) {
	found, t, recovery, err := s.loadAndMend(ctx, pass.ID)
	if err != nil {
		return Sync{}, err
	}
	events, err := found.events(ctx, s.db, since)
	state := t.State()
	return Sync{"SYNC", found.version, state, paper.Hash(state), events, pass.Facilitator, recovery}, err
}

// Events returns a twin with the events after a version.
func (s *Service) Events(ctx context.Context, pass Pass, since int) (Sync, error) {
	defer s.lock(pass.ID)()
	sync, err := s.sync(ctx, pass, since)
	return sync, plainly(err)
}

func (s *session) events(ctx context.Context, r store.Reader, since int) ([]paper.Event, error) {
	since = min(max(since, 0), s.version)
	lines, err := readLines(ctx, r, s.ID, since+1, min(since+pageEvents, s.version))
	events := []paper.Event{}
	for size := 0; err == nil && len(events) < len(lines) && size < pageBytes; {
		line := lines[len(events)]
		events, size = append(events, line.Event), size+len(line.Encode())
	}
	return events, err
}

// A Session is what does not change as a twin is played, and how far it has got.
type Session struct {
	SessionID    string                       `json:"sessionId"`
	Rules        paper.Rules                  `json:"rules"`
	Name         paper.Words                  `json:"name" doc:"Of the game"`
	Options      map[string]string            `json:"options"`
	Players      rules.Range                  `json:"players" doc:"How many the game takes"`
	Translations map[string]map[string]string `json:"translations" doc:"Of the game's texts, by language and original"`
	Facilitator  bool                         `json:"facilitator" doc:"Whether the token was right"`
	Version      int                          `json:"version"`
	ExpiresAt    int64                        `json:"expiresAt" doc:"Unless another event comes first"`
}

// Session describes a twin.
func (s *Service) Session(ctx context.Context, pass Pass) (Session, error) {
	found, t, _, err := s.load(ctx, pass.ID)
	if err != nil {
		return Session{}, plainly(err)
	}
	translations := map[string]map[string]string{}
	zh := t.Game().Translation("zh")
	if zh != nil {
		translations["zh"] = zh
	}
	return Session{
		SessionID: found.ID, Rules: found.edition.Rules, Name: paper.Words{En: found.GameName, Zh: cmp.Or(zh[found.GameName], found.GameName)},
		Options: found.Options, Players: found.edition.Players, Translations: translations,
		Facilitator: pass.Facilitator, Version: found.version, ExpiresAt: found.expiresAt,
	}, nil
}

// Next is what can be played now.
type Next struct {
	Version   int              `json:"version"`
	Questions []paper.Question `json:"questions" doc:"None unless the status is playing"`
	Proposal  *paper.Move      `json:"proposal,omitzero" doc:"A bot's choice for the first question, if one was asked for"`
}

// Next gives the facilitator the legal moves and, if asked, proposes one. It changes nothing.
func (s *Service) Next(ctx context.Context, pass Pass, propose bool) (Next, error) {
	if err := pass.facilitates(); err != nil {
		return Next{}, err
	}
	found, t, _, err := s.load(ctx, pass.ID)
	if err != nil {
		return Next{}, plainly(err)
	}
	next := Next{Version: found.version, Questions: t.Questions()}
	if propose && len(next.Questions) > 0 {
		if move, found := s.propose(ctx, pass.ID, t); found {
			next.Proposal = new(t.Describe(move))
		}
	}
	return next, nil
}

// propose settles for the move of a player who ran out of time, if the server is too busy to think.
func (s *Service) propose(ctx context.Context, id string, t *paper.Twin) (move engine.Move, found bool) {
	ctx, cancel := context.WithTimeout(ctx, mostThought)
	defer cancel()
	state := t.Match()
	seat := state.Awaited().First()
	err := s.thinkers.Do(ctx, id, func() (err error) {
		move, err = bot.Advise(ctx, state, seat, bot.Medium, engine.NewRandom(uint64(t.Version()), 0))
		return err
	})
	if err != nil {
		return state.Fallback(seat)
	}
	return move, true
}

// Checkpoint gives the facilitator the checkpoint from which the twin is now loaded.
func (s *Service) Checkpoint(ctx context.Context, pass Pass) (paper.Checkpoint, error) {
	if err := pass.facilitates(); err != nil {
		return paper.Checkpoint{}, err
	}
	found, t, recovery, err := s.load(ctx, pass.ID)
	if err == nil {
		t, _, err = found.recover(ctx, s.db, recovery.Checkpoint, recovery.Checkpoint)
	}
	if err != nil {
		return paper.Checkpoint{}, plainly(err)
	}
	return t.Checkpoint(), nil
}

// Log gives the facilitator the whole log. It is not for watchers, as it holds the rolls
// that the rules keep secret.
func (s *Service) Log(ctx context.Context, pass Pass) (*paper.Log, error) {
	if err := pass.facilitates(); err != nil {
		return nil, err
	}
	return ReadLog(ctx, s.db, s.games, pass.ID)
}

// ReadLog returns a twin's log with its design, whether or not the one fits the other.
func ReadLog(ctx context.Context, db *store.DB, games *catalog.Service, id string) (*paper.Log, error) {
	found, err := find(ctx, db, games, id)
	if err != nil {
		return nil, plainly(err)
	}
	log := &paper.Log{ProtocolVersion: paper.ProtocolVersion, SessionID: id, Rules: found.edition.Rules, Options: found.Options}
	var missing error
	log.Design, missing = games.Frozen(ctx, found.Game)
	log.Lines, err = readLines(ctx, db, id, 1, found.version)
	return log, plainly(errors.Join(missing, err))
}
