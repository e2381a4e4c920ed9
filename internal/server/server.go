// Package server puts the features together, and runs them until it is told to stop.
package server

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/api"
	"github.com/baize-games/baize/internal/career"
	"github.com/baize-games/baize/internal/catalog"
	"github.com/baize-games/baize/internal/direct"
	"github.com/baize-games/baize/internal/hub"
	"github.com/baize-games/baize/internal/lab"
	"github.com/baize-games/baize/internal/mail"
	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/internal/monitor"
	"github.com/baize-games/baize/internal/motion"
	"github.com/baize-games/baize/internal/pool"
	"github.com/baize-games/baize/internal/room"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/upload"
	"github.com/baize-games/baize/internal/world"
	"github.com/baize-games/baize/web"
)

const (
	// DefaultIdle is how long a match stays in memory after a player last used it.
	DefaultIdle = 5 * time.Minute
	// DefaultBotPause is long enough for people to follow what a bot does.
	DefaultBotPause = 800 * time.Millisecond
	// DefaultBotWait lets a bot think in full after waiting for one that does so too.
	DefaultBotWait = 5 * time.Second
	// DefaultGrace covers the longest that a page waits to reconnect, and leaves time to move.
	DefaultGrace = 15 * time.Second
	// DefaultPlaytestTime is how long a playtest may run.
	DefaultPlaytestTime = time.Minute
)

const (
	sweepEvery = time.Minute
	// stopTimeout is how long a stop waits for requests that have begun.
	stopTimeout = 10 * time.Second
)

// Config is what an operator decides. Only Log is required, with Data or Database.
type Config struct {
	Data         string        // the folder that holds everything, unless there is a Database
	Database     string        // the URL of a PostgreSQL database
	NATS         string        // URLs, as for cluster.Config; it lets several servers share the Database
	Lease        time.Duration // see cluster.Config
	Origins      []string      // other sites whose pages may call the server
	MailServer   string        // a URL, as for mail.NewSender
	MailFrom     string
	BehindProxy  bool // see api.Config
	NoRateLimits bool
	Connections  hub.Limits
	Idle         time.Duration
	BotPause     time.Duration // the least that a bot takes over a move
	BotWait      time.Duration // the most that a bot's move waits to be thought of
	PlaytestTime time.Duration // the most that a playtest runs
	Drain        time.Duration // how long a stop leaves the server working but unready
	Grace        time.Duration // how long no deadline falls after a start, a failover or an outage
	Metrics      bool          // keep them, for Server.Operator
	Quotas       Quotas
	World        WorldConfig
	Log          *slog.Logger
}

// A Server is an open database with every feature on it.
type Server struct {
	cfg Config
	place
	api *api.API

	readiness *monitor.Readiness
	metrics   *monitor.Metrics // nil unless they are wanted
	// Bots think in one pool. Rules are vetted and playtested in the other.
	botPool, labPool *pool.Pool
	// Chores run on every node for as long as it does, and sweeps on one node once a minute.
	chores []func(context.Context)
	sweeps []func(context.Context) error
}

// Open opens and migrates the database. The caller must go on to Serve.
func Open(ctx context.Context, cfg Config) (*Server, error) {
	place, err := takePlace(ctx, cfg)
	if err != nil {
		return nil, err
	}
	botThreads, labThreads := threads()
	s := &Server{cfg: cfg, place: place, botPool: pool.New(botThreads), labPool: pool.New(labThreads)}
	s.readiness = monitor.NewReadiness(s.db.Probe, cfg.Log)
	if cfg.Metrics {
		s.measure()
	}
	s.db.OnCommit = s.committed
	if err := s.assemble(ctx); err != nil {
		return nil, errors.Join(err, s.leave())
	}
	return s, nil
}

// committed hears of every commit. One that failed may have been stored with nobody told, so
// each node of a cluster looks again at what it shows.
func (s *Server) committed(writes int, took time.Duration, err error) {
	if s.metrics != nil {
		s.metrics.Committed(writes, took, err)
	}
	if err != nil && !s.node.IsAlone() {
		s.node.Shake()
	}
}

