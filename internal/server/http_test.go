package server

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/coder/websocket"

	. "github.com/baize-games/baize/internal/server/servertest"
)

func TestStrangersCanOnlySignInAndLookAround(t *testing.T) {
	t.Parallel()
	nobody := start(t).stranger()
	reply, err := nobody.Try("GET /openapi.json", nil)
	var described struct{ Paths map[string]map[string]any }
	if err != nil || json.Unmarshal([]byte(reply.Body), &described) != nil || len(described.Paths) < 30 {
		t.Fatalf("the description is %.200s, %v", reply.Body, err)
	}
	open := map[string]int{
		"post /user/guest": 400, "post /user/send-code": 400, "post /user/register": 400, "post /user/login": 400,
		"post /user/password-reset-code": 400, "post /user/password-reset": 400,
		"get /rules/published": 200, "get /rules/published/{id}": 404, "get /rules/published/{id}/rooms": 404,
		"get /rules/developers/{id}/rules": 200, "get /rules/setup": 400, "get /rules/how-to-play": 400,
		"get /leaderboards/{id}": 404, "get /room/open": 200, "get /room/invitation": 400,
		"get /studio/builtins": 200, "get /rules/templates": 200, "get /rules/kit": 400,
		"get /motion/games": 200, "get /motion/leaderboard": 400, "get /world/content": 200,
		"post /twin/sessions": 200, "get /twin/schema": 200, "get /twin/games/{id}": 404,
	}
	for _, part := range []string{"", "/schema", "/events", "/table", "/next", "/rejections", "/checkpoint", "/log"} {
		open["get /twin/sessions/{sessionId}"+part] = 404
	}
	parameter := regexp.MustCompile(`{\w+}`)
	for path, methods := range described.Paths {
		for method := range methods {
			status := cmp.Or(open[method+" "+path[len("/api"):]], 401)
			nobody.Want(strings.ToUpper(method)+" "+parameter.ReplaceAllString(path[len("/api"):], "x"), nil, status)
		}
	}
}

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
