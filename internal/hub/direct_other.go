//go:build !linux

package hub

import "net"

func direct(conn net.Conn) net.Conn { return conn }
