package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/baize-games/baize/internal/server"
)

func serveCommand() *cobra.Command {
	var (
		addr, worldFile string
		cfg             server.Config
	)
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Host games",
		Long: "Host games until interrupted.\n\n" +
			"Each flag is also an environment variable: --mail-from is BAIZE_MAIL_FROM. The flag wins.",
		Args:    cobra.NoArgs,
		PreRunE: readEnvironment,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if worldFile != "" {
				if cfg.World.Content, err = readWorld(worldFile); err != nil {
					return err
				}
			}
			return serve(cmd, addr, cfg)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&addr, "addr", "127.0.0.1:3000", "`address` to listen on; 0.0.0.0:3000 lets other machines in")
	addDataFlag(flags, &cfg.Data)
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
	return cmd
}

func addDataFlag(flags *pflag.FlagSet, dir *string) {
	flags.StringVar(dir, "data", "data", "`folder` that holds the server's data")
}

// readEnvironment sets each flag that was not given from its BAIZE_ variable.
func readEnvironment(cmd *cobra.Command, _ []string) (err error) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		name := "BAIZE_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		if value := os.Getenv(name); value != "" && !flag.Changed {
			if bad := flag.Value.Set(value); bad != nil {
				err = errors.Join(err, fmt.Errorf("%s must be a valid %s, not %q", name, flag.Value.Type(), value))
			}
		}
	})
	return err
}

func serve(cmd *cobra.Command, addr string, cfg server.Config) error {
	switch {
	case cfg.Connections.Conns < 1 || cfg.Connections.ConnsPerUser < 1:
		return errors.New("--max-connections and --max-user-connections must be at least 1")
	case cfg.Idle < time.Second || cfg.PlaytestTime < time.Second:
		return errors.New("--idle and --playtest-time must be at least 1s")
	case cfg.BotPause < 0 || cfg.BotPause > time.Minute:
		return errors.New("--bot-pause must be from 0 to 1m")
	case (cfg.MailServer == "") != (cfg.MailFrom == ""):
		return errors.New("--smtp and --mail-from go together")
	}
	cfg.Log = slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil))
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // so that a second signal ends the process at once

	// Listening comes first, so that a server started twice leaves the data alone.
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --addr", err)
	}
	defer listener.Close()
	s, err := server.Open(ctx, cfg)
	if err != nil {
		return err
	}
	interfaces, _ := net.InterfaceAddrs() // without them, the greeting is only shorter
	fmt.Fprint(cmd.OutOrStdout(), greeting(*listener.Addr().(*net.TCPAddr), interfaces, cfg.Data))
	return s.Serve(ctx, listener)
}

// greeting says where to point a browser. No browser can open "all interfaces",
// so for that it gives the addresses that friends can.
func greeting(at net.TCPAddr, interfaces []net.Addr, data string) string {
	var others string
	if at.IP.IsUnspecified() {
		for _, addr := range interfaces {
			if network, ok := addr.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
				others += fmt.Sprintf("Other machines can try http://%s:%d\n", network.IP, at.Port)
			}
		}
		at.IP = net.IPv4(127, 0, 0, 1)
	}
	return fmt.Sprintf("Baize is at http://%s with its data in %s\n%s", &at, data, others)
}
