package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/coder/websocket"

	"github.com/baize-games/baize/internal/server/servertest"
)

// A socket is a connection in either framing. Unlike servertest's, it may fail without failing the test.
type socket struct {
	*websocket.Conn
	socketIO bool
	node     string // its URL
}

// An event is a message from the server.
type event struct {
	Type string
	Data json.RawMessage
}

func dial(ctx context.Context, node, query string, socketIO bool) (*socket, error) {
	ctx, cancel := context.WithTimeout(ctx, silence)
	defer cancel()
	path := "/ws?pings=server&"
	if socketIO {
		path = "/socket.io/?EIO=4&transport=websocket&"
	}
	conn, _, err := websocket.Dial(ctx, node+path+query, nil)
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(-1)
	return &socket{conn, socketIO, node}, nil
}

// watch hangs up on a node that has fallen silent, and returns when the connection has ended.
func (s *socket) watch(ctx context.Context, patience time.Duration) {
	defer func() { _ = s.CloseNow() }()
	for pause(ctx, time.Second) {
		ctx, cancel := context.WithTimeout(ctx, patience)
		err := s.Ping(ctx)
		if cancel(); err != nil {
			return
		}
	}
}

// send sends a flat message.
func (s *socket) send(ctx context.Context, message servertest.JSON) error {
	frame, err := json.Marshal(message)
	if err != nil {
		return err
	}
	if s.socketIO {
		frame = fmt.Appendf(nil, "42[%q,%s]", message["type"], frame)
	}
	return s.Write(ctx, websocket.MessageText, frame)
}

// next returns the next event, and meanwhile answers what the framing asks.
func (s *socket) next(ctx context.Context) (e event, err error) {
	for e.Type == "" && err == nil {
		var frame []byte
		switch _, frame, err = s.Read(ctx); {
		case err != nil:
		case !s.socketIO:
			if err = json.Unmarshal(frame, &e); e.Data == nil {
				e.Data = frame
			}
			if e.Type == "ping" {
				err = s.send(ctx, servertest.JSON{"type": "pong"})
			}
		case frame[0] == '0': // Engine.IO's handshake
			err = s.Write(ctx, websocket.MessageText, []byte("40"))
		case frame[0] == '2': // its ping
			err = s.Write(ctx, websocket.MessageText, []byte("3"))
		case bytes.HasPrefix(frame, []byte("41")):
			err = errors.New("the server has disconnected")
		case bytes.HasPrefix(frame, []byte("42")):
			err = json.Unmarshal(frame[2:], &[]any{&e.Type, &e.Data})
		case bytes.HasPrefix(frame, []byte("44")): // a refusal to connect
			e.Type, err = "error", json.Unmarshal(frame[2:], &e)
		}
	}
	return e, err
}
