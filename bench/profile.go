package main

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
)

// A profiler records where a server spends its time.
type profiler struct{ folder, host string }

// newProfiler finds a free address for a server to offer its profiles at.
func newProfiler(folder string) (*profiler, error) {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	return &profiler{folder, free.Addr().String()}, errors.Join(free.Close(), os.MkdirAll(folder, 0o755))
}

func (p *profiler) flags() []string { return []string{"--metrics-addr", p.host, "--pprof"} }

// record writes a new file, which covers the time for which a row is measured.
func (p *profiler) record() error {
	response, err := http.Get(fmt.Sprintf("http://%s/debug/pprof/profile?seconds=%.0f", p.host, measured.Seconds()))
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("asking for a profile: %s", response.Status)
	}
	file, err := os.CreateTemp(p.folder, "server-*.pprof")
	if err != nil {
		return err
	}
	_, err = io.Copy(file, response.Body)
	return errors.Join(err, file.Close())
}
