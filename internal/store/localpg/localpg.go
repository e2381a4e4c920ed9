// Package localpg runs the PostgreSQL that is installed on this machine, in a folder of its
// own, for tests and for trying out a cluster.
package localpg

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// ErrNotInstalled is returned by Start when there is no PostgreSQL to run.
var ErrNotInstalled = errors.New("PostgreSQL's initdb is neither on PATH nor in /usr/lib/postgresql; install it, as with 'apt-get install postgresql'")

// superuser is the role that every URL signs in as.
const superuser = "baize"

// Config says where and how a server runs.
type Config struct {
	// Dir keeps the data and the log, from one run to the next. PostgreSQL will not run as root, so root's
	// runs as nobody, who must be able to reach Dir. If it is empty, a temporary folder is used and removed.
	Dir string
	// Port is on 127.0.0.1. If it is 0, the server has only a Unix socket in Dir.
	Port int
	// Settings are such as "fsync=off".
	Settings []string
}

// A Server is a PostgreSQL that lasts until Close, or until this process ends, however it ends.
type Server struct {
	Config
	bin, password string
	watcher       *exec.Cmd
	lifeline      io.Closer
}

// Start creates a server's data if need be, and returns when it accepts connections.
func Start(ctx context.Context, cfg Config) (_ *Server, err error) {
	s := &Server{Config: cfg}
	if s.bin, err = findPrograms(); err != nil {
		return nil, err
	}
	if cfg.Dir == "" {
		s.Dir, err = os.MkdirTemp("", "baize-postgres-")
	} else if s.Dir, err = filepath.Abs(cfg.Dir); err == nil {
		err = os.MkdirAll(s.Dir, 0o700)
	}
	if err == nil {
		err = handOver(s.Dir)
	}
	if err != nil {
		return nil, err
	}
	if s.run(ctx, "pg_ctl", "status") == nil {
		return nil, fmt.Errorf("a PostgreSQL is already running in %s", s.Dir)
	}
	if err := s.watch(cfg.Dir == ""); err != nil {
		return nil, err
	}
	if err = s.create(ctx); err == nil {
		err = s.Resume(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// findPrograms returns the folder of initdb: the one on PATH, or else Debian's latest.
func findPrograms() (string, error) {
	path, err := exec.LookPath("initdb")
	if err != nil {
		found, _ := filepath.Glob("/usr/lib/postgresql/[1-9][0-9]/bin/initdb") // the pattern is valid
		if len(found) == 0 {
			return "", ErrNotInstalled
		}
		path = slices.Max(found)
	}
	path, err = filepath.EvalSymlinks(path)
	return filepath.Dir(path), err
}

// watch leaves a shell waiting on a pipe from this process, to clear up when that closes.
func (s *Server) watch(temporary bool) (err error) {
	script := `read -r _; "$0" stop --mode=fast || "$0" stop --mode=immediate; true`
	if temporary {
		script = `read -r _; "$0" stop --mode=immediate; rm -rf "$1"`
	}
	s.watcher = s.command(context.Background(), "/bin/sh", "-c", script, filepath.Join(s.bin, "pg_ctl"), s.Dir)
	if s.lifeline, err = s.watcher.StdinPipe(); err != nil {
		return err
	}
	return s.watcher.Start()
}

func (s *Server) create(ctx context.Context) error {
	file := s.path("password")
	password, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		password = []byte(rand.Text())
		err = errors.Join(os.WriteFile(file, password, 0o600), handOver(file))
	}
	if err != nil {
		return err
	}
	s.password = string(password)
	if _, err := os.Stat(s.path("data")); err == nil {
		return nil
	}
	// The socket needs no password, as it is in a folder that nobody else can enter.
	return s.run(ctx, "initdb", "--no-sync", "--encoding=UTF8", "--locale=C", "--username="+superuser,
		"--pwfile="+file, "--auth-local=trust", "--auth-host=scram-sha-256")
}

// Resume starts a server that was stopped, and returns when it accepts connections.
func (s *Server) Resume(ctx context.Context) error {
	listen := []string{"listen_addresses=", "port=5432", "unix_socket_directories=" + s.Dir}
	if s.Port != 0 {
		listen = []string{"listen_addresses=127.0.0.1", "port=" + strconv.Itoa(s.Port), "unix_socket_directories="}
	}
	var options strings.Builder // which pg_ctl gives to a shell
	for _, setting := range append(listen, s.Settings...) {
		fmt.Fprintf(&options, " -c '%s'", strings.ReplaceAll(setting, "'", `'\''`))
	}
	err := s.run(ctx, "pg_ctl", "start", "--log="+s.path("log"), "--options="+options.String())
	if err != nil {
		log, _ := os.ReadFile(s.path("log")) // there may be none
		err = fmt.Errorf("%w%s", err, log[max(0, len(log)-1000):])
	}
	return err
}

// Stop shuts the server down cleanly, cutting off its clients.
func (s *Server) Stop(ctx context.Context) error { return s.run(ctx, "pg_ctl", "stop", "--mode=fast") }

// Crash ends the server with no checkpoint, so that it must recover from its log when it resumes.
func (s *Server) Crash(ctx context.Context) error {
	return s.run(ctx, "pg_ctl", "stop", "--mode=immediate")
}

// Close stops the server for good.
func (s *Server) Close() error { return errors.Join(s.lifeline.Close(), s.watcher.Wait()) }

// PID returns the id of the server's first process, which is the parent of the rest.
func (s *Server) PID() (int, error) {
	text, err := os.ReadFile(s.path("data/postmaster.pid"))
	if err != nil {
		return 0, err
	}
	first, _, _ := strings.Cut(string(text), "\n")
	return strconv.Atoi(first)
}

// URL returns the address of a database. A new server has an empty one, named "postgres".
func (s *Server) URL(database string) string {
	u := url.URL{Scheme: "postgres", User: url.UserPassword(superuser, s.password), Path: "/" + database}
	query := url.Values{"sslmode": {"disable"}}
	if s.Port == 0 {
		query["host"], query["port"] = []string{s.Dir}, []string{"5432"}
	} else {
		u.Host = "127.0.0.1:" + strconv.Itoa(s.Port)
	}
	u.RawQuery = query.Encode()
	return u.String()
}

func (s *Server) path(name string) string { return filepath.Join(s.Dir, name) }

func (s *Server) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.SysProcAttr, cmd.Env = "/", apart(), append(os.Environ(), "PGDATA="+s.path("data"))
	return cmd
}

func (s *Server) run(ctx context.Context, program string, args ...string) error {
	if said, err := s.command(ctx, filepath.Join(s.bin, program), args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w: %s", program, err, said)
	}
	return nil
}
