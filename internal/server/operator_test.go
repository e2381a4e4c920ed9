package server

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	. "github.com/baize-games/baize/internal/server/servertest"
)

// statusAndBody returns both, as "200 ...", for a path outside the API.
func statusAndBody(t *testing.T, url string) string {
	t.Helper()
	reply, err := http.Get(url)
	if err != nil {
		t.Fatal(err)
	}
	defer reply.Body.Close()
	body, err := io.ReadAll(reply.Body)
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf("%d %s", reply.StatusCode, body)
}

func withMetrics(c *Config) { c.Metrics = true }

func (f *fixture) operator(profiles bool) (url string) {
	private := httptest.NewServer(f.Operator(profiles))
	f.t.Cleanup(private.Close)
	return private.URL
}

func TestMetricsCountWhatHappensAndAreNotPublic(t *testing.T) {
	t.Parallel()
	f := start(t, withMetrics)
	table := f.play(highCard)
	table.Players[0].Connect("").Drain()
	table.Move(0)
	f.stranger().Want("GET /games/"+table.MatchID, nil, 401)
	f.stranger().Want("GET /made-up", nil, 404)

	Holds(t, statusAndBody(t, f.operator(false)+"/metrics"),
		"\nbaize_moves_total 1\n", "\nbaize_matches_loaded 1\n", "\nbaize_connections 1\n", "\nbaize_commit_failures_total 0\n",
		`baize_http_requests_total{route="POST /api/user/guest",status="200"} 2`,
		`baize_http_request_duration_seconds_count{route="POST /api/user/guest"} 2`,
		`baize_http_requests_total{route="/ws",status="101"} 1`, `{route="/api/",status="404"} 1`,
		"!baize_commit_writes_sum 0\n", "!baize_commit_duration_seconds_sum 0\n", "go_goroutines", "!"+table.MatchID, "!made-up")
	const profile = "/debug/pprof/goroutine?debug=1"
	Holds(t, statusAndBody(t, f.operator(true)+profile), "goroutine profile")
	Holds(t, statusAndBody(t, f.operator(false)+profile)+statusAndBody(t, f.url+profile)+statusAndBody(t, f.url+"/metrics"),
		"!goroutine profile", "!baize_moves_total")
}

func TestAServerThatCannotWriteIsAliveButNotReady(t *testing.T) {
	t.Parallel()
	f := start(t)
	Holds(t, statusAndBody(t, f.url+"/readyz"), "200 ", "Ready")
	f.failOn("UPDATE ON write_gate")
	Eventually(t, "it is not ready", func() bool { return strings.Contains(statusAndBody(t, f.url+"/readyz"), "cannot_write") })
	Holds(t, statusAndBody(t, f.url+"/healthz"), "200 ")
	f.stop()
	Holds(t, f.log.take(), "not ready", "the disk is full")
}

