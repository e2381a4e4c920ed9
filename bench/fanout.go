package main

import (
	"bytes"
	"context"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"
)

const (
	audience = 10_000
	burst    = 10
	// Fewer characters than connections shorten the setting up, and change no delivery.
	connectionsEach = 100
)

// chatFanout sends lines of world chat, each of which is stored first.
func chatFanout(r *rig) (float64, error) {
	return withServer(r, func(s *server) (float64, error) {
		users, err := times(audience/connectionsEach, func(i int) (user, error) {
			u, err := s.guest()
			if err != nil {
				return u, err
			}
			return u, s.post(u, "/world/player/create", object{"name": "Player" + strconv.Itoa(i)}, nil)
		})
		if err != nil {
			return 0, err
		}
		address := func(i int) string { return "ws://" + s.host + "/ws?token=" + users[i/connectionsEach].Token }
		return fanout(s.process, address, `{"type":"chat","data":{"content":"%s"}}`)
	})
}

func peerFanout(r *rig) (float64, error) {
	p, err := startRelay(r)
	if err != nil {
		return 0, err
	}
	defer p.kill()
	return fanout(p, func(int) string { return "ws://" + p.host }, "%s")
}

// fanout counts deliveries per CPU-second. One connection sends a burst of 100-byte texts,
// each in a message of the given format, and the next once everyone has read them all.
func fanout(p *process, address func(i int) string, format string) (float64, error) {
	text := strings.Repeat("x", 100)
	ctx, hangUp := context.WithCancel(context.Background())
	defer hangUp()
	var unread sync.WaitGroup
	conns, err := times(audience, func(i int) (*websocket.Conn, error) {
		conn, _, err := websocket.Dial(ctx, address(i), nil)
		if err == nil {
			context.AfterFunc(ctx, func() { _ = conn.CloseNow() })
			go count(conn, []byte(text), &unread)
		}
		return conn, err
	})
	if err != nil {
		return 0, err
	}
	time.Sleep(time.Second) // for the last of them to be admitted

	bursts := func(d time.Duration) (deliveries int, err error) {
		for end := time.Now().Add(d); time.Now().Before(end); deliveries += burst * audience {
			unread.Add(burst * audience)
			for range burst {
				if err := conns[0].Write(ctx, websocket.MessageText, fmt.Appendf(nil, format, text)); err != nil {
					return 0, err
				}
			}
			read := make(chan struct{})
			go func() { unread.Wait(); close(read) }()
			select {
			case <-read:
			case <-time.After(patience):
				return 0, fmt.Errorf("a burst did not reach everyone in %v", patience)
			}
		}
		return deliveries, nil
	}
	if _, err := bursts(warmUp); err != nil {
		return 0, err
	}
	return p.rate(func() (int, error) { return bursts(measured) })
}

// count marks as read each message that holds the text, until the connection closes.
func count(conn *websocket.Conn, text []byte, unread *sync.WaitGroup) {
	var message bytes.Buffer
	for {
		message.Reset()
		_, frame, err := conn.Reader(context.Background())
		if err == nil {
			_, err = message.ReadFrom(frame)
		}
		if err != nil {
			return
		}
		if bytes.Contains(message.Bytes(), text) {
			unread.Done()
		}
	}
}
