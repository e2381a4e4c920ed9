package main

import (
	"context"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/baize-games/baize/internal/api"
	"github.com/baize-games/baize/internal/server/servertest"
)

// A view is what a player keeps of a snapshot.
type view struct {
	SessionID string
	Version   int64
	Prompts   []api.Prompt
	Variables []api.Variable
	Ending    *api.Ending
}

func (v view) position() position {
	i := slices.IndexFunc(v.Variables, func(v api.Variable) bool { return v.Name == "digest" })
	return position{v.Version, v.Variables[i].Value.Value}
}

// A style is how a player's client works.
type style struct {
	socketIO bool // rather than /ws
	changes  bool // rather than snapshots
	posts    bool // its moves, rather than sending them on its connection
	loyal    bool // it waits for a silent node, and so is there when a frozen one wakes
}

// A player keeps a connection to some node. All that they know of their room and match has come
// over it, so that an event that is lost for good stops the game.
type player struct {
	*servertest.Client
	style
	net     *network
	code    string
	changed chan<- struct{} // is told when they have heard something

	mu       sync.Mutex
	socket   *socket // nil between connections
	status   string  // of the room
	view     view
	shown    map[string][]position   // by match
	verdicts map[string]chan verdict // by command
}

// listen connects to a node, and to another whenever the connection is lost.
func (p *player) listen(ctx context.Context, node string) {
	query, patience := "token="+p.Token+"&roomCode="+p.code, silence
	if p.changes {
		query += "&updates=changes"
	}
	if p.loyal {
		patience = servertest.Patience
	}
	for ; ctx.Err() == nil; node = p.net.pick(node) {
		if s, err := dial(ctx, node, query, p.socketIO); err == nil {
			p.read(ctx, s, patience)
			p.net.reconnects.Add(1)
		}
		backOff(ctx)
	}
}

func (p *player) read(ctx context.Context, s *socket, patience time.Duration) {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	go s.watch(ctx, patience)
	for alive := true; alive; {
		e, err := s.next(ctx)
		p.mu.Lock()
		if alive = err == nil && p.hear(s, e); !alive {
			for _, waiting := range p.verdicts {
				waiting <- unknown
			}
			clear(p.verdicts)
			p.socket = nil
		}
		p.mu.Unlock()
		select {
		case p.changed <- struct{}{}:
		default:
		}
	}
}

// hear takes in an event, and reports whether to stay connected.
func (p *player) hear(s *socket, e event) bool {
	switch e.Type {
	case "room.snapshot", "room.updated":
		news := decode[struct {
			Room api.Room
			Game *view
		}](p.net, e.Data)
		if p.socket, p.status = s, news.Room.Status; news.Game != nil {
			p.see(s, e, *news.Game)
		}
	case "game.started", "game.updated", "game.finished":
		p.see(s, e, decode[view](p.net, e.Data))
	case "game.changed":
		changes, v := decode[api.Changes](p.net, e.Data), p.view
		if changes.SessionID != v.SessionID || int64(changes.Version) > v.Version+1 {
			p.net.gaps.Add(1)
			return false
		}
		if int64(changes.Version) == v.Version { // the snapshot had them already
			break
		}
		v.Version, v.Prompts, v.Variables = int64(changes.Version), changes.Prompts, slices.Clone(v.Variables)
		for _, change := range changes.Variables {
			v.Variables[change.At] = change.Variable
		}
		p.see(s, e, v)
	case "ACK", "REJECTED":
		p.hearVerdict(e)
	case "error":
		if code := decode[struct{ Code int }](p.net, e.Data).Code; code != http.StatusServiceUnavailable && code != http.StatusTooManyRequests {
			p.net.failf("%s got %s from %s", p.Username, e.Data, s.node)
		}
		return false
	case "room.dismissed":
		p.net.failf("%s was put out by %s: %s", p.Username, s.node, e.Data)
	}
	return true
}

// see takes a view, which must not be older than the one before, whichever node that came from.
func (p *player) see(s *socket, e event, v view) {
	if v.SessionID == p.view.SessionID && v.Version < p.view.Version || v.SessionID != p.view.SessionID && p.shown[v.SessionID] != nil {
		p.net.failf("%s had version %d of %s, and then %s sent %s with version %d of %s",
			p.Username, p.view.Version, p.view.SessionID, s.node, e.Type, v.Version, v.SessionID)
	}
	p.view, p.shown[v.SessionID] = v, append(p.shown[v.SessionID], v.position())
}

func (p *player) hearVerdict(e event) {
	said := decode[struct {
		CommandID, Code string
		Version         int64
	}](p.net, e.Data)
	v := unknown
	switch {
	case e.Type == "ACK" && said.Version == turnOf(said.CommandID):
		v = accepted
	case said.Code == "STALE_ACTION":
		v = stale
	case said.Code != "RESEND":
		p.net.failf("%s got %s", p.Username, e.Data)
	}
	if waiting := p.verdicts[said.CommandID]; waiting != nil {
		waiting <- v
		delete(p.verdicts, said.CommandID)
	}
}

// command sends a move on the player's connection. Only one with its id may be waiting.
func (p *player) command(s *socket, id string, message servertest.JSON) verdict {
	waiting := make(chan verdict, 1)
	p.mu.Lock()
	if p.socket != s {
		p.mu.Unlock()
		return unknown
	}
	p.verdicts[id] = waiting
	p.mu.Unlock()
	if err := s.send(p.net.ctx, message); err != nil {
		_ = s.CloseNow() // so that the reader gives the verdict
	}
	select {
	case v := <-waiting:
		return v
	case <-time.After(servertest.Patience):
		p.net.failf("%s has not answered %v", s.node, message)
		return unknown
	}
}

// A sight is what a player has at one moment.
type sight struct {
	view
	status string
	socket *socket
}

func (p *player) look() sight {
	p.mu.Lock()
	defer p.mu.Unlock()
	return sight{p.view, p.status, p.socket}
}
