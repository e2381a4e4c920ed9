package api

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/hub"
	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/room"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/twin"
)

// everyone is the topic that holds all connections of accounts.
const everyone = "everyone"

// identify keeps a connection's token as its data, for CloseExpired.
func (a *API) identify(r *http.Request, token string) (hub.Identity, error) {
	query := r.URL.Query()
	if id := query.Get("sessionId"); twin.IsID(id) {
		return a.identifyTwin(r, id, token)
	}
	session, err := a.Accounts.Authenticate(r.Context(), cmp.Or(token, bearer(r), cookie(r)))
	if errors.Is(err, account.ErrSignedOut) {
		return hub.Identity{}, &hub.Error{Code: http.StatusUnauthorized, Message: err.Error()}
	}
	if errors.Is(err, store.ErrUnavailable) {
		f := a.explain("connect", err)
		return hub.Identity{}, &hub.Error{Code: f.Code, Message: f.Message}
	}
	return hub.Identity{
		User: session.User.ID, Session: session.ID(), Data: session.Token, TakesChanges: query.Get("updates") == "changes", Name: query.Get("connection"),
	}, err
}

// A signOut names a session, by its id, or a user whose connections are to be closed.
type signOut struct {
	Session string `json:"session,omitempty"`
	UserID  string `json:"userId,omitempty"`
}

// disconnect closes connections on every node.
func (a *API) disconnect(whose signOut) {
	a.relays.signOut(whose)
	a.closeConns(whose)
}

func (a *API) closeConns(whose signOut) {
	a.hub.CloseSession(whose.Session)
	for _, c := range a.hub.Conns(whose.UserID) {
		a.hub.CloseSession(c.Session)
	}
}

// checkedAtOnce keeps CloseExpired from taking a core for much more than a millisecond at a time.
const checkedAtOnce = 64

// CloseExpired closes the connections whose sessions ended without this process
// being told, as when the operator's command resets a password.
func (a *API) CloseExpired(ctx context.Context) error {
	for i, c := range a.hub.Subscribers(everyone) {
		if i%checkedAtOnce == checkedAtOnce-1 {
			time.Sleep(time.Millisecond)
		}
		switch _, err := a.Accounts.Authenticate(ctx, c.Data.(string)); {
		case errors.Is(err, account.ErrSignedOut):
			a.hub.CloseSession(c.Session)
		case err != nil:
			return err
		}
	}
	return nil
}

func (a *API) connected(c *hub.Conn, query url.Values) {
	ctx := context.Background()
	if link, ok := c.Data.(*twinLink); ok {
		a.twinConnected(ctx, c, link, query)
		return
	}
	c.Subscribe(everyone)
	if !a.presence.forget(c.User) {
		a.showPresence(ctx, c.User)
	}
	if !query.Has("roomCode") && !query.Has("sessionId") {
		a.report(c, "connect", a.enterWorld(ctx, c))
	}
	if code := query.Get("roomCode"); code != "" {
		a.report(c, "connect", a.subscribeRoom(ctx, c, code))
	}
	if id := query.Get("sessionId"); id != "" {
		a.report(c, "connect", a.subscribeMatch(ctx, c, id))
	}
}

func (a *API) report(c *hub.Conn, doing string, err error) {
	if err != nil {
		f := a.explain(doing, err)
		c.SendError(f.Code, f.Message)
	}
}

func (a *API) received(c *hub.Conn, m hub.Message) {
	ctx := context.Background()
	if link, ok := c.Data.(*twinLink); ok {
		a.twinReceived(ctx, c, link, m.Raw)
		return
	}
	if move, isMove := readMove(m); isMove {
		a.command(ctx, c, move)
		return
	}
	a.report(c, "event", a.event(ctx, c, m))
}

