package hub

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"
)

// A socket is a WebSocket together with the connection beneath it. A deadline
// there bounds every read, write and closing handshake, at no cost per message.
type socket struct {
	*websocket.Conn
	raw net.Conn
}

// accept upgrades a request whose origin has been checked. If it returns nil,
// it has answered the request.
func (h *Hub) accept(w http.ResponseWriter, r *http.Request) *socket {
	hijacked := &hijacker{ResponseWriter: w}
	conn, err := websocket.Accept(hijacked, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return nil
	}
	conn.SetReadLimit(int64(h.cfg.Limits.MessageBytes))
	return &socket{conn, hijacked.conn}
}

var batches = sync.Pool{New: func() any { return new([]byte) }}

// writeAll sends messages with one system call, where the library would make one
// for each. The library's own frames cannot come between them, as a connection finishes
// one write before it begins another.
func (s *socket) writeAll(messages [][]byte) error {
	const finalText, finalBinary, length16, length64 = 0x81, 0x82, 126, 127 // RFC 6455, section 5.2
	batch := batches.Get().(*[]byte)
	defer batches.Put(batch)
	frames := (*batch)[:0]
	for _, message := range messages {
		head := byte(finalText)
		if data, ok := cutBinary(message); ok {
			head, message = finalBinary, data
		}
		switch n := len(message); {
		case n < length16:
			frames = append(frames, head, byte(n))
		case n <= math.MaxUint16:
			frames = binary.BigEndian.AppendUint16(append(frames, head, length16), uint16(n))
		default:
			frames = binary.BigEndian.AppendUint64(append(frames, head, length64), uint64(n))
		}
		frames = append(frames, message...)
	}
	*batch = frames
	_, err := s.raw.Write(frames)
	return err
}

// expireAt makes all I/O fail from t on, or never if t is zero.
func (s *socket) expireAt(t time.Time) {
	_ = s.raw.SetDeadline(t) // fails only if already closed
}

// abort closes the socket with no handshake.
func (s *socket) abort() { _ = s.CloseNow() }

// A connection keeps its buffers for life, so they are just large enough to read a
// move, and to write a control frame, at once. The HTTP server's would take 8 KB.
const readBuffer, writeBuffer = 512, 128

// A hijacker notes the connection that the library takes over, and gives it small buffers.
type hijacker struct {
	http.ResponseWriter
	conn net.Conn
}

func (h *hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, large, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	h.conn = conn
	// What the client sent behind its handshake has to be in the new buffer.
	early, _ := large.Peek(large.Reader.Buffered())
	reader := bufio.NewReaderSize(io.MultiReader(bytes.NewReader(early), conn), max(readBuffer, len(early)))
	_, err = reader.Peek(len(early))
	return conn, bufio.NewReadWriter(reader, bufio.NewWriterSize(conn, writeBuffer)), err
}
