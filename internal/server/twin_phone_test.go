package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/baize-games/baize/engine"
	. "github.com/baize-games/baize/internal/server/servertest"
	"github.com/baize-games/baize/internal/twin"
	"github.com/baize-games/baize/internal/twin/paper"
	"github.com/baize-games/baize/internal/twin/papertest"
)

// The mishaps that can befall a command.
const (
	lostRequest = iota // the connection dies before it arrives
	lostReply          // or after it has been sent
	repeated           // it arrives twice
	delayed            // a copy arrives some commands later
	overtaken          // a copy of the next command, under another id, arrives before it
	mishaps
)

// A lossyRun is a phone that plays a script over a bad network.
type lossyRun struct {
	papertest.Script
	want   papertest.Outcome
	random *engine.Random

	id, token string
	conn      *websocket.Conn
	replies   map[string]string // the first to each command id
	events    map[int]string    // by number, from wherever they were heard
	late      []JSON
	befell    [mishaps]int
}

func (r *lossyRun) play(ctx context.Context, net *network) error {
	defer r.hangUp()
	r.replies, r.events = map[string]string{}, map[int]string{}
	envelop := func(command JSON, id string, version int) JSON {
		message := JSON{"protocolVersion": 1, "sessionId": r.id, "commandId": id, "expectedVersion": version}
		maps.Copy(message, command)
		return message
	}
	version := 0
	for i, command := range r.Commands {
		message := envelop(command, papertest.CommandID(i), version)
		batch, mishap := []JSON{message}, r.random.Below(3*mishaps)
		if len(r.late) > 0 && r.random.Below(3) == 0 {
			batch, r.late = []JSON{r.late[0], message}, r.late[1:]
		}
		switch mishap {
		case lostRequest:
			r.hangUp()
		case lostReply:
			if r.connect(ctx, net) == nil {
				_ = wsjson.Write(ctx, r.conn, message) // if that fails, it is the request that is lost
			}
			r.hangUp()
		case repeated:
			batch = append(batch, message)
		case delayed:
			r.late = append(r.late, message)
		case overtaken: // it is stale now, and must stay so when it comes again at its own version
			early := envelop(r.Commands[min(i+1, len(r.Commands)-1)], fmt.Sprint("early", i), version+1)
			batch, r.late = append([]JSON{early}, batch...), append([]JSON{early}, r.late...)
		}
		if mishap < mishaps {
			r.befell[mishap]++
		}
		if err := r.deliver(ctx, net, batch); err != nil {
			return err
		}
		var reply twin.Reply
		if err := json.Unmarshal([]byte(r.replies[papertest.CommandID(i)]), &reply); err != nil || reply.Code != r.want.Verdicts[i] {
			return fmt.Errorf("%v got %+v, want %q", message, reply, r.want.Verdicts[i])
		}
		version = reply.Version
		net.answered <- struct{}{}
	}
	return r.deliver(ctx, net, r.late)
}

// deliver sends some messages until each has been answered, connecting as often as it takes.
func (r *lossyRun) deliver(ctx context.Context, net *network, batch []JSON) error {
	for len(batch) > 0 && ctx.Err() == nil {
		err := r.connect(ctx, net)
		for i := 0; i < len(batch) && err == nil; i++ {
			err = wsjson.Write(ctx, r.conn, batch[i])
		}
		for len(batch) > 0 && err == nil {
			var frame []byte
			if _, frame, err = r.conn.Read(ctx); err != nil {
				break
			}
			if answered, err := r.hear(frame); err != nil {
				return err
			} else if answered {
				batch = batch[1:]
			}
		}
		if err != nil {
			r.hangUp()
			time.Sleep(50 * time.Millisecond)
		}
	}
	return ctx.Err()
}

// hear checks that a message contradicts no earlier one, and reports whether it answers a command.
func (r *lossyRun) hear(frame []byte) (answered bool, err error) {
	var m struct {
		Type, CommandID string
		Event           *paper.Event
		Events          []paper.Event
	}
	if err := json.Unmarshal(frame, &m); err != nil {
		return false, err
	}
	if m.Event != nil {
		m.Events = append(m.Events, *m.Event)
	}
	for _, event := range m.Events {
		text := string(paper.Line{Event: event}.Encode())
		if first, heard := r.events[event.Number]; heard && first != text {
			return false, fmt.Errorf("heard %s, and then %s", first, text)
		}
		r.events[event.Number] = text
	}
	if m.Type != twin.Ack && m.Type != twin.Rejection {
		return false, nil
	}
	if first, heard := r.replies[m.CommandID]; heard && first != string(frame) {
		return false, fmt.Errorf("was answered %s, and then %s", first, frame)
	}
	r.replies[m.CommandID] = string(frame)
	return true, nil
}

func (r *lossyRun) connect(ctx context.Context, net *network) (err error) {
	url := net.url.Load()
	switch {
	case r.conn != nil:
	case url == nil:
		return errors.New("the server is down")
	default:
		r.conn, _, err = websocket.Dial(ctx, fmt.Sprintf("%s/ws?sessionId=%s&token=%s&since=%d", *url, r.id, r.token, len(r.events)), nil)
	}
	return err
}

func (r *lossyRun) hangUp() {
	if r.conn != nil {
		_ = r.conn.CloseNow()
		r.conn = nil
	}
}

// check compares the server's log, count and state with those of the offline run, and with what the phone heard.
func (r *lossyRun) check(ctx context.Context, twins *twin.Service) error {
	pass := twin.Pass{ID: r.id, Facilitator: true}
	log, err := twins.Log(ctx, pass)
	if err != nil {
		return err
	}
	var lines []string
	for _, line := range log.Lines {
		if lines = append(lines, string(line.Encode())); r.events[line.Number] != string(paper.Line{Event: line.Event}.Encode()) {
			return fmt.Errorf("heard %s, but the log has %s", r.events[line.Number], line.Encode())
		}
	}
	final, err := twins.Events(ctx, pass, len(lines))
	if err == nil && (!slices.Equal(lines, r.want.Log) || final.Version != r.want.Count || final.Hash != paper.Hash(r.want.State)) {
		err = fmt.Errorf("the server has %+v after\n%s\nbut offline it is %+v", final, lines, r.want)
	}
	return err
}
