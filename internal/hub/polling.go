package hub

import (
	"bytes"
	"encoding/base64"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/gobwas/ws"
)

// separator stands between the packets in a polling body. JSON escapes it, so
// it never occurs within one.
var separator = []byte{0x1e}

// crossing is how long a poll and a packet wait for each other where their order decides
// the answer. They come by different connections, so either can overtake the other.
const crossing = 50 * time.Millisecond

// servePoll answers a GET with the queued packets, waiting until there are any.
func (e *engine) servePoll(w http.ResponseWriter, r *http.Request) {
	began := time.Now()
	ready, refusal := e.startPoll()
	if refusal != nil {
		refuse(w, refusal)
		return
	}
	select {
	case <-ready:
	case <-r.Context().Done():
		e.link.end(ws.StatusGoingAway)
		return
	}
	if e.upgradesBy(began.Add(crossing)) {
		refuse(w, errUnknownSession)
		return
	}
	// The packets leave the bounded queue here, so a client that does not read
	// them must not hold on to them. The server resets this for each request.
	deadline := time.Now().Add(e.link.hub.cfg.Limits.PingTimeout)
	_ = http.NewResponseController(w).SetWriteDeadline(deadline)
	writeText(w, joinPackets(e.drain()))
}

// joinPackets makes a polling body, reusing the slice of packets.
func joinPackets(packets [][]byte) []byte {
	for i, packet := range packets {
		if data, binary := cutBinary(packet); binary {
			packets[i] = base64.StdEncoding.AppendEncode([]byte{engineBase64}, data)
		}
	}
	return bytes.Join(packets, separator)
}

// startPoll returns a channel that is closed when the poll should be answered.
func (e *engine) startPoll() (<-chan struct{}, *Error) {
	l := &e.link
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case l.over || l.socket != nil:
		return nil, errUnknownSession
	case time.Now().After(e.expiry): // which the heartbeat's timer is about to find
		l.endLocked(ws.StatusPolicyViolation)
		return nil, errUnknownSession
	case l.poll != nil:
		l.endLocked(ws.StatusProtocolError)
		return nil, badRequest("Only one poll may be open at a time.")
	}
	ready := make(chan struct{})
	l.poll = ready
	if len(l.queue) > 0 || e.pausing {
		l.wakePoll()
	}
	return ready, nil
}

// upgradesBy holds back a poll that an upgrade has woken with nothing to say, and reports
// whether the session has left polling by the given time. A client lets its poll return
// before it upgrades, so then this one was sent afterwards.
func (e *engine) upgradesBy(t time.Time) bool {
	l := &e.link
	l.mu.Lock()
	defer l.mu.Unlock()
	if wait := time.Until(t); wait > 0 && e.pausing && len(l.queue) == 0 {
		l.mu.Unlock()
		time.Sleep(wait)
		l.mu.Lock()
	}
	return l.socket != nil
}

// awaitPoll gives a poll that was sent before a close packet the time to arrive, so
// that it is answered rather than refused.
func (e *engine) awaitPoll() {
	l := &e.link
	l.mu.Lock()
	missing := l.poll == nil && !l.over
	l.mu.Unlock()
	if missing {
		time.Sleep(crossing)
	}
}

// drain returns the packets that answer a poll, of which there is at least one.
func (e *engine) drain() (packets [][]byte) {
	l := &e.link
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.socket == nil {
		packets, l.queue, l.backlog = l.queue, nil, 0
	}
	if l.over && !e.hungUp {
		packets = append(packets, []byte{engineClose})
	}
	if len(packets) == 0 {
		packets = append(packets, []byte{engineNoop})
	}
	return packets
}

// servePost takes the packets that a polling client sends.
func (e *engine) servePost(w http.ResponseWriter, r *http.Request) {
	l := &e.link
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, int64(l.hub.cfg.Limits.MessageBytes)))
	if _, tooBig := errors.AsType[*http.MaxBytesError](err); tooBig {
		l.end(ws.StatusMessageTooBig)
		refuse(w, &Error{http.StatusRequestEntityTooLarge, "The message is too large."})
		return
	} else if err != nil {
		l.end(ws.StatusProtocolError)
		refuse(w, badRequest("The message did not arrive whole."))
		return
	}
	for packet := range bytes.SplitSeq(body, separator) {
		if bytes.HasPrefix(packet, []byte{engineClose}) {
			e.awaitPoll()
		}
		if encoded, binary := bytes.CutPrefix(packet, []byte{engineBase64}); !binary {
			l.receive(packet)
		} else if data, err := base64.StdEncoding.AppendDecode(nil, encoded); err == nil {
			l.receiveBinary(data)
		} else {
			l.end(ws.StatusProtocolError)
		}
	}

	l.mu.Lock()
	broken := l.over && !e.hungUp
	l.mu.Unlock()
	if broken {
		refuse(w, badRequest("The session has ended."))
		return
	}
	writeText(w, []byte("ok"))
}

func writeText(w http.ResponseWriter, body []byte) {
	w.Header().Set("Content-Type", "text/plain; charset=UTF-8")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-store")
	_, _ = w.Write(body) // a client that is gone misses its next heartbeat
}
