package hub

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"

	"github.com/baize-games/baize/internal/direct"
)

// readBuffer is kept for a connection's life, and so is just enough to read a move at once.
const readBuffer = 512

// A socket is a WebSocket. A deadline bounds every read, write and closing handshake, at no
// cost per message. Frames never mix, as a connection finishes one write before the next.
type socket struct {
	conn net.Conn
	in   wsutil.Reader
	// handshake is the answer to the client's request, until a link takes it. It must be the
	// first thing written, and can share that write with the first messages.
	handshake *batch
	parted    atomic.Bool // the client has said goodbye
}

// A hijacker has an upgrade leave its answer in a batch.
type hijacker struct {
	http.ResponseWriter
	answer *batch
}

func (h hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err == nil {
		buffers.Writer.Reset(h.answer)
	}
	return conn, buffers, err
}

// accept upgrades a request whose origin has been checked. If it returns nil,
// it has answered the request.
func (h *Hub) accept(w http.ResponseWriter, r *http.Request) *socket {
	answer := newBatch()
	conn, buffers, _, err := ws.UpgradeHTTP(r, hijacker{w, answer})
	if err != nil {
		if conn != nil {
			_, _ = answer.WriteTo(conn)
			_ = conn.Close()
		}
		return nil
	}
	var source io.Reader = conn
	if early, _ := buffers.Peek(buffers.Reader.Buffered()); len(early) > 0 { // sent behind the handshake
		source = io.MultiReader(bytes.NewReader(early), conn)
	}
	s := &socket{conn: conn, handshake: answer}
	s.in = wsutil.Reader{
		Source: bufio.NewReaderSize(source, readBuffer), State: ws.StateServerSide,
		MaxMessageSize: int64(h.cfg.Limits.MessageBytes), OnIntermediate: s.control,
	}
	return s
}

// shakeHands writes the handshake by itself, if it is still to be written. Should that fail, so does what follows.
func (s *socket) shakeHands() {
	if s.handshake != nil {
		_ = s.write(s.handshake)
		s.handshake = nil
	}
}

// read returns the next message, and answers any pings before it.
func (s *socket) read() (message []byte, binary bool, err error) {
	header, err := s.in.NextFrame()
	for ; err == nil && header.OpCode.IsControl(); header, err = s.in.NextFrame() {
		if err := s.control(header, &s.in); err != nil {
			return nil, false, err
		}
	}
	switch {
	case err != nil:
	case header.Fin && header.Length <= readBuffer:
		message = make([]byte, header.Length)
		_, err = io.ReadFull(&s.in, message)
	default: // a length that is only claimed gets no memory
		message, err = io.ReadAll(&s.in)
	}
	return message, header.OpCode == ws.OpBinary, err
}

func (s *socket) control(header ws.Header, frame io.Reader) error {
	payload, err := io.ReadAll(frame)
	switch {
	case err != nil:
	case header.OpCode == ws.OpClose:
		status, reason := ws.ParseCloseFrameData(payload)
		if err = ws.CheckCloseFrameData(cmp.Or(status, ws.StatusNormalClosure), reason); err == nil {
			s.parted.Store(true)
			err = wsutil.ClosedError{Code: status}
		}
	case header.OpCode == ws.OpPing:
		_, err = s.conn.Write(ws.MustCompileFrame(ws.NewPongFrame(payload)))
	}
	return err
}

// statusAfter returns how to close a socket that read has failed on, and whether its client is at fault.
func statusAfter(err error) (status ws.StatusCode, fault bool) {
	if _, broken := errors.AsType[ws.ProtocolError](err); broken {
		return ws.StatusProtocolError, true
	} else if errors.Is(err, wsutil.ErrMessageTooLarge) {
		return ws.StatusMessageTooBig, true
	}
	goodbye, _ := errors.AsType[wsutil.ClosedError](err)
	return cmp.Or(goodbye.Code, ws.StatusNormalClosure), false
}

// discard reads on until the client hangs up or the deadline passes. To close with anything
// unread would reset the connection, and the client might never learn why.
func (s *socket) discard() { _, _ = io.Copy(io.Discard, s.conn) }

// A batch is messages as they go on the wire.
type batch struct {
	bytes.Buffer
	header [ws.MaxHeaderSize]byte
}

var batches = sync.Pool{New: func() any { return new(batch) }}

func newBatch() *batch { return batches.Get().(*batch) }

func (b *batch) add(message []byte) {
	content, binary := cutBinary(message)
	header := ws.Header{Fin: true, OpCode: ws.OpText, Length: int64(len(content))}
	if binary {
		header.OpCode = ws.OpBinary
	}
	_ = ws.WriteHeaderBuffer(b, header, b.header[:]) // a Buffer takes it all
	b.Write(content)
}

// write sends a batch, if there is one, and then some messages, with one system call. It uses the batch up.
func (s *socket) write(b *batch, messages ...[]byte) error {
	if b == nil {
		b = newBatch()
	}
	for _, message := range messages {
		b.add(message)
	}
	_, err := s.conn.Write(b.Bytes())
	b.Reset()
	batches.Put(b)
	return err
}

// expireAt ends all waiting for the client from t on, or never if t is zero.
func (s *socket) expireAt(t time.Time) {
	_ = s.conn.SetDeadline(t) // fails only if already closed
}

// sayGoodbye sends the frame that closes the socket, if the client is there to take it.
func (s *socket) sayGoodbye(status ws.StatusCode) {
	write := net.Conn.Write
	if s.parted.Load() { // so there is nothing to wait for
		write = direct.WriteLast
	}
	_, _ = write(s.conn, ws.MustCompileFrame(ws.NewCloseFrame(ws.NewCloseFrameBody(status, ""))))
}

// abort closes the socket with no handshake.
func (s *socket) abort() { _ = s.conn.Close() }
