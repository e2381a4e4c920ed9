package hub

import (
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gobwas/ws"
)

// A protocol is what is spoken over a link. Its methods run one at a time, and
// ended is the last.
type protocol interface {
	receive(frame []byte)
	ended()
}

// A binaryProtocol takes binary frames too. For any other, one ends the link.
type binaryProtocol interface {
	protocol
	receiveBinary(data []byte)
}

// statusTryAgainLater is in IANA's registry of close codes.
const statusTryAgainLater ws.StatusCode = 1013

// binaryMark begins an outgoing frame that is binary. No text has it, as it is not UTF-8.
const binaryMark = 0xff

func binaryFrame(data []byte) []byte { return append([]byte{binaryMark}, data...) }

// cutBinary returns an outgoing frame's content, and reports whether that is binary.
func cutBinary(frame []byte) (content []byte, binary bool) {
	if len(frame) > 0 && frame[0] == binaryMark {
		return frame[1:], true
	}
	return frame, false
}

// A link carries frames to and from one client, and takes one of the
// node's places from open until it has ended.
type link struct {
	hub *Hub

	// handling is held around the protocol's methods, and so around the hub's
	// callbacks. It is taken before any other lock.
	handling sync.Mutex
	protocol protocol

	// A socket's message is answered once its handler, and whoever that has put it off to, have called answered.
	unanswered atomic.Int32
	answered   func()

	mu      sync.Mutex
	ready   *batch        // frames for the socket, which go before those of the queue; nil if none
	queue   [][]byte      // frames that are shared with other links, or wait for a poll
	backlog int           // bytes in those two, or being written
	socket  *socket       // nil while the client polls
	poll    chan struct{} // closed to wake the waiting poll, if there is one
	writing bool          // a writer is draining the queue into the socket
	writer  sync.WaitGroup
	reader  sync.WaitGroup
	drain   func()        // write, as a value that is made once
	corked  bool          // a message is being handled, and the writer waits for all of its answer
	held    bool          // the pacer has yet to come to it
	over    bool          // end was called
	status  ws.StatusCode // that it was called with
}

// open gives l a place on the node and runs start as its first handler. It
// reports false if there is no place.
func (h *Hub) open(l *link, p protocol, start func()) (ok bool) {
	l.hub, l.protocol, l.drain = h, p, l.write
	l.handling.Lock()
	defer l.handling.Unlock()

	h.mu.Lock()
	ok = !h.closed && len(h.links) < h.cfg.Limits.Conns
	if ok {
		h.links[l] = struct{}{}
		h.running.Add(1)
	}
	h.mu.Unlock()

	if ok {
		// The request's own goroutine is new, and would copy its stack several times to grow it.
		var started sync.WaitGroup
		started.Add(1)
		h.cfg.Hands.Do(func() {
			defer started.Done()
			defer l.logPanic()
			start()
		})
		started.Wait()
	}
	return ok
}

// handle runs f in turn with the link's other handlers.
func (l *link) handle(f func()) {
	l.handling.Lock()
	defer l.handling.Unlock()
	defer l.logPanic()
	f()
}

// logPanic is deferred around callbacks. They run outside net/http's recovery,
// where one bad message would otherwise take every match down with it.
func (l *link) logPanic() {
	if v := recover(); v != nil {
		l.hub.cfg.Logger.Error("panic in a connection's handler", "panic", v, "stack", string(debug.Stack()))
		l.unanswered.Store(1) // an answer that was put off may never come
		l.end(ws.StatusInternalServerError)
	}
}

// receive hands a frame to the protocol, unless the link has ended.
func (l *link) receive(frame []byte) {
	l.handle(func() {
		if !l.isOver() {
			l.protocol.receive(frame)
		}
	})
}

// receiveBinary is receive for a binary frame.
func (l *link) receiveBinary(data []byte) {
	l.handle(func() {
		if p, ok := l.protocol.(binaryProtocol); ok && !l.isOver() {
			p.receiveBinary(data)
		} else {
			l.end(ws.StatusUnsupportedData)
		}
	})
}

func (l *link) isOver() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.over
}

// attach makes s the link's transport and starts to read from it.
func (l *link) attach(s *socket) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.over { // during the handshake, so there is room to write
		s.shakeHands()
		s.sayGoodbye(l.status)
		s.abort()
		return
	}
	l.socket, l.ready, s.handshake = s, s.handshake, nil
	l.wakePoll()
	l.flush()
	// Reading in a goroutine of its own lets the HTTP handler return, which
	// frees the request and the stack that read it.
	l.reader.Go(func() { l.read(s) })
}

// read hands each message on, and waits for the next one meanwhile.
func (l *link) read(s *socket) {
	var (
		turn   = make(chan struct{}, 1) // full until a message has been answered
		binary bool
		frame  []byte
	)
	l.answered = func() {
		if l.unanswered.Add(-1) != 0 {
			return
		}
		mustWrite := l.cork(false)
		frame = nil
		if <-turn; mustWrite {
			l.hub.cfg.Hands.Do(l.drain)
		}
	}
	handle := func() {
		l.unanswered.Store(1)
		if l.cork(true); binary {
			l.receiveBinary(frame)
		} else {
			l.receive(frame)
		}
		l.answered()
	}
	for {
		next, isBinary, err := s.read()
		if turn <- struct{}{}; err != nil {
			status, fault := statusAfter(err)
			if l.end(status); fault {
				s.discard()
			}
			return
		}
		frame, binary = next, isBinary
		l.hub.cfg.Hands.Do(handle)
	}
}

// end stops the link taking or delivering frames. What is queued still goes
// out, if the client takes it within the close timeout.
func (l *link) end(status ws.StatusCode) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.endLocked(status)
}

func (l *link) endLocked(status ws.StatusCode) {
	if l.over {
		return
	}
	l.corked = false
	l.flush()
	l.over, l.status = true, status
	l.wakePoll()
	h, s := l.hub, l.socket
	go func() {
		defer h.running.Done()
		l.handle(l.protocol.ended)
		if s != nil {
			s.expireAt(time.Now().Add(h.cfg.Limits.CloseTimeout))
			l.writer.Wait()
			s.sayGoodbye(status)
			l.reader.Wait() // for the client's goodbye
			s.abort()
		}
		h.mu.Lock()
		delete(h.links, l)
		h.mu.Unlock()
	}()
}
