package direct

import (
	"context"
	"net"
)

type connKey struct{}

// ConnContext is for [net/http.Server].
func ConnContext(ctx context.Context, c net.Conn) context.Context {
	return context.WithValue(ctx, connKey{}, c)
}

// IgnoreHangUp runs the part of a handler that reads the request's body and acts on it, and
// whose context need not be cancelled if the client leaves.
//
// To know of that, net/http reads the connection from another goroutine for as long as a handler
// runs, and then interrupts the read. It has no option not to, so the connection answers that read,
// the only one of a single byte, at once. If net/http came to watch in another way, the context
// would merely be cancelled again.
func IgnoreHangUp(ctx context.Context, handle func()) {
	if c, ok := ctx.Value(connKey{}).(*conn); ok {
		c.unwatched.Store(true)
		defer c.unwatched.Store(false)
	}
	handle()
}

func (c *conn) Read(p []byte) (int, error) {
	if len(p) == 1 && c.unwatched.Load() {
		return 0, nil
	}
	return c.TCPConn.Read(p)
}
