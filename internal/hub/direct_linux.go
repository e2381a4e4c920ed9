package hub

import (
	"net"
	"sync"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A directConn first offers what it writes straight to the system, which nearly always takes it
// all. That call never blocks, so Go's scheduler is not told of it. Told, it often starts another
// thread meanwhile, and with the layers between that adds a thirtieth to the cost of a move.
type directConn struct {
	net.Conn

	mu sync.Mutex // held for a write, and to close
	fd int        // -1 once the number may be another file's
}

// direct takes over a connection, which must then be closed only through the result.
func direct(conn net.Conn) net.Conn {
	tcp, ok := conn.(syscall.Conn) // as one with TLS is not
	if !ok {
		return conn
	}
	c := &directConn{Conn: conn, fd: -1}
	if raw, err := tcp.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { c.fd = int(fd) }) // if it is closed, writes say so
	}
	return c
}

func (c *directConn) Write(p []byte) (int, error) { return c.send(p, 0) }

// writeLast is Write for what Close is about to follow, so that one packet can carry both.
func writeLast(conn net.Conn, p []byte) (int, error) {
	if c, ok := conn.(*directConn); ok {
		return c.send(p, unix.MSG_MORE)
	}
	return conn.Write(p)
}

func (c *directConn) send(p []byte, flags uintptr) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	sent, _, errno := unix.RawSyscall6(unix.SYS_SENDTO, uintptr(c.fd), uintptr(unsafe.Pointer(unsafe.SliceData(p))), uintptr(len(p)), flags|unix.MSG_NOSIGNAL, 0, 0)
	if errno != 0 {
		sent = 0
	} else if int(sent) == len(p) {
		return len(p), nil
	}
	rest, err := c.Conn.Write(p[sent:]) // which waits for room, or finds the error again
	return int(sent) + rest, err
}

func (c *directConn) Close() error {
	_ = c.SetWriteDeadline(time.Now()) // to end a write that is waiting
	c.mu.Lock()
	defer c.mu.Unlock()
	c.fd = -1
	return c.Conn.Close()
}
