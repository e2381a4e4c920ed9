package hub

import (
	"bytes"

	"github.com/gobwas/ws"
)

// send has a frame written. It makes a copy.
func (l *link) send(frame []byte) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.enqueue(frame)
	l.flush()
}

// sendAll is send for frames that nothing may come between.
func (l *link) sendAll(frames [][]byte) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, frame := range frames {
		l.enqueue(frame)
	}
	l.flush()
}

// hold leaves in the queue a frame that many links share. If it reports true, the caller must
// see to it that resume is called.
func (l *link) hold(frame []byte) (first bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.hasRoom(frame) {
		l.queue = append(l.queue, frame)
	}
	first, l.held = !l.held, true
	return first
}

// resume lets go of what is held. If that takes a new writer it reports true, and the
// writer signals on done when it has finished.
func (l *link) resume(done chan<- struct{}) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.held = false
	if !l.needsWriter() {
		return false
	}
	l.hub.cfg.Hands.Do(func() {
		l.write()
		done <- struct{}{}
	})
	return true
}

// enqueue adds a copy of a frame. The caller holds mu.
func (l *link) enqueue(frame []byte) {
	switch {
	case !l.hasRoom(frame):
	case l.socket == nil || len(l.queue) > 0:
		l.queue = append(l.queue, bytes.Clone(frame))
	default:
		if l.ready == nil {
			l.ready = newBatch()
		}
		l.ready.add(frame)
	}
}

// hasRoom counts a frame, or drops a client that has fallen too far behind. The caller holds mu.
func (l *link) hasRoom(frame []byte) bool {
	if !l.over && l.backlog > l.hub.cfg.Limits.QueueBytes {
		l.ready, l.queue = nil, nil
		l.endLocked(statusTryAgainLater)
	}
	l.backlog += len(frame)
	return !l.over
}

// flush sets going whatever drains the queue. The caller holds mu.
func (l *link) flush() {
	if l.needsWriter() {
		l.hub.cfg.Hands.Do(l.drain)
	}
}

// mostCorked is how many bytes are worth a write of their own.
const mostCorked = 16 << 10

// needsWriter wakes a poll that has something to take. It reports whether the caller, who
// holds mu, must start a writer instead.
func (l *link) needsWriter() bool {
	if l.ready == nil && len(l.queue) == 0 || l.over {
		return false
	}
	l.wakePoll()
	if l.socket == nil || l.writing || l.corked && l.backlog < mostCorked {
		return false
	}
	l.writing = true
	l.writer.Add(1)
	return true
}

func (l *link) wakePoll() {
	if l.poll != nil {
		close(l.poll)
		l.poll = nil
	}
}

// cork holds back what is sent, or lets it go. It reports whether the caller must write.
func (l *link) cork(on bool) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.corked = on
	return !on && l.needsWriter()
}

// uncork lets go of what has been held back.
func (l *link) uncork() {
	if l.cork(false) {
		l.hub.cfg.Hands.Do(l.drain)
	}
}

// write drains the link into its socket, and returns when it is empty.
func (l *link) write() {
	defer l.writer.Done()
	for written := 0; ; {
		l.mu.Lock()
		ready, queue, s := l.ready, l.queue, l.socket
		l.ready, l.queue = nil, nil
		l.backlog -= written
		l.writing, written = ready != nil || queue != nil, l.backlog
		l.mu.Unlock()
		if ready == nil && queue == nil {
			return
		}
		if s.write(ready, queue...) != nil {
			l.end(ws.StatusInternalServerError)
			return
		}
	}
}
