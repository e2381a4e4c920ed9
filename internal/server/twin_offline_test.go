package server

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/twin/papertest"
)

// offlinePage runs the baseline once for each script, and posts back all that it printed.
const offlinePage = `<!doctype html><script src="wasm_exec.js"></script><script type="module">
const printed = [];
console.log = (line) => printed.push(line);
try {
  const program = await WebAssembly.compileStreaming(fetch("offline.wasm"));
  for (const script of await (await fetch("scripts.json")).json()) {
    const go = new Go();
    go.argv.push(JSON.stringify(script));
    await go.run(await WebAssembly.instantiate(program, go.importObject));
  }
} catch (error) {
  printed.push(String(error));
}
fetch("printed", { method: "POST", body: printed.join("\n") });
</script>`

// chromium finds the browser as the Makefile does.
func chromium(t *testing.T) string {
	for _, name := range []string{os.Getenv("CHROMIUM"), "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatal("there is no Chromium")
	}
	t.Skip("skipped: install Chromium, or set CHROMIUM to its path")
	return ""
}

func goTool(t *testing.T, arguments ...string) string {
	cmd := exec.CommandContext(t.Context(), "go", arguments...)
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	printed, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("go %v: %v\n%s", arguments, err, printed)
	}
	return strings.TrimSpace(string(printed))
}

// inBrowser plays scripts in Chromium, on a page that knows of no Baize server.
func inBrowser(t *testing.T, scripts []papertest.Script) (outcomes []papertest.Outcome) {
	browser, wasm := chromium(t), filepath.Join(t.TempDir(), "offline.wasm")
	goTool(t, "build", "-o", wasm, "../twin/papertest/offline")
	glue := filepath.Join(goTool(t, "env", "GOROOT"), "lib", "wasm", "wasm_exec.js")

	printed, mux := make(chan []byte, 1), http.NewServeMux()
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, offlinePage) })
	mux.HandleFunc("/wasm_exec.js", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, glue) })
	mux.HandleFunc("/offline.wasm", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, wasm) })
	mux.HandleFunc("/scripts.json", func(w http.ResponseWriter, _ *http.Request) { _ = json.NewEncoder(w).Encode(scripts) })
	mux.HandleFunc("POST /printed", func(_ http.ResponseWriter, r *http.Request) {
		text, _ := io.ReadAll(r.Body)
		printed <- text
	})
	site := httptest.NewServer(mux)
	defer site.Close()

	// The browser stays for as long as its debugging pipe is open. A signal might reach only
	// the script that starts it, while a pipe closes even if the test is killed.
	theirs, ours, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer theirs.Close()
	unread, err := os.Create(filepath.Join(t.TempDir(), "replies")) // to commands, of which there are none
	if err != nil {
		t.Fatal(err)
	}
	defer unread.Close()
	cmd := exec.Command(browser, "--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking",
		"--remote-debugging-pipe", "--user-data-dir="+t.TempDir(), site.URL)
	cmd.ExtraFiles = []*os.File{theirs, unread}
	cmd.Stdout = io.Discard // which makes Run wait for its children too
	exited := make(chan error, 1)
	go func() { exited <- cmd.Run(); close(exited) }()
	defer func() { _, _ = ours.Close(), <-exited }()
	select {
	case text := <-printed:
		for line := range strings.Lines(string(text)) {
			outcomes = append(outcomes, decode[papertest.Outcome](t, line))
		}
	case err := <-exited:
		t.Fatalf("the browser left with no outcome: %v", err)
	case <-time.After(3 * time.Minute):
		t.Fatal("gave up waiting for the browser")
	}
	return outcomes
}

func TestPoint4ABrowserOfflineAgreesWithTheServer(t *testing.T) {
	t.Parallel()
	sample := papertest.Script{Game: "library-walk", Commands: slices.Insert(papertest.Sample(), 3, papertest.Move("p2", 1), papertest.Move("p1", -1))}
	runs := []*lossyRun{{Script: sample, random: engine.NewRandom(4, 0)}}
	for seed := range uint64(3) {
		runs = append(runs, composeRun(t, seed, 40))
	}
	var scripts []papertest.Script
	for _, run := range runs {
		scripts = append(scripts, run.Script)
	}
	outcomes := inBrowser(t, scripts)
	if len(outcomes) != len(runs) || outcomes[0].Count != 23 {
		t.Fatalf("the browser's outcomes are %+v", outcomes)
	}
	for i, run := range runs {
		run.want = outcomes[i]
	}
	playLossily(t, runs, 1)
}