func TestADrainingServerIsNotReadyButPlaysOn(t *testing.T) {
	t.Parallel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	s, err := Open(t.Context(), Config{Data: t.TempDir(), Drain: time.Hour, Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	told, tell := context.WithCancel(t.Context())
	tell()
	served := make(chan error)
	go func() { served <- s.Serve(told, listener) }()
	defer func() {
		_ = listener.Close() // which cuts the hour short
		if err := <-served; !errors.Is(err, net.ErrClosed) {
			t.Errorf("the server ended with %v", err)
		}
	}()

	url := "http://" + listener.Addr().String()
	Eventually(t, "it is not ready", func() bool { return strings.HasPrefix(statusAndBody(t, url+"/readyz"), "503 ") })
	table := Play(t, url, highCard, 0)
	table.Players[1].Connect("").Drain()
	table.Move(0)
}

func TestAStopCostsNoOneATurn(t *testing.T) {
	t.Parallel()
	f := start(t, withMetrics, func(c *Config) { c.Grace = time.Hour })
	private := f.operator(false)
	moving := f.play(highCard)
	move := moving.Players[0].Look(moving.MatchID).Answer()

	// One player's move is half sent as the stop begins.
	body, _ := json.Marshal(move.Body)
	conn, err := net.Dial("tcp", strings.TrimPrefix(f.url, "http://"))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	fmt.Fprintf(conn, "%s HTTP/1.1\r\nHost: baize\r\nAuthorization: Bearer %s\r\nContent-Type: application/json\r\nContent-Length: %d\r\nExpect: 100-continue\r\n\r\n",
		strings.Replace(move.Request, " ", " /api", 1), moving.Players[0].Token, len(body))
	replies := bufio.NewReader(conn)
	expect := func(status int) {
		t.Helper()
		if reply, err := http.ReadResponse(replies, nil); err != nil || reply.StatusCode != status {
			t.Fatalf("got %v, %v; want %d", reply, err, status)
		}
	}
	expect(100)
	// Another has a second left, and will take longer than that to reconnect.
	hurried := f.play(strings.Replace(timed, "seconds = 2", "seconds = 1", 1))
	socket := hurried.Players[0].Connect("")
	stopped := make(chan struct{})
	go func() { f.stop(); close(stopped) }()
	for err == nil {
		_, _, err = socket.Read(context.Background())
	}
	Holds(t, err.Error()+statusAndBody(t, private+"/readyz"), "StatusGoingAway", `"reason":"stopping"`)
	fmt.Fprintf(conn, "%s", body)
	expect(200)
	<-stopped

	f.restart(append(moving.Players, hurried.Players...)...)
	time.Sleep(1300 * time.Millisecond)
	if view := moving.Players[0].Look(moving.MatchID); view.Version != 1 {
		t.Errorf("the move that was half sent has left the match at move %d", view.Version)
	}
	if view := hurried.Move(0); view.Version != 1 || view.Recent[len(view.Recent)-1].TimedOut {
		t.Errorf("the hurried player's match is at move %d, after %+v", view.Version, view.Recent)
	}
}

func TestEveryFeaturesPagesStayUnderAProxysPath(t *testing.T) {
	t.Parallel()
	f := start(t, func(c *Config) { c.BehindProxy = true })
	target, _ := url.Parse(f.url)
	proxy := httptest.NewServer(http.StripPrefix("/club/games", &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(target)
		r.Out.Host = r.In.Host
		r.SetXForwarded()
		r.Out.Header.Set("X-Forwarded-Proto", "https")
	}}))
	defer proxy.Close()
	root := proxy.URL + "/club/games"

	links := regexp.MustCompile(`(?:href|src)="([^"]+)"`)
	for _, path := range []string{"/", "/room/ABCDEF", "/studio/1/", "/twin/1/seat/2", "/print/hearts", "/world/map", "/motion/play/ski"} {
		base, _ := url.Parse(root + path)
		found := links.FindAllStringSubmatch(statusAndBody(t, base.String()), -1)
		if base, _ = base.Parse(found[0][1]); base.String() != root+"/" {
			t.Fatalf("the base of %s is %s", path, base)
		}
		for _, link := range found[1:] {
			if file, _ := base.Parse(link[1]); !strings.HasPrefix(statusAndBody(t, file.String()), "200 ") {
				t.Errorf("%s asks for %s", path, file)
			}
		}
	}
	browser := Stranger(t, root).With("Origin", proxy.URL)
	Holds(t, browser.Want("POST /user/guest", JSON{"username": "Ann"}, 200).Header.Get("Set-Cookie"), "Path=/;", "Secure", "!Domain")
	bo := Guest(t, root, "Bo").ByCookie()
	bo.With("Origin", proxy.URL).Connect("").Drain()
	bo.With("Origin", proxy.URL).Want("POST /room/leave", nil, 200)
	bo.With("Origin", "https://other.test").With("X-Forwarded-Host", "other.test").Want("POST /room/leave", nil, 403)
}
