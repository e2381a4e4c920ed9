package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/baize-games/baize/internal/heap"
	"github.com/baize-games/baize/internal/logs"
	"github.com/baize-games/baize/internal/server"
)

func serveCommand() *cobra.Command {
	var (
		worldFile, logFormat, logLevel string
		edge                           edge
		cfg                            server.Config
	)
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Host games",
		Long: "Host games until interrupted.\n\n" +
			"Each flag is also an environment variable: --mail-from is BAIZE_MAIL_FROM. The flag wins.",
		Args:    cobra.NoArgs,
		PreRunE: readEnvironment,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if cfg.Log, err = logs.New(cmd.ErrOrStderr(), logFormat, logLevel); err != nil {
				return err
			}
			if worldFile != "" {
				if cfg.World.Content, err = readWorld(worldFile); err != nil {
					return err
				}
			}
			return serve(cmd, &edge, cfg)
		},
	}
	flags := cmd.Flags()
	edge.addFlags(flags)
	addQuotaFlags(flags, &cfg.Quotas)
	addDataFlag(flags, &cfg.Data)
	flags.StringVar(&cfg.Database, "database", "", "keep everything in PostgreSQL, at this `URL`, such as postgres://USER:PASSWORD@HOST/NAME, and not in --data")
	flags.StringVar(&cfg.NATS, "nats", "", "be one of several nodes that share --database, through NATS at these `URLs`, such as nats://HOST:4222")
	flags.StringSliceVar(&cfg.Origins, "origins", nil, "other `sites` whose pages may use the API, such as http://localhost:5173")
	flags.StringVar(&cfg.MailServer, "smtp", "", "mail server `URL`, such as smtp://USER:PASSWORD@HOST; without one, signing up needs no code")
	flags.StringVar(&cfg.MailFrom, "mail-from", "", "the sender's `address`, needed with --smtp")
	flags.BoolVar(&cfg.BehindProxy, "behind-proxy", false, "take each client's address from the X-Forwarded-For header that a proxy sets")
	flags.BoolVar(&cfg.NoRateLimits, "no-rate-limits", false, "lift all rate limits, as for a load test")
	flags.IntVar(&cfg.Connections.Conns, "max-connections", 10_000, "live connections in all")
	flags.IntVar(&cfg.Connections.ConnsPerUser, "max-user-connections", 5, "live connections for each user")
	flags.DurationVar(&cfg.Idle, "idle", server.DefaultIdle, "how long a match that nobody uses stays in memory")
	flags.DurationVar(&cfg.BotPause, "bot-pause", server.DefaultBotPause, "the least that a bot takes over a move, so that people can follow")
	flags.DurationVar(&cfg.PlaytestTime, "playtest-time", server.DefaultPlaytestTime, "the longest that a playtest runs on the server")
	flags.StringVar(&worldFile, "world", "", "`file` that changes the world's content; see baize world")
	flags.DurationVar(&cfg.Grace, "grace", server.DefaultGrace, "how long after a start, a failover or an outage no deadline falls, so that players can reconnect")
	flags.DurationVar(&cfg.Drain, "drain", 0, "how long to serve on once told to stop, with /readyz failing, so that a load balancer can notice")
	flags.StringVar(&logFormat, "log-format", "text", "text or json")
	flags.StringVar(&logLevel, "log-level", "info", "debug, info, warn or error; debug logs every request")
	return cmd
}

func addDataFlag(flags *pflag.FlagSet, dir *string) {
	flags.StringVar(dir, "data", "data", "`folder` that holds the server's data")
}

// readEnvironment sets each flag that was not given from its BAIZE_ variable.
func readEnvironment(cmd *cobra.Command, _ []string) (err error) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { err = errors.Join(err, readVariable(flag)) })
	return err
}

func readVariable(flag *pflag.Flag) error {
	name := "BAIZE_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
	if value := os.Getenv(name); value != "" && !flag.Changed && flag.Value.Set(value) != nil {
		return fmt.Errorf("%s must be a valid %s, not %q", name, flag.Value.Type(), value)
	}
	return nil
}

func serve(cmd *cobra.Command, edge *edge, cfg server.Config) error {
	switch {
	case cfg.Connections.Conns < 1 || cfg.Connections.ConnsPerUser < 1:
		return errors.New("--max-connections and --max-user-connections must be at least 1")
	case cfg.Idle < time.Second || cfg.PlaytestTime < time.Second:
		return errors.New("--idle and --playtest-time must be at least 1s")
	case cfg.BotPause < 0 || cfg.BotPause > time.Minute:
		return errors.New("--bot-pause must be from 0 to 1m")
	case cfg.Drain < 0 || cfg.Grace < 0 || max(cfg.Drain, cfg.Grace) > time.Hour:
		return errors.New("--drain and --grace must be from 0 to 1h")
	case (cfg.MailServer == "") != (cfg.MailFrom == ""):
		return errors.New("--smtp and --mail-from go together")
	}
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // so that a second signal ends the process at once

	// Listening comes first, so that a server started twice leaves the data alone.
	defer edge.close()
	if err := edge.open(cfg.Log); err != nil {
		return err
	}
	cfg.Metrics = edge.metrics != nil
	s, err := server.Open(ctx, cfg)
	if err != nil {
		return err
	}
	edge.certificates.Cache = s.Certificates()
	data := cfg.Data
	if cfg.Database != "" {
		data = "PostgreSQL" // its URL may hold a password
	}
	interfaces, _ := net.InterfaceAddrs() // without them, the greeting is only shorter
	fmt.Fprint(cmd.OutOrStdout(), edge.greeting(edge.at(), interfaces, data), edge.serveBeside(s, cfg.Log))
	cfg.Log.Info("serving", "version", version(), "addr", edge.public.Addr().String(), "data", data)
	go heap.Tend(ctx)
	if err := s.Serve(ctx, edge.public); err != nil {
		return err
	}
	cfg.Log.Info("stopped")
	return nil
}
