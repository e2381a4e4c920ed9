package direct

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"testing"

	"golang.org/x/net/nettest"
)

// pair returns the ends of a connection, of which the near one is direct.
func pair() (near, far net.Conn, stop func(), err error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, nil, nil, err
	}
	defer listener.Close()
	if far, err = net.Dial("tcp", listener.Addr().String()); err == nil {
		near, err = Listener{listener}.Accept()
	}
	return near, far, func() { _ = errors.Join(near.Close(), far.Close()) }, err
}

func TestAConnectionKeepsTheContract(t *testing.T) { nettest.TestConn(t, pair) }

func TestAWriteWaitsForRoomAndEndsWithItsConnection(t *testing.T) {
	connect := func() (near, far net.Conn) {
		near, far, stop, err := pair()
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(stop)
		return near, far
	}
	large := make([]byte, 32<<20) // more than the system will hold
	_, _ = rand.NewChaCha8([32]byte{}).Read(large)
	near, far := connect()
	failed := make(chan error)
	go func() {
		for range 2 {
			_, err := near.Write(large)
			failed <- err
		}
	}()
	got := make([]byte, len(large))
	if _, err := io.ReadFull(far, got); err != nil || !bytes.Equal(got, large) || <-failed != nil {
		t.Fatal("what was written has not arrived whole:", err)
	}
	_, _ = far.Read(got[:1]) // so the second write is under way
	if err := near.Close(); err != nil || <-failed == nil {
		t.Error("closing has not ended a write:", err)
	}

	connect() // which is likely to get the same descriptor
	if _, err := near.Write([]byte("secret")); err == nil {
		t.Error("a closed connection has taken a write")
	}
}
