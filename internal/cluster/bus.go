package cluster

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/nats-io/nats.go"
)

const (
	// protocol rises with a change of messages or rows that nodes of the release before would misread.
	protocol = 2
	// subjectShaken has the others look at the database now, and not at their next renewal.
	subjectShaken = "shaken"
)

// ErrNoAnswer means that a node could not be reached or did not answer. It may have acted all the same.
var ErrNoAnswer = errors.New("the node did not answer")

func (n *Node) connect(urls string) (err error) {
	for text := range strings.SplitSeq(urls, ",") {
		// The client's own error would repeat the URL, password and all.
		if u, err := url.Parse(strings.TrimSpace(text)); err != nil || u.Host == "" {
			return errors.New("--nats must be a URL such as nats://HOST:4222, or several with commas between")
		}
	}
	n.bus, err = nats.Connect(urls,
		nats.Name("baize "+n.id), nats.NoEcho(), nats.CustomInboxPrefix(n.prefix+"inbox"), nats.NoCallbacksAfterClientClose(),
		nats.MaxReconnects(-1), nats.IgnoreAuthErrorAbort(), nats.ReconnectWait(n.period()/4),
		nats.PingInterval(n.period()), nats.MaxPingsOutstanding(renewals-1), nats.FlusherTimeout(n.period()), nats.ReconnectOnFlusherError(),
		nats.ReconnectBufSize(-1), // what is told during an outage would be stale after it
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) { n.log.Warn("lost NATS", "err", err); n.Shake() }),
		nats.ReconnectHandler(func(*nats.Conn) { n.log.Info("reached NATS again"); n.flush(); n.Shake() }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			n.log.Warn("missed messages from NATS", "err", err)
			n.Missed()
		}),
	)
	if err != nil {
		return fmt.Errorf("connect to NATS: %w", err)
	}
	n.protocol = protocol
	n.Listen(subjectShaken, func([]byte) { n.renewNow.raise() })
	return nil
}

func (n *Node) cutOff() bool { return n.bus != nil && !n.bus.IsConnected() }

// flush waits until NATS has what was sent. If that fails, a gap follows.
func (n *Node) flush() {
	if n.cutOff() || n.bus.FlushTimeout(n.period()) != nil {
		n.Missed()
	}
}

// Tell sends data to the other nodes that listen to a subject: words with dots between,
// and no spaces. It does not wait for them. If it cannot be sent, they have a gap.
func (n *Node) Tell(subject string, data []byte) {
	if n.bus != nil && n.bus.Publish(n.prefix+subject, data) != nil {
		n.shakes.Add(1)
	}
}

// Listen has hear called with what other nodes tell of a subject from now on, until stop
// is called. Calls come one at a time, in each sender's order, and may block.
func (n *Node) Listen(subject string, hear func(data []byte)) (stop func()) {
	return n.subscribe(subject, func(msg *nats.Msg) { hear(msg.Data) })
}

func (n *Node) subscribe(subject string, handle nats.MsgHandler) (stop func()) {
	if n.bus == nil {
		return func() {}
	}
	subscription, err := n.bus.Subscribe(n.prefix+subject, handle)
	if err != nil {
		if !n.bus.IsClosed() {
			n.log.Error("cannot listen", "subject", subject, "err", err)
		}
		return func() {}
	}
	n.flush()
	return func() { _ = subscription.Unsubscribe() } // it fails only if it has ended already
}

// Ask sends a question to another node, and returns its answer or ErrNoAnswer. It waits
// for at most a lease's length, unless ctx has a deadline of its own.
func (n *Node) Ask(ctx context.Context, nodeID, subject string, question []byte) ([]byte, error) {
	if n.bus == nil {
		return nil, ErrNoAnswer
	}
	if _, limited := ctx.Deadline(); !limited {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, n.lease)
		defer cancel()
	}
	reply, err := n.bus.RequestWithContext(ctx, n.prefix+"node."+nodeID+"."+subject, question)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoAnswer, err)
	}
	return reply.Data, nil
}

// Answer has answer called, in a goroutine of its own, for each question that this node is
// asked about a subject, until stop is called.
func (n *Node) Answer(subject string, answer func(question []byte) []byte) (stop func()) {
	return n.subscribe("node."+n.id+"."+subject, func(msg *nats.Msg) {
		n.answering.RLock()
		go func() {
			defer n.answering.RUnlock()
			_ = msg.Respond(answer(msg.Data)) // if it fails, the asker's time runs out
		}()
	})
}
