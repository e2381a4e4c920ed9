package server

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"

	. "github.com/baize-games/baize/internal/server/servertest"
)

func TestEveryReplyIsJSON(t *testing.T) {
	t.Parallel()
	ann := start(t).guest("Ann")
	follow(t, []step{
		{ann, "GET /nowhere", nil, 404, has("unknown_route")},
		{ann, "GET ", nil, 404, has("/api/openapi.json")},
		{ann, "DELETE /user/current", nil, 404, has("unknown_route")},
		{ann, "POST /replays/from-snapshot", JSON{}, 404, nil},
		{ann, "POST /room/join", nil, 400, has("body is required")},
		{ann.With("Content-Type", "text/plain"), "POST /room/join", "{}", 400, has("application/json")},
		{ann, "POST /room/join", "[]", 400, has("expected object")},
		{ann, "POST /room/join", JSON{"code": strings.Repeat("x", 1<<20)}, 413, has("too_large")},
		{ann, "GET /replays/history?limit=x", nil, 400, has("query.limit")},
	})
}

func TestPagesAndHealth(t *testing.T) {
	t.Parallel()
	f := start(t)
	for path, want := range map[string]string{"/healthz": `"success":true`, "/": "<html", "/room/ABCDEF": "<html"} {
		response, err := http.Get(f.url + path)
		if err != nil {
			t.Fatal(err)
		}
		page, _ := io.ReadAll(response.Body)
		response.Body.Close()
		Holds(t, response.Status+string(page), "200 OK", want)
	}
}

func TestOrigins(t *testing.T) {
	t.Parallel()
	const listed, unlisted = "https://games.example.org", "http://games.example.org"
	f := start(t, func(c *Config) { c.Origins = []string{listed + "/"} })
	ann := f.guest("Ann")
	for _, c := range []struct {
		origin        string
		allowed, cors bool
	}{{listed, true, true}, {f.url, true, false}, {unlisted, false, false}, {"null", false, false}} {
		browser, status := ann.ByCookie().With("Origin", c.origin), 403
		if c.allowed {
			status = 200
		}
		header := browser.Want("POST /room/leave", nil, status).Header
		if cors := header.Get("Access-Control-Allow-Origin") == c.origin && header.Get("Access-Control-Allow-Credentials") == "true"; cors != c.cors {
			t.Errorf("%s got the headers %v", c.origin, header)
		}
		for _, path := range []string{"/ws", "/socket.io/?EIO=4&transport=websocket"} {
			conn, _, err := websocket.Dial(t.Context(), f.url+path, &websocket.DialOptions{HTTPHeader: browser.Header})
			if (err == nil) != c.allowed {
				t.Errorf("%s connecting to %s: %v", c.origin, path, err)
			}
			if err == nil {
				_ = conn.CloseNow()
			}
		}
	}

	preflight, err := f.stranger().With("Origin", listed).Try("OPTIONS /user/username", nil)
	if err != nil || preflight.Status != 204 {
		t.Fatalf("the preflight got %v, %v", preflight, err)
	}
	Holds(t, preflight.Header.Get("Access-Control-Allow-Methods"), "PUT", "DELETE")
	Holds(t, preflight.Header.Get("Access-Control-Allow-Headers"), "Authorization", "x-player-avatar")
}
