//go:build suites

package hub

import (
	"flag"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os/exec"
	"testing"
	"time"
)

var suite = flag.String("suite", "", "the test-suite `folder` of socketio/socket.io-protocol or engine.io-protocol, with its packages installed")

// preload has a suite call the test's own port. It also has the suite's WebSocket client
// give one event a turn, as a browser does: the cases listen for one message at a time,
// and would miss the second of two that arrive together.
const preload = `
import { registerHooks } from "node:module";
registerHooks({
	load(url, context, next) {
		const module = next(url, context);
		if (!url.endsWith("/test-suite.js")) return module;
		const source = String(module.source).replace(/http:..localhost:\d+/, process.env.SERVER);
		if (!source.includes(process.env.SERVER)) throw new Error("cannot find the suite's address");
		return { ...module, source };
	},
});
let Client;
Object.defineProperty(globalThis, "WebSocket", {
	get: () => Client,
	set(Base) {
		Client = class extends Base {
			constructor(url) { super(url, { allowSynchronousEvents: false }); }
		};
	},
});
`

// TestProtocolSuite runs the protocols' own tests, with the latest mocha and ws in place of
// the versions that they pin, which are too old for this Node.js and for the preload.
func TestProtocolSuite(t *testing.T) {
	if *suite == "" {
		t.Fatal("name a suite's folder with -suite")
	}
	h := New(Config{
		AllowOrigin: func(*http.Request) bool { return true },
		Limits: Limits{
			PingInterval: 300 * time.Millisecond, PingTimeout: 200 * time.Millisecond, HandshakeTimeout: time.Second, MessageBytes: 1e6,
		},
	})
	server := httptest.NewServer(echoRoutes(h))
	defer server.Close()
	defer h.Close()

	mocha := exec.CommandContext(t.Context(), "node", "--import", "data:text/javascript,"+url.PathEscape(preload),
		"node_modules/mocha/bin/mocha.js", "--exit", "--reporter", "dot", "test-suite.js")
	mocha.Dir, mocha.Stdout, mocha.Stderr = *suite, t.Output(), t.Output()
	mocha.Env = append(mocha.Environ(), "SERVER="+server.URL)
	if err := mocha.Run(); err != nil {
		t.Error(err)
	}
}
