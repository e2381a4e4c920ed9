// Command cluster runs PostgreSQL, NATS and three nodes on this machine, until it is interrupted.
// Arguments after "--" go to each node's "baize serve".
//
// Its tests play on such a cluster while they kill, freeze and restart its parts.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/baize-games/baize/deploy/local"
	"github.com/baize-games/baize/internal/store/localpg"
)

func main() {
	cfg := local.Config{Nodes: 3}
	flag.StringVar(&cfg.Baize, "baize", "bin/baize", "the `program` to run")
	flag.StringVar(&cfg.Dir, "dir", ".cluster", "`folder` that keeps the data and the logs")
	flag.IntVar(&cfg.Port, "port", 3001, "the first node's `port`; the others take the next two")
	flag.Parse()
	cfg.Args = flag.Args()
	log.SetFlags(0)
	if err := run(cfg); errors.Is(err, localpg.ErrNotInstalled) {
		log.Fatal("cluster: ", err, "\nInstall it with one of these, and put its programs on PATH unless they are Debian's:\n",
			"  apt install postgresql\n  brew install postgresql\n  conda install -c conda-forge postgresql")
	} else if err != nil {
		log.Fatal("cluster: ", err)
	}
}

func run(cfg local.Config) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	c, err := local.Start(ctx, cfg)
	if err != nil {
		return err
	}
	urlFile := filepath.Join(cfg.Dir, "database-url") // which has a password
	if err := os.WriteFile(urlFile, []byte(c.Database()), 0o600); err != nil {
		return errors.Join(err, c.Close())
	}
	fmt.Printf("PostgreSQL is at 127.0.0.1:%d, with its data in %s\n", c.Postgres.Port, c.Postgres.Dir)
	fmt.Printf("NATS shows its figures at %s (process %d)\n", c.NATS.URL(), c.NATS.PID())
	for i, node := range c.Nodes {
		fmt.Printf("Node %d is at %s (process %d), with its log in %s\n", i+1, node.URL(), node.PID(), node.Log)
		go func() {
			if <-node.Ended(); ctx.Err() == nil {
				fmt.Printf("Node %d has ended.\n", i+1)
			}
		}()
	}
	fmt.Printf("Other commands need BAIZE_DATABASE=$(cat %s)\nCtrl-C stops it all.\n", urlFile)
	<-ctx.Done()
	return c.Close()
}
