package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/coder/websocket"
	"github.com/goccy/go-json"
)

// patience bounds the wait for one message.
const patience = 30 * time.Second

// connectionName can be every player's, as each has one connection.
const connectionName = "only"

// A transport is how players move and listen.
type transport int

const (
	overSocket transport = iota // both on /ws
	overHTTP                    // they post their moves, and listen on Socket.IO
)

// A table is two players in a match of High Card.
type table struct {
	*server
	transport transport
	seats     [2]seat
	moves     int
}

type seat struct {
	user
	host string // of the node that they connect to, if it is not the table's
	conn *websocket.Conn
	view view

	frame      bytes.Buffer
	impatience *time.Timer // hangs up
}

// A view is what a player reads of a snapshot, or of a change to one.
type view struct {
	SessionID string `json:"sessionId"`
	Version   int    `json:"version"`
	Prompts   []struct {
		ActionID string `json:"actionId"`
		Actions  []struct {
			Name string `json:"name"`
			Pick struct {
				CardIDs []string `json:"cardIds"`
			} `json:"pick"`
		} `json:"actions"`
	} `json:"prompts"`
}

// newTable signs two guests in.
func (s *server) newTable(over transport) (t *table, err error) {
	t = &table{server: s, transport: over}
	for i := 0; i < len(t.seats) && err == nil; i++ {
		t.seats[i].user, err = s.guest()
	}
	return t, err
}

// start takes the players from no room to their first hands.
func (t *table) start(deals int) error {
	var room struct {
		Code string `json:"code"`
	}
	settings := object{"ruleId": t.ruleID, "options": object{"DEALS": strconv.Itoa(deals)}, "startsItself": !t.byRequests}
	if err := t.post(t.seats[0].user, "/room/create", settings, &room); err != nil {
		return err
	}
	if err := t.post(t.seats[1].user, "/room/join", object{"code": room.Code, "ready": true}, nil); err != nil {
		return err
	}
	t.moves = 0
	if err := errors.Join(t.connect(&t.seats[0], room.Code), t.connect(&t.seats[1], room.Code)); err != nil || !t.byRequests {
		return err
	}
	return errors.Join(
		t.post(t.seats[0].user, "/room/current/start", object{}, nil),
		t.await(&t.seats[0], "game.started"), t.await(&t.seats[1], "game.started"),
	)
}

func (t *table) connect(s *seat, code string) (err error) {
	host := cmp.Or(s.host, t.host)
	address := "ws://" + host + "/ws?"
	if t.transport == overHTTP {
		address = "ws://" + host + "/socket.io/?EIO=4&transport=websocket&"
	}
	if address += "token=" + s.Token + "&roomCode=" + code; !t.wholeViews {
		address += "&updates=changes&connection=" + connectionName
	}
	if s.conn, _, err = websocket.Dial(context.Background(), address, nil); err != nil {
		return err
	}
	s.conn.SetReadLimit(-1)
	s.impatience = time.AfterFunc(patience, func() { _ = s.conn.CloseNow() })
	return t.await(s, "room.snapshot")
}

// move makes the next move, and returns once the opponent has seen it and its maker has
// been told that it is stored.
func (t *table) move() error {
	mover, opponent := &t.seats[t.moves%2], &t.seats[(t.moves+1)%2]
	t.moves++
	prompt := mover.view.Prompts[0]
	action, commandID := prompt.Actions[0], strconv.Itoa(t.moves)
	var err error
	if t.transport == overHTTP {
		err = t.postMove(mover, object{"commandId": commandID, "action": action.Name, "cardIds": action.Pick.CardIDs[:1]})
	} else {
		err = mover.send(fmt.Appendf(nil, `{"protocolVersion":1,"sessionId":%q,"actionId":%q,"commandId":%q,"type":%q,"cards":[%q]}`,
			mover.view.SessionID, prompt.ActionID, commandID, action.Name, action.Pick.CardIDs[0]))
	}
	for _, s := range []*seat{opponent, mover} {
		for err == nil && s.view.Version < t.moves {
			err = t.await(s, "")
		}
	}
	if err == nil && t.transport == overSocket {
		err = t.await(mover, "ACK")
	}
	return err
}

