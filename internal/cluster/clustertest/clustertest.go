// Package clustertest gives tests a real NATS server, and wires that they can cut.
package clustertest

import (
	"io"
	"net"
	"net/url"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// Lease is short enough for a test to wait out, and long enough for a busy machine to renew.
const Lease = time.Second

// NATS returns the URL of a server that lasts as long as the test.
func NATS(t testing.TB) string {
	t.Helper()
	s, err := server.NewServer(&server.Options{Host: "127.0.0.1", Port: server.RANDOM_PORT, NoLog: true, NoSigs: true})
	if err != nil {
		t.Fatal(err)
	}
	s.Start()
	t.Cleanup(s.Shutdown)
	if !s.ReadyForConnections(time.Minute) {
		t.Fatal("NATS did not start")
	}
	return s.ClientURL()
}

// A Wire carries one node's connections to a server.
type Wire struct {
	URL string // the server's, by way of the wire

	mu    sync.Mutex
	cut   bool
	conns []net.Conn
}

// NewWire returns a wire to the host or the PostgreSQL socket in a URL, which lasts as long as the test.
func NewWire(t testing.TB, to string) *Wire {
	t.Helper()
	u, err := url.Parse(to)
	if err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	network, address, query := "tcp", u.Host, u.Query()
	if folder := query.Get("host"); folder != "" {
		network, address = "unix", folder+"/.s.PGSQL."+query.Get("port")
		query.Del("host")
		query.Del("port")
	}
	u.Host, u.RawQuery = listener.Addr().String(), query.Encode()
	w := &Wire{URL: u.String()}
	t.Cleanup(func() { _ = listener.Close(); w.Cut() })
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			go w.carry(near, network, address)
		}
	}()
	return w
}

func (w *Wire) carry(near net.Conn, network, address string) {
	defer near.Close()
	far, err := net.Dial(network, address)
	if err != nil {
		return
	}
	defer far.Close()
	w.mu.Lock()
	cut := w.cut
	w.conns = append(w.conns, near, far)
	w.mu.Unlock()
	if !cut {
		go func() { _, _ = io.Copy(far, near); _ = far.Close() }()
		_, _ = io.Copy(near, far)
	}
}

// Cut ends the connections, and every new one until Mend.
func (w *Wire) Cut() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, c := range w.conns {
		_ = c.Close()
	}
	w.cut, w.conns = true, nil
}

// Mend lets connections through again.
func (w *Wire) Mend() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.cut = false
}
