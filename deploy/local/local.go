// Package local runs a whole cluster on this machine's loopback: PostgreSQL, NATS and some nodes,
// each a process of its own. It needs Go, to build NATS from the module that go.mod names.
package local

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"

	"golang.org/x/sync/errgroup"

	"github.com/baize-games/baize/internal/store/localpg"
)

// Config says what to run, and where.
type Config struct {
	Dir   string   // keeps the data and the logs from one run to the next
	Baize string   // the program
	Args  []string // for each node's "baize serve"
	Nodes int
	Port  int // of the first node, which the others' follow; with 0, any free ones
}

// A Cluster runs until it is closed.
type Cluster struct {
	Postgres *localpg.Server
	NATS     *Process // whose URL is that of its monitoring pages
	Nodes    []*Process
}

// Start returns when every node is ready.
func Start(ctx context.Context, cfg Config) (*Cluster, error) {
	c := &Cluster{}
	if err := c.start(ctx, cfg); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

func (c *Cluster) start(ctx context.Context, cfg Config) (err error) {
	// Root's PostgreSQL runs as another user, who must be able to pass through.
	if err := errors.Join(os.MkdirAll(cfg.Dir, 0o711), os.Chmod(cfg.Dir, 0o711)); err != nil {
		return err
	}
	ports, err := freePorts(3 + cfg.Nodes)
	if err != nil {
		return err
	}
	if c.Postgres, err = localpg.Start(ctx, localpg.Config{Dir: filepath.Join(cfg.Dir, "postgres"), Port: ports[0]}); err != nil {
		return err
	}
	nats, err := c.startNATS(ctx, cfg.Dir, loopback(ports[1]), loopback(ports[2]))
	if err != nil {
		return err
	}
	for i, port := range ports[3:] {
		if cfg.Port != 0 {
			port = cfg.Port + i
		}
		c.Nodes = append(c.Nodes, &Process{
			Log: filepath.Join(cfg.Dir, fmt.Sprintf("node-%d.log", i+1)), addr: loopback(port), ready: "/readyz",
			args: append([]string{cfg.Baize, "serve", "--addr", loopback(port)}, cfg.Args...),
			env:  []string{"BAIZE_DATABASE=" + c.Database(), "BAIZE_NATS=" + nats},
		})
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, node := range c.Nodes {
		group.Go(func() error { return node.Start(ctx) })
	}
	return group.Wait()
}

// startNATS returns the URL for nodes. It has a password, as whoever can publish can act for any player.
func (c *Cluster) startNATS(ctx context.Context, dir, addr, monitorAddr string) (url string, err error) {
	path, password := filepath.Join(dir, "nats"), rand.Text()
	if said, err := exec.CommandContext(ctx, "go", "build", "-o", path+"-server", "github.com/nats-io/nats-server/v2").CombinedOutput(); err != nil {
		return "", fmt.Errorf("build NATS: %w\n%s", err, said)
	}
	settings := fmt.Appendf(nil, "listen: %q\nhttp: %q\nauthorization { user: baize, password: %q }\n", addr, monitorAddr, password)
	if err := os.WriteFile(path+".conf", settings, 0o600); err != nil {
		return "", err
	}
	c.NATS = &Process{Log: path + ".log", addr: monitorAddr, ready: "/healthz", args: []string{path + "-server", "--config", path + ".conf"}}
	return "nats://baize:" + password + "@" + addr, c.NATS.Start(ctx)
}

// Database returns the URL of the nodes' database.
func (c *Cluster) Database() string { return c.Postgres.URL("postgres") }

// Close stops the nodes, and then what they need in order to stop in good order.
func (c *Cluster) Close() error {
	var nodes errgroup.Group
	for _, node := range c.Nodes {
		nodes.Go(func() error { return node.Stop(syscall.SIGTERM) })
	}
	err := nodes.Wait()
	if c.NATS != nil {
		err = errors.Join(err, c.NATS.Stop(os.Interrupt))
	}
	if c.Postgres != nil {
		err = errors.Join(err, c.Postgres.Close())
	}
	return err
}

func loopback(port int) string { return net.JoinHostPort("127.0.0.1", strconv.Itoa(port)) }

// vacant returns an error if something listens at an address.
func vacant(addr string) error {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return err
	}
	return listener.Close()
}

// freePorts looks below the ports that systems hand out by themselves, one of which an outgoing
// connection could take while its server restarts. Each process begins at a place of its own.
func freePorts(n int) (ports []int, err error) {
	for port := 20_000 + os.Getpid()%500*20; len(ports) < n; port++ {
		if err := vacant(loopback(port)); err == nil {
			ports = append(ports, port)
		} else if port >= 32_000 {
			return nil, err
		}
	}
	return ports, nil
}
