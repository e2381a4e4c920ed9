// Package direct spares a server's TCP connections some work that the standard library does
// for each write and each request. Together that is a tenth of the cost of a move over HTTP.
package direct

import (
	"cmp"
	"net"
	"sync"
	"sync/atomic"
	"time"
)

// A Listener accepts connections for a server whose ConnContext is [ConnContext]. It leaves
// those that are not plain TCP as they are.
type Listener struct{ net.Listener }

// Accept implements [net.Listener].
func (l Listener) Accept() (net.Conn, error) {
	accepted, err := l.Listener.Accept()
	tcp, ok := accepted.(*net.TCPConn)
	if !ok {
		return accepted, err
	}
	c := &conn{TCPConn: tcp, fd: closed}
	if raw, err := tcp.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { c.fd = int(fd) }) // if it is closed, writes say so
	}
	return c, nil
}

// closed stands for a descriptor once its number may be another file's.
const closed = -1

// A conn first offers what it writes straight to the system, which nearly always takes it all.
// That call never blocks, so Go's scheduler is not told of it. Told, it often starts another
// thread meanwhile.
type conn struct {
	*net.TCPConn
	unwatched atomic.Bool // see IgnoreHangUp

	mu      sync.Mutex // held for a write, and to close
	fd      int
	writeBy atomic.Pointer[time.Time] // nil with no deadline
}

func (c *conn) Write(p []byte) (int, error) { return c.write(p, false) }

// WriteLast is a write that Close is about to follow, so that one packet can carry both.
func WriteLast(to net.Conn, p []byte) (int, error) {
	if c, ok := to.(*conn); ok {
		return c.write(p, true)
	}
	return to.Write(p)
}

func (c *conn) write(p []byte, last bool) (sent int, _ error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if by := c.writeBy.Load(); by == nil || time.Now().Before(*by) {
		if sent = offer(c.fd, p, last); sent == len(p) {
			return sent, nil
		}
	}
	rest, err := c.TCPConn.Write(p[sent:]) // which waits for room, or finds the error again
	return sent + rest, err
}

func (c *conn) SetDeadline(t time.Time) error {
	return cmp.Or(c.SetReadDeadline(t), c.SetWriteDeadline(t))
}

func (c *conn) SetWriteDeadline(t time.Time) error {
	if t.IsZero() {
		c.writeBy.Store(nil)
	} else {
		c.writeBy.Store(new(t))
	}
	return c.TCPConn.SetWriteDeadline(t)
}

func (c *conn) Close() error {
	_ = c.TCPConn.SetWriteDeadline(time.Now()) // to end a write that is waiting
	c.mu.Lock()
	defer c.mu.Unlock()
	c.fd = closed
	return c.TCPConn.Close()
}
