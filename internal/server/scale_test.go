//go:build unix

package server

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/baize-games/baize/internal/api"
	. "github.com/baize-games/baize/internal/server/servertest"
	"github.com/baize-games/baize/internal/store/localpg"
)

var (
	scaleAccounts = flag.Int("scale-accounts", 100_000, "how many accounts BenchmarkScale's full server has")
	scaleFolder   = flag.String("scale-folder", "../../.bench-scale", "where BenchmarkScale keeps its data between runs")
)

// BenchmarkScale compares a nearly empty server with one that has 100,000 accounts, 10,000 games
// and a million finished matches. It times start-up, the sweeps, the commands, the app's files
// and every route of the API's description.
//
//	go test ./internal/server -run '^$' -bench Scale/SQLite -benchtime 1x -timeout 0
func BenchmarkScale(b *testing.B) {
	WaitForReplies()
	program := filepath.Join(b.TempDir(), "baize")
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", program, "../../cmd/baize").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	for _, part := range []struct {
		name string
		run  func(*trial)
	}{{"SQLite", (*trial).serve}, {"PostgreSQL", (*trial).servePostgres}, {"Backups", (*trial).backUp}} {
		b.Run(part.name, func(b *testing.B) {
			empty, full := map[string]cost{}, map[string]cost{}
			defer compare(os.Stdout, empty, full)
			run := func(accounts int, costs map[string]cost) {
				t := &trial{b: b, program: program, data: b.TempDir(), stopwatch: stopwatch{costs: costs}}
				t.must(os.CopyFS(t.data, os.DirFS(seeded(b, accounts))))
				part.run(t)
			}
			run(0, empty)
			run(*scaleAccounts, full)
		})
	}
}

// seeded returns a data folder with so many accounts, which it makes unless an earlier run has.
func seeded(b *testing.B, accounts int) string {
	dir := filepath.Join(*scaleFolder, strconv.Itoa(accounts))
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		partial := dir + ".partial"
		if err := os.RemoveAll(partial); err != nil {
			b.Fatal(err)
		}
		if seedOneOfEach(b, partial); accounts > 0 {
			multiply(b, partial, accounts)
		}
		if err := os.Rename(partial, dir); err != nil {
			b.Fatal(err)
		}
	}
	return dir
}

// A trial times things on a copy of a seeded folder.
type trial struct {
	stopwatch
	b                       *testing.B
	program, data, database string
}

func (t *trial) must(err error) {
	t.b.Helper()
	if err != nil {
		t.b.Fatal(err)
	}
}

// command times a run of the program, whose first arguments name the row.
func (t *trial) command(name string, more ...string) {
	cmd := exec.Command(t.program, append(strings.Fields(name), more...)...)
	cmd.Env = []string{"BAIZE_DATA=" + t.data, "BAIZE_DATABASE=" + t.database}
	began := time.Now()
	if output, err := cmd.CombinedOutput(); err != nil {
		t.b.Fatalf("%s: %v\n%s", name, err, output)
	}
	t.note("baize "+name, cost{time.Since(began), cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()})
}

func (t *trial) backUp() {
	file := filepath.Join(t.b.TempDir(), "backup")
	t.command("backup", file)
	t.command("restore", file, "--data", t.b.TempDir())
}

func (t *trial) servePostgres() {
	postgres, err := localpg.Start(t.b.Context(), localpg.Config{})
	t.must(err)
	t.b.Cleanup(func() { t.must(postgres.Close()) })
	t.database = postgres.URL("postgres")
	t.command("copy-to-postgres")
	t.serve()
}