func (a *API) event(ctx context.Context, c *hub.Conn, m hub.Message) error {
	if handled, err := a.worldMessage(ctx, c, m); handled {
		return err
	}
	switch m.Type {
	case "game.heartbeat":
		return nil // the connection itself shows that its user is there
	case "room.leave":
		return a.Rooms.Leave(ctx, c.User)
	}
	var data struct {
		Code      string `json:"code"`
		SessionID string `json:"sessionId"`
	}
	if m.Data != nil && json.Unmarshal(m.Data, &data) != nil {
		return refusal.New(refusal.Malformed, "malformed", "An event's data must be an object, whose code or sessionId is a string.")
	}
	switch m.Type {
	case "room.subscribe":
		return a.subscribeRoom(ctx, c, data.Code)
	case "room.unsubscribe":
		c.Unsubscribe(roomTopic(room.Normalize(data.Code)))
		a.stopWatching(c, room.Normalize(data.Code))
		return nil
	case "game.subscribe":
		return a.subscribeMatch(ctx, c, data.SessionID)
	}
	return refusal.New(refusal.Malformed, "unknown_event", "There is no event %.64q.", m.Type)
}

// subscribeRoom follows the user's own room, or one that they have been let in to
// watch. It refuses all others alike, so that it is no way to guess at codes.
func (a *API) subscribeRoom(ctx context.Context, c *hub.Conn, code string) error {
	code = room.Normalize(code)
	defer a.roomTurn.lock(code)()
	r, err := a.Rooms.Of(ctx, c.User)
	switch {
	case err != nil && !errors.Is(err, room.ErrNoRoom):
		return err
	case err != nil || r.Code != code:
		return a.subscribeSpectator(ctx, c, code)
	}
	c.Subscribe(roomTopic(code))
	if r, err = a.withLatestMatch(ctx, r); err != nil {
		return err
	}
	lines, err := a.Rooms.Lines(ctx, r)
	if err != nil {
		return err
	}
	return a.greetMember(ctx, c, r, lines)
}

// withLatestMatch reads a waiting room again once a connection follows it. A match that began
// since the first read was not announced to that connection, and perhaps not to this node.
func (a *API) withLatestMatch(ctx context.Context, r room.Room) (room.Room, error) {
	if r.Playing {
		return r, nil
	}
	return a.Rooms.Find(ctx, r.ID)
}

func (a *API) greetMember(ctx context.Context, c *hub.Conn, r room.Room, lines []room.Line) error {
	return a.greet(c, r, lines, func(show func(match.View)) error { return a.Matches.Watch(ctx, r.MatchID, c.User, show) })
}

// greet sends a new subscriber a room, with the view of its latest match that look shows.
func (a *API) greet(c *hub.Conn, r room.Room, lines []room.Line, look func(show func(match.View)) error) (err error) {
	a.relays.mended.Delete(r.Code)
	t, sent := newTeller(seating{}), false
	defer t.release()
	send := func() {
		t.other(`,"chat":`, each(lines, wireLine))
		t.put(`}`)
		c.SendJSON("room.snapshot", t.text)
		sent = true
	}
	t.other(`{"room":`, a.wireRoom(r))
	t.put(`,"game":`)
	if r.MatchID != "" {
		err = look(func(v match.View) {
			t.snapshot(&v, a.online)
			send() // before any later change of the match can be
		})
	}
	if !sent {
		t.put(`null`)
		send()
	}
	if errors.Is(err, match.ErrNotSeated) { // they joined after that match
		return nil
	}
	return err
}

// subscribeMatch follows one match in place of any other.
func (a *API) subscribeMatch(ctx context.Context, c *hub.Conn, id string) error {
	return a.Matches.Watch(ctx, id, c.User, func(v match.View) {
		for _, topic := range c.Topics() {
			if strings.HasPrefix(topic, matchTopic("")) {
				c.Unsubscribe(topic)
			}
		}
		c.Subscribe(matchTopic(id))
		c.SendJSON("game.snapshot", a.snapshot(v))
	})
}