// postMove answers a player's prompt over HTTP. One who takes changes gets this move's in the reply.
func (t *table) postMove(mover *seat, move object) error {
	path := "/games/" + mover.view.SessionID + "/actions/" + mover.view.Prompts[0].ActionID
	if t.wholeViews {
		return t.post(mover.user, path, move, nil)
	}
	var receipt struct {
		Changes *view `json:"changes"`
	}
	move["connection"] = connectionName
	err := t.post(mover.user, path+"/submit", move, &receipt)
	if receipt.Changes != nil {
		mover.view = *receipt.Changes
	}
	return err
}

// rematch takes the players from the end of a match to their first hands in the next.
func (t *table) rematch() error {
	ended := object{"sessionId": t.seats[0].view.SessionID}
	t.moves = 0
	return errors.Join(
		t.post(t.seats[0].user, "/room/current/rematch", ended, nil), t.post(t.seats[1].user, "/room/current/rematch", ended, nil),
		t.await(&t.seats[0], "game.started"), t.await(&t.seats[1], "game.started"),
	)
}

// leave takes the players out of their room, and hangs up.
func (t *table) leave() error {
	a, b := &t.seats[0], &t.seats[1]
	if t.byRequests {
		return errors.Join(a.hangUp(), t.post(a.user, "/room/leave", object{}, nil), b.hangUp(), t.post(b.user, "/room/leave", object{}, nil))
	}
	leave := []byte(`{"type":"room.leave"}`)
	return errors.Join(a.send(leave), b.send(leave), t.await(a, "room.dismissed"), t.await(b, "room.dismissed"), a.hangUp(), b.hangUp())
}

func (s *seat) hangUp() error { return s.conn.Close(websocket.StatusNormalClosure, "") }

// read returns a frame, in memory that the next call reuses.
func (s *seat) read() ([]byte, error) {
	s.impatience.Reset(patience)
	defer s.impatience.Stop()
	_, frame, err := s.conn.Reader(context.Background())
	if s.frame.Reset(); err == nil {
		_, err = s.frame.ReadFrom(frame)
	}
	return s.frame.Bytes(), err
}

func (s *seat) send(frame []byte) error {
	return s.conn.Write(context.Background(), websocket.MessageText, frame)
}

// await reads up to a message of the given type or, with none, one message.
func (t *table) await(s *seat, want string) error {
	if s.conn == nil {
		return errors.New("a player is not connected")
	}
	for {
		frame, err := s.read()
		if err != nil {
			return fmt.Errorf("waiting for %q: %w", want, err)
		}
		typ, data, err := t.open(s, frame)
		switch typ {
		case "error", "REJECTED":
			return fmt.Errorf("the server sent %s", frame)
		case "room.snapshot":
			s.view = view{}
			err = json.Unmarshal(data, &struct {
				Game *view `json:"game"`
			}{&s.view})
		case "game.started", "game.updated", "game.changed":
			s.view = view{}
			err = json.Unmarshal(data, &s.view)
		}
		if err != nil || want == "" || typ == want {
			return err
		}
	}
}

// open takes an event out of its frame, and answers what the framing asks. It goes by the order
// of the server's fields, since a generator that parsed each frame twice could not keep it busy.
func (t *table) open(s *seat, frame []byte) (typ string, data []byte, err error) {
	var name []byte
	switch {
	case t.transport == overSocket:
		name, data, _ = bytes.Cut(bytes.TrimPrefix(frame[:len(frame)-len("}")], []byte(`{"type":"`)), []byte(`",`))
		_, data, _ = bytes.Cut(data, []byte(`"data":`))
	case frame[0] == '0': // Engine.IO's handshake
		err = s.send([]byte("40"))
	case frame[0] == '2': // its ping
		err = s.send([]byte("3"))
	case bytes.HasPrefix(frame, []byte("42")):
		name, data, _ = bytes.Cut(frame[len(`42["`):len(frame)-len("]")], []byte(`",`))
	}
	return string(name), data, err
}
