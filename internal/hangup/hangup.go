// Package hangup lets a request do without being told that its client has hung up.
//
// To tell, net/http reads the connection from another goroutine for as long as a handler
// runs, and then interrupts that read. It has no option not to, and this is a fifteenth of the
// cost of a move. So the connection answers that read, the only one of a single byte, at once.
// If net/http came to watch in another way, requests would merely be told again.
package hangup

import (
	"context"
	"net"
	"sync/atomic"
)

// A Listener accepts connections for a server whose ConnContext is [ConnContext]. It leaves
// those that are not plain TCP as they are.
type Listener struct{ net.Listener }

// Accept implements [net.Listener].
func (l Listener) Accept() (net.Conn, error) {
	accepted, err := l.Listener.Accept()
	if tcp, ok := accepted.(*net.TCPConn); ok {
		return &conn{TCPConn: tcp}, nil
	}
	return accepted, err
}

type conn struct {
	*net.TCPConn
	ignoring atomic.Bool
}

func (c *conn) Read(p []byte) (int, error) {
	if len(p) == 1 && c.ignoring.Load() {
		return 0, nil
	}
	return c.TCPConn.Read(p)
}

type connKey struct{}

// ConnContext is for [net/http.Server].
func ConnContext(ctx context.Context, c net.Conn) context.Context {
	return context.WithValue(ctx, connKey{}, c)
}

// Ignore runs the part of a handler that reads the request's body and acts on it, and whose
// context need not be cancelled if the client leaves.
func Ignore(ctx context.Context, handle func()) {
	if c, ok := ctx.Value(connKey{}).(*conn); ok {
		c.ignoring.Store(true)
		defer c.ignoring.Store(false)
	}
	handle()
}
