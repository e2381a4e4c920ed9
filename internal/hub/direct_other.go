//go:build !linux

package hub

import "net"

func direct(conn net.Conn) net.Conn { return conn }

func writeLast(conn net.Conn, p []byte) (int, error) { return conn.Write(p) }
