package hub

import (
	"bytes"
	"io"
	"math/rand/v2"
	"net"
	"testing"
)

func TestADirectWriteWaitsForRoomAndEndsWithItsConnection(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	connect := func() (near, far net.Conn) {
		near, err := net.Dial("tcp", listener.Addr().String())
		if err == nil {
			far, err = listener.Accept()
		}
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = far.Close() })
		return direct(near), far
	}
	large := make([]byte, 32<<20) // more than the system will hold
	_, _ = rand.NewChaCha8([32]byte{}).Read(large)
	near, far := connect()
	failed := make(chan error)
	go func() {
		_, err := near.Write(large)
		failed <- err
		_, err = near.Write(large)
		failed <- err
	}()
	got := make([]byte, len(large))
	if _, err := io.ReadFull(far, got); err != nil || !bytes.Equal(got, large) || await(t, failed) != nil {
		t.Fatal("what was written has not arrived whole:", err)
	}
	_, _ = far.Read(got[:1]) // so the second write is under way
	if err := near.Close(); err != nil || await(t, failed) == nil {
		t.Error("closing has not ended a write:", err)
	}

	other, _ := connect() // which is likely to get the same descriptor
	defer other.Close()
	if _, err := near.Write([]byte("secret")); err == nil {
		t.Error("a closed connection has taken a write")
	}
}
