// Package twin keeps the digital copies of matches that are played on paper, and records
// each of a facilitator's commands exactly once.
//
// A twin is a facilitated match, and its events are that match's log. Package paper has the
// rules; this one has what needs a disk. Nothing of a twin stays in memory: every command
// loads the latest sound checkpoint and applies the few events after it. So recovery is the
// ordinary path, and a failed commit, a restart or a second node leaves no copy to go stale.
// A command's commit checks the version that it was judged at, which stops two nodes from
// forking a twin; the lock spares one node the attempt, and keeps its events in order.
package twin

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"hash/maphash"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/catalog"
	"github.com/baize-games/baize/internal/cluster"
	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/internal/pool"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/twin/paper"
	"github.com/baize-games/baize/rules"
)

const (
	idBytes = 16
	// sweptAtOnce bounds one sweep's work.
	sweptAtOnce = 200
	day         = 24 * time.Hour
)

// lifetimes says how long a twin is kept after its last event, by its status.
var lifetimes = map[string]time.Duration{
	paper.StatusWaiting: 7 * day, paper.StatusPlaying: 60 * day, paper.StatusPaused: 60 * day, paper.StatusFinished: 365 * day,
}

// A Service keeps the twins.
type Service struct {
	// OnEvent is given, once and in order, the events of a twin that is followed on this node,
	// but for those that Submit hands to its caller. Set it before using the Service.
	OnEvent func(id string, news Reply)

	db       *store.DB
	node     *cluster.Node
	games    *catalog.Service
	thinkers *pool.Pool
	log      *slog.Logger
	grammars grammars

	seed  maphash.Seed
	locks [1024]sync.Mutex

	mu       sync.Mutex
	followed map[string]*following
	behind   map[string]bool // followed twins whose log may have grown
	wake     chan struct{}
}

// New returns a Service, which looks for moves to propose in the given pool.
func New(db *store.DB, node *cluster.Node, games *catalog.Service, thinkers *pool.Pool, log *slog.Logger) *Service {
	s := &Service{
		OnEvent: func(string, Reply) {}, db: db, node: node, games: games, thinkers: thinkers, log: log, seed: maphash.MakeSeed(),
		followed: map[string]*following{}, behind: map[string]bool{}, wake: make(chan struct{}, 1),
	}
	node.Listen(grownSubject, func(id []byte) { s.doubt(string(id)) })
	node.OnGap(s.doubtAll)
	return s
}

func (s *Service) lock(id string) (unlock func()) {
	mu := &s.locks[maphash.String(s.seed, id)%uint64(len(s.locks))]
	mu.Lock()
	return mu.Unlock
}

func newID() string {
	var id [idBytes]byte
	rand.Read(id[:])
	return hex.EncodeToString(id[:])
}

// IsID reports whether an id has the form of a twin's, which no other match's has.
func IsID(id string) bool { return len(id) == 2*idBytes && strings.Trim(id, "0123456789abcdef") == "" }

// playable compiles a game that a user can host for its fewest players, to be twinned.
func (s *Service) playable(ctx context.Context, userID, gameID string, options map[string]string) (catalog.Game, *engine.Game, error) {
	game, err := s.games.Hostable(ctx, userID, gameID)
	if err != nil {
		return game, nil, err
	}
	compiled, err := s.games.Try(ctx, game, rules.Setup{Players: game.Players.Min, Options: options})
	return game, compiled, err
}

// Obstacle returns why a game cannot be twinned, or nil if it can.
func (s *Service) Obstacle(ctx context.Context, userID, gameID string) (*paper.Refusal, error) {
	_, compiled, err := s.playable(ctx, userID, gameID, nil)
	if err != nil {
		return nil, err
	}
	obstacle, _ := errors.AsType[*paper.Refusal](paper.Check(compiled))
	return obstacle, nil
}

// Open makes a twin of a game that the user, or with no id a stranger, can host. The token
// is not stored, and cannot be had again.
func (s *Service) Open(ctx context.Context, userID, gameID string, options map[string]string) (id, token string, err error) {
	game, compiled, err := s.playable(ctx, userID, gameID, options)
	if err == nil {
		err = paper.Check(compiled)
	}
	if err != nil {
		return "", "", plainly(err)
	}
	setup := match.Setup{Game: game.Ref, GameName: game.Name, Options: map[string]string{}}
	for _, option := range compiled.Options() {
		setup.Options[option.Name] = option.Chosen
	}
	playable, err := s.games.Load(ctx, game.Ref, rules.Setup{Players: game.Players.Min, Options: setup.Options})
	if err != nil {
		return "", "", err
	}
	id, token = newID(), newID()
	hash := sha256.Sum256([]byte(token))
	return id, token, s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		if err := match.Facilitated(id).Open(ctx, tx, setup); err != nil {
			return err
		}
		return tx.Exec(ctx, `
			INSERT INTO twins (id, token_hash, rules_digest, min_players, max_players, version, expires_at) VALUES ($1, $2, $3, $4, $5, 0, $6)`,
			id, hash[:], playable.Digest, game.Players.Min, game.Players.Max, expiry(paper.StatusWaiting))
	})
}

func expiry(status string) int64 { return time.Now().Add(lifetimes[status]).UnixMilli() }

// A Pass is what a caller has shown that they know of a twin.
type Pass struct {
	ID          string
	Facilitator bool // they have its token too
}

// Admit returns the pass for an id and a token. A wrong token is as good as none.
func (s *Service) Admit(ctx context.Context, id, token string) (Pass, error) {
	var stored []byte
	if err := s.db.QueryRowContext(ctx, `SELECT token_hash FROM twins WHERE id = $1`, id).Scan(&stored); err != nil {
		return Pass{}, plainly(store.OrMissing(err, ErrExpired))
	}
	given := sha256.Sum256([]byte(token))
	return Pass{id, subtle.ConstantTimeCompare(given[:], stored) == 1}, nil
}

func (p Pass) facilitates() error {
	if !p.Facilitator {
		return plainly(errForbidden)
	}
	return nil
}

// Sweep deletes twins that had expired by the given time, with their logs.
func (s *Service) Sweep(ctx context.Context, now time.Time) error {
	const expired = `SELECT id FROM twins WHERE expires_at < $1 ORDER BY expires_at LIMIT $2`
	ids, err := store.Select(ctx, s.db, store.Column[string], expired, now.UnixMilli(), sweptAtOnce)
	for i := 0; i < len(ids) && err == nil; i++ {
		err = s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
			// It may have been played, or swept by another node, since it was found.
			gone, err := store.Select(ctx, tx, store.Column[string], `DELETE FROM twins WHERE id = $1 AND expires_at < $2 RETURNING id`, ids[i], now.UnixMilli())
			if err != nil || len(gone) == 0 {
				return err
			}
			return match.Facilitated(ids[i]).Erase(ctx, tx)
		})
	}
	return err
}
