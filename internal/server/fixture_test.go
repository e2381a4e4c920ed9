package server

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/baize-games/baize/internal/catalog"
	. "github.com/baize-games/baize/internal/server/servertest"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/store/storetest"
	"github.com/baize-games/baize/rules/load"
)

// A fixture is a real server on a loopback port, with a database of its own: PostgreSQL if
// storetest.OnPostgres, unless the test has brought a data folder.
type fixture struct {
	*Server
	t    testing.TB
	url  string
	stop func()
	log  testLog
}

// start runs a server until the test ends, and fails the test if the server
// logged an error that the test has not taken.
func start(t testing.TB, adjust ...func(*Config)) *fixture {
	t.Helper()
	f := &fixture{t: t}
	// However busy the machine, a bot that is given no deadline gets to think.
	own := t.TempDir()
	cfg := Config{Data: own, BotWait: time.Hour, Log: slog.New(slog.NewTextHandler(&f.log, nil))}
	for _, a := range adjust {
		a(&cfg)
	}
	if storetest.OnPostgres() && cfg.Database == "" && cfg.Data == own {
		cfg.Database = stocked(t)
	}
	f.run(cfg, "127.0.0.1:0")
	t.Cleanup(func() {
		f.stop()
		Holds(t, f.log.take(), "!level=ERROR")
	})
	return f
}

// stocked returns a PostgreSQL database that has the bundled games, which are slow to install.
var stocked = storetest.Template(func(ctx context.Context, db *store.DB) error { return catalog.New(db, nil).InstallBundled(ctx) })

// onSQLite is for a test that handles SQLite's files, or holds up its one writer.
func onSQLite(t testing.TB) func(*Config) { return func(c *Config) { c.Data = t.TempDir() } }

// remains is for a server that runs on what a kill would leave of f's files.
func (f *fixture) remains(c *Config) {
	c.Data = f.t.TempDir()
	for _, name := range []string{store.FileName, store.FileName + "-wal"} {
		copyFile(f.t, filepath.Join(f.cfg.Data, name), filepath.Join(c.Data, name))
	}
}

func (f *fixture) run(cfg Config, addr string) {
	f.t.Helper()
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		f.t.Fatal(err)
	}
	if f.Server, err = Open(f.t.Context(), cfg); err != nil {
		f.t.Fatal(err)
	}
	storetest.Strain(f.t, f.db)
	f.url = "http://" + listener.Addr().String()
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error, 1)
	go func() { served <- f.Serve(ctx, listener) }()
	f.stop = sync.OnceFunc(func() {
		cancel()
		if err := <-served; err != nil {
			f.t.Error(err)
		}
	})
}

// restart stops the server, if it is running, and runs it again on a new port,
// where it takes the given clients.
func (f *fixture) restart(clients ...*Client) {
	f.t.Helper()
	f.stop()
	f.run(f.cfg, "127.0.0.1:0")
	for _, c := range clients {
		c.URL = f.url
	}
}

func (f *fixture) stranger() *Client         { return Stranger(f.t, f.url) }
func (f *fixture) guest(name string) *Client { return Guest(f.t, f.url, name) }
func (f *fixture) play(text string) *Table   { return Play(f.t, f.url, text, 0) }

// unvetted returns a host and a game of theirs that publishing would refuse. It
// stands for rules with a fault that random play did not come upon.
func (f *fixture) unvetted(text string) (host *Client, ruleID string) {
	f.t.Helper()
	design, problems := load.Design([]byte(text), load.About{})
	if design == nil {
		f.t.Fatal(problems)
	}
	host = f.guest("Host")
	_, ruleID = host.Publish(highCard, 2)
	f.exec(`UPDATE game_versions SET design = $1, player_count = $2, min_players = $2, max_players = $2 WHERE game_id = $3`,
		store.JSON{Of: design}, design.Players.Min, ruleID)
	return host, ruleID
}

func (f *fixture) playUnvetted(text string, roundTime int) *Table {
	f.t.Helper()
	host, ruleID := f.unvetted(text)
	return host.Gather(ruleID, roundTime).Start()
}

const secretWord = "correct horse"

// register signs up name@example.org with secretWord as the password.
func (f *fixture) register(name string) *Client {
	return f.stranger().SignIn("POST /user/register", signUp(name))
}

func signUp(name string) JSON {
	return JSON{"email": name + "@example.org", "username": name, "password": secretWord}
}

// exec tampers with the database, in which every move is then in its match's log.
func (f *fixture) exec(query string, args ...any) {
	f.t.Helper()
	flushed := f.api.Matches.Flush(f.t.Context())
	if strings.Contains(query, "match_log") {
		storetest.Unpage(f.t, f.db)
	}
	if err := errors.Join(flushed, f.db.Write(f.t.Context(), func(ctx context.Context, tx *store.Tx) error {
		subjects, err := store.Select(ctx, tx, store.Column[string], `SELECT user_id FROM sessions UNION SELECT code FROM rooms UNION SELECT id FROM games`)
		for _, id := range subjects {
			tx.Touch(id) // as the statement may be about any of them
		}
		return errors.Join(err, tx.Exec(ctx, query, args...))
	})); err != nil {
		f.t.Fatal(err)
	}
}

// failOn has the database fail a kind of change, such as "INSERT ON users", as if its disk were full.
func (f *fixture) failOn(change string) (mend func()) {
	f.t.Helper()
	if !f.db.Postgres() {
		f.exec(`CREATE TRIGGER full_disk BEFORE ` + change + ` BEGIN SELECT RAISE(ABORT, 'the disk is full'); END`)
		return func() { f.exec(`DROP TRIGGER full_disk`) }
	}
	f.exec(`CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE ''the disk is full''; END'`)
	f.exec(`CREATE TRIGGER full_disk BEFORE ` + change + ` FOR EACH ROW EXECUTE FUNCTION full_disk()`)
	return func() { f.exec(`DROP FUNCTION full_disk CASCADE`) }
}

// columns returns every table's name with each of its columns'.
func (f *fixture) columns() [][2]string {
	f.t.Helper()
	query := `SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' ORDER BY t.name`
	if f.db.Postgres() {
		query = `SELECT table_name, column_name FROM information_schema.columns WHERE table_schema = current_schema() ORDER BY table_name`
	}
	columns, err := store.Select(f.t.Context(), f.db, func(c *[2]string) []any { return []any{&c[0], &c[1]} }, query)
	if err != nil {
		f.t.Fatal(err)
	}
	return columns
}

// A step is a request, and what must and must not come back, as for Client.Want.
type step struct {
	who     *Client
	request string
	body    any
	status  int
	texts   []string
}

func has(texts ...string) []string { return texts }

func follow(t *testing.T, steps []step) {
	t.Helper()
	for i, s := range steps {
		failed := t.Failed()
		if s.who.Want(s.request, s.body, s.status, s.texts...); t.Failed() && !failed {
			t.Logf("that was step %d: %s", i, s.request)
		}
	}
}

type testLog struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *testLog) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

// take returns what has been logged since the last call.
func (l *testLog) take() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	defer l.text.Reset()
	return l.text.String()
}

// highCard is a game of two moves, which seat 1 wins.
const highCard = `
game("High Card", players = 2)
deck = zone(cards(rank = range(1, 5)), seen_by = NOBODY)
table = zone(seen_by = EVERYONE)
player(hand = zone(seen_by = OWNER), score = 0)

def main():
    deal(deck, 2)
    for p in players:
        card = ask_card(p, p.hand, "Play a card")
        move(card, table)
        p.score = card.rank
`
