package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"image"
	"image/png"
	"mime/multipart"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/baize-games/baize/internal/api"
	. "github.com/baize-games/baize/internal/server/servertest"
)

var allLimits = flag.Bool("all-limits", false, "also try the limits that take thousands of requests to reach")

// memoryCap bounds all that the server maps for its data. Past it, the server dies.
const memoryCap = 768 << 20

// A statedLimit is one that the docs give, with a way to try any amount against it.
type statedLimit struct {
	name        string
	within, far int
	refusal     string // is in the outcome of far
	// try returns a status and what came with it.
	try func(p prober, n int) string
}

// A prober is a new user of a running server.
type prober struct{ *Client }

// testLimits tries each limit just within it and far past it. With -v it shows how long each refusal takes.
func (p program) testLimits(t *testing.T) {
	if _, err := exec.LookPath("prlimit"); err != nil {
		t.Skip("capping memory needs Linux's prlimit command")
	}
	run := func(t *testing.T, limits []statedLimit, flags ...string) {
		s := p.serve(t, append(flags, "--data", t.TempDir())...)
		if output, err := exec.Command("prlimit", fmt.Sprint("--pid=", s.Process.Pid), fmt.Sprint("--data=", memoryCap)).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		for _, l := range limits {
			t.Run(l.name, func(t *testing.T) {
				modest, greedy := prober{Guest(t, s.url, "Modest")}, prober{Guest(t, s.url, "Greedy")}
				within := l.try(modest, l.within)
				if !succeeded(within) {
					t.Errorf("%d gets %.500s", l.within, within)
				}
				began := time.Now()
				if far := l.try(greedy, l.far); succeeded(far) || !strings.Contains(far, l.refusal) {
					t.Errorf("%d gets %.500s, want %q", l.far, far, l.refusal)
				}
				t.Logf("%s: refused after %v", l.name, time.Since(began).Round(time.Millisecond))
			})
		}
		Stranger(t, s.url).Want("GET /rules/published", nil, 200)
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.Process.Pid))
		t.Logf("peak memory: %s", regexp.MustCompile(`VmHWM:.*`).Find(status))
	}
	t.Run("Rules", func(t *testing.T) { run(t, limitsOfRules) })
	t.Run("Requests", func(t *testing.T) { run(t, limitsOfRequests) })
	if *allLimits {
		t.Run("Quotas", func(t *testing.T) { run(t, quotas, "--no-rate-limits") })
		for _, l := range limitsOfRate { // each would use up another's allowance
			t.Run("Rates", func(t *testing.T) { run(t, []statedLimit{l}) })
		}
	}
}

func (p prober) send(request string, body any) string {
	p.T.Helper()
	reply, err := p.Try(request, body)
	if err != nil {
		p.T.Fatalf("%s: %v", request, err)
	}
	return fmt.Sprint(reply.Status, " ", reply.Body)
}

func succeeded(outcome string) bool { return strings.HasPrefix(outcome, "200 ") }

// repeat returns the first outcome that is not a success, or else the last.
func repeat(n int, try func(i int) string) (outcome string) {
	for i := range n {
		if outcome = try(i); !succeeded(outcome) {
			break
		}
	}
	return outcome
}

func (p prober) another() prober { return prober{Guest(p.T, p.URL, "Another")} }

func (p prober) draft() string {
	return "/rules/drafts/" + Call[api.Draft](p.Client, "POST /rules/drafts", JSON{"design": rulesWith("", "")}).ID
}

// play saves rules and has bots play them once, and returns the first refusal or else the report.
func (p prober) play(text string) string {
	saved := p.send("POST /rules/drafts", JSON{"design": text})
	body, ok := strings.CutPrefix(saved, "200 ")
	if !ok {
		return saved
	}
	outcome := p.send("POST /playtests", JSON{"draftId": Data[api.Draft](p.T, body).ID, "games": 1})
	if body, ok = strings.CutPrefix(outcome, "200 "); ok {
		Eventually(p.T, "the playtest is over", func() bool {
			outcome = p.send("GET /playtests/"+Data[api.Playtest](p.T, body).ID, nil)
			return strings.Contains(outcome, `"endedAt"`)
		})
		if !strings.Contains(outcome, `"faults":0`) {
			return "a fault: " + outcome
		}
	}
	return outcome
}

// upload sends a picture of a width, padded to a size, which its mark sets apart from others.
func (p prober) upload(request string, width, size, mark int) string {
	var picture, body bytes.Buffer
	_ = png.Encode(&picture, image.NewGray(image.Rect(0, 0, width, 1)))
	fmt.Fprint(&picture, p.ID, mark)
	picture.Write(make([]byte, max(size-picture.Len(), 0)))
	form := multipart.NewWriter(&body)
	file, _ := form.CreateFormFile("file", "picture.png")
	_, _ = file.Write(picture.Bytes())
	_ = form.Close()
	return prober{p.With("Content-Type", form.FormDataContentType())}.send(request, body.String())
}

// ping opens a connection until the test ends, and sends a ping of a size.
func (p prober) ping(size int) string {
	conn, response, err := websocket.Dial(p.T.Context(), p.URL+"/ws?token="+p.Token, nil)
	if err != nil {
		return fmt.Sprint(response.StatusCode, " ", err)
	}
	p.T.Cleanup(func() { _ = conn.CloseNow() })
	// The server may close before all is written, and the read tells why.
	_ = conn.Write(p.T.Context(), websocket.MessageText, []byte(padded(`{"type":"ping"}`, " ", size)))
	for {
		_, frame, err := conn.Read(p.T.Context())
		var message struct{ Type string }
		switch _ = json.Unmarshal(frame, &message); {
		case err != nil:
			return "closed: " + err.Error()
		case message.Type == "pong":
			return "200 pong"
		case message.Type == "error":
			return string(frame)
		}
	}
}

func padded(text, with string, size int) string {
	return text + strings.Repeat(with, max(size-len(text), 0))
}
