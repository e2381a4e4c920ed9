package api

import (
	"bytes"
	"net/http"
	"slices"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/baize-games/baize/internal/direct"
	"github.com/baize-games/baize/internal/hub"
	"github.com/baize-games/baize/internal/match"
)

// A mover is a request that makes a move. Its memory serves one after another.
type mover struct {
	userID     string
	connection string // that the reply stands in for, if any

	body    bytes.Buffer
	changes []byte // that the connection was spared
	reply   *teller
}

var movers = sync.Pool{New: func() any { return &mover{reply: newTeller(seating{})} }}

// routeMove declares an endpoint that makes a move, and replies with the Data that tell writes.
//
// huma only describes these. Its binding, and the second parse that it validates, would add a
// tenth to the cost of a move, and the match checks every command however it has come.
func routeMove[Form moveForm, Data any](a *API, e endpoint, tell func(*mover, match.Receipt) error) {
	serve := func(m *mover, w http.ResponseWriter, r *http.Request) error {
		c, err := a.begin(e, w, r)
		if err != nil {
			return err
		}
		var form Form
		if err := c.readBody(&m.body, &form); err != nil {
			return err
		}
		common, cmd, err := form.read()
		if err != nil {
			return err
		}
		m.userID, m.connection, m.changes, m.reply.text = c.User.ID, common.Connection, m.changes[:0], append(m.reply.text[:0], beforeData...)
		cmd.ID, cmd.Prompt, cmd.Sender = common.CommandID, r.PathValue("actionId"), m
		return a.move(c, r.PathValue("sessionId"), cmd, func(receipt match.Receipt) error { return tell(m, receipt) })
	}
	huma.Register[answering[Form], body[writtenReply[Data]]](a.rest, e.operation(func(ctx huma.Context, _ func(huma.Context)) {
		r, w := humago.Unwrap(ctx)
		m := movers.Get().(*mover)
		defer movers.Put(m)
		direct.IgnoreHangUp(r.Context(), func() { // a move that has been sent is made
			if err := serve(m, w, r); err != nil {
				a.writeFailure(w, r, err)
			} else {
				m.send(w)
			}
		})
	}), nil)
}

func (a *API) move(c *call, matchID string, cmd match.Command, done func(match.Receipt) error) error {
	a.presence.note(c.User.ID)
	err := a.Matches.Submit(c, matchID, c.User.ID, cmd, done)
	a.tellRefusal(c.User.ID, matchID, cmd, err)
	return err
}

// relieve takes the move's changes in place of the mover's named connection, and returns the others.
func (m *mover) relieve(conns []*hub.Conn, changes []byte) []*hub.Conn {
	others := slices.DeleteFunc(conns, func(c *hub.Conn) bool { return m.connection != "" && c.Name == m.connection })
	if len(others) < len(conns) {
		m.changes = append(m.changes, changes...)
	}
	return others
}

func (m *mover) send(w http.ResponseWriter) {
	m.reply.put(afterData)
	w.Header()["Content-Type"] = isJSON
	announce(w, len(m.reply.text))
	_, _ = w.Write(m.reply.text) // fails only if the client has gone
}
