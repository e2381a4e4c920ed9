package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/goccy/go-json"
)

// A poster sends requests over connections that it keeps. An http.Client takes more time over
// a request than the server does, and so could not keep it busy.
type poster struct {
	mu   sync.Mutex
	idle []*line
}

type line struct {
	net.Conn
	replies *bufio.Reader
}

// The headers are those of an http.Client.
const request = "POST /api%s HTTP/1.1\r\nHost: %s\r\nUser-Agent: Go-http-client/1.1\r\nContent-Length: %d\r\n" +
	"Authorization: Bearer %s\r\nContent-Type: application/json\r\nAccept-Encoding: gzip\r\n\r\n%s"

// post calls a route, and decodes the reply's data unless data is nil.
func (s *server) post(u user, path string, body, data any) error {
	content, err := json.Marshal(body)
	if err != nil {
		return err
	}
	l, err := s.poster.take(s.host)
	if err != nil {
		return err
	}
	defer s.poster.give(l)
	_ = l.SetDeadline(time.Now().Add(patience)) // a closed connection fails below too
	if _, err := fmt.Fprintf(l, request, path, s.host, len(content), u.Token, content); err != nil {
		return err
	}
	response, err := http.ReadResponse(l.replies, nil)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		return errors.Join(fmt.Errorf("POST %s: %s", path, reply), err)
	}
	if data == nil {
		return nil
	}
	return json.Unmarshal(reply, &struct {
		Data any `json:"data"`
	}{data})
}

func (p *poster) take(host string) (*line, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if last := len(p.idle) - 1; last >= 0 {
		l := p.idle[last]
		p.idle = p.idle[:last]
		return l, nil
	}
	conn, err := net.Dial("tcp", host)
	return &line{conn, bufio.NewReader(conn)}, err
}

func (p *poster) give(l *line) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, l)
}

func (p *poster) hangUp() {
	for _, l := range p.idle {
		_ = l.Close()
	}
	p.idle = nil
}
