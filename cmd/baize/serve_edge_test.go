package main

import (
	"crypto/tls"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/baize-games/baize/internal/https/httpstest"
	"github.com/baize-games/baize/internal/server/servertest"
)

// fetch returns the reply to a request with a JSON body, or with none.
func fetch(t *testing.T, client *http.Client, method, url, body string) (*http.Response, string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	request.Header.Set("Content-Type", "application/json")
	reply, err := client.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer reply.Body.Close()
	content, err := io.ReadAll(reply.Body)
	if err != nil {
		t.Fatal(err)
	}
	return reply, string(content)
}

func (p program) testHTTPS(t *testing.T) {
	ca, dir := httpstest.New(t), t.TempDir()
	cert, key := filepath.Join(dir, "cert.pem"), filepath.Join(dir, "key.pem")
	ca.Write("baize.test", cert, key)
	s := p.serve(t, "--data", dir, "--tls-cert", cert, "--tls-key", key, "--metrics-addr", "127.0.0.1:0", "--redirect-addr", "127.0.0.1:0")
	metrics, plain := s.nextURL(t), s.nextURL(t)
	browser := &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: ca.Roots}, ForceAttemptHTTP2: true}}

	if reply, page := fetch(t, browser, "GET", plain+"/studio", ""); reply.Request.URL.String() != s.url+"/studio" || reply.ProtoMajor != 2 {
		t.Errorf("plain HTTP leads to %s over %s: %.200s", reply.Request.URL, reply.Proto, page)
	}
	reply, _ := fetch(t, browser, "POST", s.url+"/api/user/guest", `{"username": "Ann"}`)
	servertest.Holds(t, reply.Header.Get("Set-Cookie"), "; Secure")
	socket, _, err := websocket.Dial(t.Context(), s.url+"/ws?token="+reply.Cookies()[0].Value, &websocket.DialOptions{HTTPClient: browser})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = socket.CloseNow() }()
	if err := socket.Write(t.Context(), websocket.MessageText, []byte(`{"type": "ping"}`)); err != nil {
		t.Fatal(err)
	}
	_, pong, _ := socket.Read(t.Context())
	servertest.Holds(t, string(pong), "pong")
	_, scraped := fetch(t, browser, "GET", metrics, "")
	servertest.Holds(t, scraped, `baize_http_requests_total{route="POST /api/user/guest",status="200"} 1`)
	_, _ = (&http.Client{Transport: new(http.Transport)}).Get(s.url) // it does not trust us, which is no news for the log
	_ = s.stop(t, os.Kill)
}

func (p program) testLogs(t *testing.T) {
	s := p.serve(t, "--data", t.TempDir(), "--log-format", "json", "--log-level", "debug")
	nobody := servertest.Stranger(t, s.url)
	ann := nobody.SignIn("POST /user/register", servertest.JSON{"email": "ann@example.org", "username": "Ann", "password": "hunter2 one"})
	nobody.Want("POST /user/login", servertest.JSON{"email": "ann", "password": "hunter2 two"}, 401)
	nobody.Want("POST /user/login", `{"password": "hunter2 three`, 400)
	nobody.Want("GET /hunter2?key=hunter2", nil, 404)
	ann.ByCookie().Want("GET /user/current", nil, 200)
	nobody.Connect("token=" + ann.Token).Drain()
	nobody.Connect("token=hunter2").Await("error")
	fetch(t, http.DefaultClient, "GET", s.url+"/socket.io/?EIO=4&transport=polling&token="+ann.Token, "")
	id := ann.Want("GET /user/current", nil, 200).Header.Get("X-Request-Id")
	_ = s.Process.Kill()
	_ = s.Wait()

	servertest.Holds(t, s.log.String(), `"msg":"serving"`, `"route":"POST /api/user/login","status":401`, `"route":"/ws","status":101`, id,
		"!"+ann.Token, "!hunter2", "!ann@example.org", "![redacted]")
	for line := range strings.Lines(s.log.String()) {
		if !json.Valid([]byte(line)) {
			t.Errorf("this is not JSON: %s", line)
		}
	}
}