func (s *Server) assemble(ctx context.Context) (err error) {
	cfg := s.cfg
	f := api.Features{Node: s.node, Accounts: account.New(s.db, cfg.Log), Uploads: upload.New(s.db), Games: catalog.New(s.db, s.labPool)}
	if cfg.MailServer != "" {
		if f.Accounts.Mailer, err = mail.NewSender(cfg.MailServer, cfg.MailFrom); err != nil {
			return err
		}
	}
	if err := f.Games.InstallBundled(ctx); err != nil {
		return err
	}
	bots := match.Bots{Pool: s.botPool, Pause: cfg.BotPause, Wait: cmp.Or(cfg.BotWait, DefaultBotWait)}
	// The players' clocks run from here, so all that is slow comes before.
	if f.Matches, err = match.New(ctx, s.db, s.node, f.Games, bots, cfg.Log); err != nil {
		return err
	}
	f.Matches.Grace = cfg.Grace
	f.Careers, f.Rooms = career.New(s.db), room.New(s.db, f.Games, f.Matches)
	f.Matches.OnResult = func(ctx context.Context, tx *store.Tx, ended *match.Record) error {
		f.Rooms.MatchEnded(tx, ended)
		return career.Settle(ctx, tx, ended)
	}
	f.Lab = lab.New(ctx, s.db, s.node, f.Games, s.labPool, cmp.Or(cfg.PlaytestTime, DefaultPlaytestTime), cfg.Log)
	f.Editing = pool.New(editingThreads)
	f.Accounts.OnBan = Relist
	f.Accounts.Transfers = []account.Transfer{f.Rooms.Transfer, f.Matches.Transfer, career.Transfer, f.Games.Transfer, f.Uploads.Transfer, lab.Transfer}
	if err := errors.Join(s.addTwins(ctx, &f), s.addWorld(ctx, &f), s.addMotion(ctx, &f)); err != nil {
		return err
	}
	s.addPersonalData(&f, cfg.Quotas)
	s.api, err = api.New(f, api.Config{
		Origins: cfg.Origins, BehindProxy: cfg.BehindProxy, NoRateLimits: cfg.NoRateLimits,
		Connections: cfg.Connections, App: web.Handler(), Log: cfg.Log,
	})
	return err
}

// Relist has every leaderboard follow a user's ban, or its lifting. It is an account.Service's OnBan.
func Relist(ctx context.Context, tx *store.Tx, userID string) error {
	return errors.Join(career.Relist(ctx, tx, userID), world.Relist(ctx, tx, userID), motion.Relist(ctx, tx, userID))
}

// Serve answers on listener until ctx is done and Config.Drain has passed. Then it stops the deadlines
// before it sends anyone away, lets the requests that have begun finish, and closes the database.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	httpServer := NewHTTP(s.handler(ctx), s.cfg.Log)
	told := ctx.Done()
	ctx, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	var chores sync.WaitGroup
	chores.Go(func() { s.api.Matches.Run(ctx, cmp.Or(s.cfg.Idle, DefaultIdle)) })
	chores.Go(func() { s.everyMinute(ctx, s.sweepMemory) })
	chores.Go(func() { s.node.Lead(ctx, "sweep", func(ctx context.Context) { s.everyMinute(ctx, s.sweepDatabase) }) })
	chores.Go(func() { s.api.WatchBans(ctx) })
	for _, chore := range s.chores {
		chores.Go(func() { chore(ctx) })
	}
	served := make(chan error, 1)
	go func() {
		served <- httpServer.Serve(direct.Listener{Listener: listener})
		stop()
	}()

	select {
	case <-told:
	case <-ctx.Done(): // the listener has failed
	}
	s.readiness.Stop()
	s.cfg.Log.Info("stopping", "drain", s.cfg.Drain)
	time.AfterFunc(s.cfg.Drain, stop)
	chores.Wait()
	s.api.Lab.Close()
	s.node.Shake() // so that no deadline falls while the players who are sent away come back
	s.api.Close()
	patience, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopTimeout)
	defer cancel()
	if httpServer.Shutdown(patience) != nil {
		s.cfg.Log.Warn("cutting off requests that did not finish", "waited", stopTimeout)
		_ = httpServer.Close() // its only error is from the listener, which is closed
	}
	s.api.Accounts.Close()
	err := <-served
	if errors.Is(err, http.ErrServerClosed) {
		err = nil
	}
	return errors.Join(err, s.api.Matches.Flush(context.WithoutCancel(ctx)), s.leave())
}

// everyMinute clears away what has expired, until ctx is done.
func (s *Server) everyMinute(ctx context.Context, sweep func(context.Context) error) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(sweepEvery):
		}
		if err := sweep(ctx); err != nil && ctx.Err() == nil {
			s.cfg.Log.Error("cannot sweep", "err", err)
		}
	}
}

func (s *Server) sweepMemory(ctx context.Context) error {
	return errors.Join(s.api.Lab.Sweep(ctx, time.Now().Add(-lab.Retention)), s.api.CloseExpired(ctx))
}

func (s *Server) sweepDatabase(ctx context.Context) error {
	err := errors.Join(s.api.Accounts.Sweep(ctx), s.api.Rooms.Sweep(ctx, time.Now().Add(-room.Lifetime)))
	for _, sweep := range s.sweeps {
		err = errors.Join(err, sweep(ctx))
	}
	return err
}