func (t *trial) serve() {
	ctx := t.b.Context()
	f := start(t.b, withContent(t.b, armed), func(c *Config) { c.Data, c.Database, c.NoRateLimits = t.data, t.database, true })
	defer func() { f.stop() }()
	f.exec(`UPDATE rooms SET changed_at = $1`, time.Now().UnixMilli()) // or they would be swept
	t.note("a stop and a start", meanCostOf(50, func() { f.restart() }))
	sweep := func() { t.must(errors.Join(f.sweepMemory(ctx), f.sweepDatabase(ctx))) }
	sweep() // of all that has come due since the folder was seeded
	t.note("the sweeps", leastCostOf(sweep))
	t.note("an idle second", leastCostOf(func() { time.Sleep(time.Second) }))

	front := httptest.NewServer(t.around(f.handler(ctx)))
	defer front.Close()
	f.url = front.URL
	owner := f.stranger().SignIn("POST /user/login", JSON{"email": "Owner", "password": secretWord})
	latest := Call[[]api.Record](owner, "GET /replays/history?limit=1", nil)[0]
	t.command("replay", latest.ID)
	t.command("world audit")
	t.command("user export Owner", filepath.Join(t.b.TempDir(), "export"))
	for _, line := range []string{"reset-password Model", "ban Model", "unban Model", "set-role Owner admin"} {
		t.command("user " + line)
	}
	t.files(f.url)
	t.hardCases(f, owner, latest.RuleID)
	t.command("user set-role Owner user")

	f.visitEveryRoute(owner)
}

// files fetches every file of the app, as a browser would.
func (t *trial) files(url string) {
	get := func(row, path string) {
		r, _ := http.NewRequest(http.MethodGet, url+path, nil)
		r.Header.Set(timedAs, row)
		reply, err := http.DefaultClient.Do(r)
		t.must(err)
		if _ = reply.Body.Close(); reply.StatusCode != http.StatusOK {
			t.b.Errorf("%s: %s", path, reply.Status)
		}
	}
	for _, path := range []string{"/", "/healthz", "/readyz"} {
		get("GET "+path, path)
	}
	for row, pattern := range map[string]string{"the app's slowest file": "dist/assets/*", "the pose model's slowest file": "model/*_*"} {
		names, err := fs.Glob(os.DirFS("../../web"), pattern)
		t.must(err)
		for _, name := range names {
			get(row, "/"+strings.TrimPrefix(name, "dist/"))
		}
	}
}

// hardCases are the uses of routes that have most to read: the game that has most of the
// matches, last pages, and searches that find nothing.
func (t *trial) hardCases(f *fixture, owner *Client, game string) {
	values := strings.NewReplacer("GAME", game, "LAST_GAME", fmt.Sprint(*scaleAccounts/10-100), "LAST_USER", fmt.Sprint(*scaleAccounts-100))
	for path := range strings.FieldsSeq(`
		/history?ruleId=GAME /history?outcome=draw /history?with=nobody /history?limit=100 /replays/history?limit=500
		/leaderboards/GAME?limit=100 /rules/published/GAME/rooms /room/open
		/rules/published?keyword=nothing /rules/published?offset=LAST_GAME /rules/published?type=board
		/admin/games?keyword=nothing /admin/games?sanctioned=true /admin/games?offset=LAST_GAME
		/admin/users?keyword=nothing /admin/users?sanctioned=true /admin/users?offset=LAST_USER
		/motion/leaderboard?mode=fruit&pageSize=100 /motion/history?mode=baduanjin
		/world/players?q=model /world/players?q=nothing /world/rank?offset=LAST_USER`) {
		owner.With(timedAs, "GET "+path).Want("GET "+values.Replace(path), nil, 200)
	}
	t.note("connecting to /ws", leastCostOf(func() {
		socket := owner.Connect("")
		socket.Drain()
		_ = socket.CloseNow()
	}))

	guest := f.guest("Passing")
	table := guest.Gather(game, 0).Start()
	table.Move(0)
	t.note("the move that ends a match of GAME", costOf(func() { table.Move(1) }))
	guest.With(timedAs, "a guest with a match signs in as Owner").Want("POST /user/login", JSON{"email": "Owner", "password": secretWord}, 200)
	owner.Want("POST /room/leave", nil, 200)
	owner.With(timedAs, "POST /room/quick-match for GAME").Want("POST /room/quick-match", JSON{"ruleId": game}, 200)
	owner.Want("POST /room/leave", nil, 200)
}
