//go:build unix

package server

import (
	"cmp"
	"database/sql"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/baize-games/baize/internal/api"
	. "github.com/baize-games/baize/internal/server/servertest"
	"github.com/baize-games/baize/internal/store"
)

// seedOneOfEach makes, through the API, the rows that multiply copies. Owner publishes a game
// and plays it against Model, who also has a character, a motion result and an open room.
func seedOneOfEach(b *testing.B, dir string) {
	f := start(b, withContent(b, armed), func(c *Config) { c.Data = dir })
	defer f.stop()
	owner, model := f.register("Owner"), f.register("Model")
	game := Call[api.Publication](owner, "POST /rules/drafts/"+draft(owner, highCard)+"/submit-review", nil).RuleID
	model.Want("POST /room/join", JSON{"code": Call[api.Room](owner, "POST /room/create", JSON{"ruleId": game}).Code}, 200)
	(&Table{Players: []*Client{owner, model}}).Start().Finish()
	owner.Want("POST /room/leave", nil, 200)
	model.Want("POST /room/create", JSON{"ruleId": game, "listed": true}, 200)
	incarnate(model, "Model")
	saveMotion(model, fruitResult(100, 10, 0, 1))
}

// A copying repeats the rows of a table that meet a condition, for each i from 1. Columns
// that it does not name keep their values.
type copying struct {
	table, where string
	times        int
	columns      map[string]string
}

// idOf is SQL for an id as long as a real one.
func idOf(prefix, number string) string { return fmt.Sprintf(`printf('%s%%025d', %s)`, prefix, number) }

// copyings lists what a server with that many accounts holds: a tenth as many games, and ten
// times as many matches. Owner has played 1 match in 19, and Owner's game has 3 in 5.
func copyings(accounts int) []copying {
	const (
		owner = `(SELECT id FROM users WHERE login = 'owner')`
		model = `(SELECT id FROM users WHERE login = 'model')`
		now   = `(unixepoch() * 1000)`
		guest = `i % 3 = 0`
	)
	games, matches, rooms := accounts/10, accounts*10, accounts/100
	user, game, draft, match, session := idOf("U", "i"), idOf("G", "i"), idOf("D", "i"), idOf("M", "i"), idOf("S", "i")
	// player is a different one for each seat of match i.
	player := func(seat string) string {
		return fmt.Sprintf(`IIF(%s = 0 AND i %% 19 = 0, %s, %s)`, seat, owner, idOf("U", fmt.Sprintf(`1 + (i * 7919 + %s * (1 + i %% 97)) %% %d`, seat, accounts)))
	}
	played := fmt.Sprintf(`IIF(i %% 5 < 3, game_id, %s)`, idOf("G", fmt.Sprintf(`1 + i %% IIF(i %% 19 = 0, 100, %d)`, games)))
	earlier := func(column string) string { return fmt.Sprintf(`%s - (%d - i) * 60000`, column, matches) }
	type set = map[string]string
	return []copying{
		{"users", `login = 'model'`, accounts, set{
			"id": user, "name": `'Player ' || i`, "folded_name": `'player ' || i`, "created_at": `created_at - i * 60000`, "review_at": now + ` + i * 800`,
			"login": `IIF(` + guest + `, NULL, 'player ' || i)`, "email": `IIF(` + guest + `, NULL, i || '@example.org')`,
		}},
		{"sessions", `user_id = ` + model, accounts, set{"id": `printf('%064d', i)`, "user_id": user, "used_at": `used_at - i * IIF(` + guest + `, 600000, 1000)`}},
		{"drafts", `TRUE`, games, set{"id": draft, "owner_id": user, "game_id": game}},
		{"draft_revisions", `TRUE`, games, set{"draft_id": draft}},
		{"games", `owner_id <> ''`, games, set{"id": game, "owner_id": user}},
		{"game_versions", `game_id IN (SELECT id FROM games WHERE owner_id <> '')`, games, set{"game_id": game, "name": `name || ' ' || i`}},
		{"showcases", `game_id IN (SELECT id FROM games WHERE owner_id <> '')`, games, set{"game_id": game, "precedence": `precedence - i`, "keywords": `keywords || ' ' || i`}},
		{"rooms", `TRUE`, rooms, set{"id": idOf("R", "i"), "code": `'R' || i`}},
		{"room_members", `TRUE`, rooms, set{"room_id": idOf("R", "i"), "user_id": user}},

		{"matches", `TRUE`, matches, set{"id": match, "game_id": played, "started_at": earlier("started_at"), "ended_at": earlier("ended_at")}},
		{"match_seats", `TRUE`, matches, set{"match_id": match, "user_id": player("seat"), "started_at": earlier("started_at")}},
		{"match_log", `TRUE`, matches, set{"match_id": match}},
		{"results", `TRUE`, matches, set{
			"match_id": match, "user_id": player("(user_id = " + model + ")"), "game_id": played, "ended_at": earlier("ended_at"),
			"rated": fmt.Sprintf(`1 + ROW_NUMBER() OVER (PARTITION BY %s, %s ORDER BY i)`, player("(user_id = "+model+")"), played),
		}},

		{"motion_sessions", `TRUE`, accounts, set{"id": session, "user_id": `IIF(i % 19 = 0, ` + owner + `, ` + user + `)`, "finished_at": `finished_at - i * 60000`}},
		{"motion_consents", `TRUE`, accounts, set{"session_id": session}},
		{"motion_results", `TRUE`, accounts, set{"session_id": session}},
		{"world_characters", `TRUE`, accounts, set{"id": `id + i`, "user_id": user, "name": `name || i`, "folded_name": `folded_name || i`}},
		{"campaign_generals", `TRUE`, accounts, set{"id": `id + i`}},
		{"world_holdings", `TRUE`, accounts, set{"id": `id + i`}},
		{"ladders", `TRUE`, accounts, set{"member": `member + i`}},
	}
}

// sums brings up to date what the server derives from the rows that were copied.
const sums = `
	DELETE FROM tallies; DELETE FROM skills; DELETE FROM rankings; DELETE FROM ranking_counts; DELETE FROM ladder_runs;
	INSERT INTO tallies SELECT user_id, game_id, COUNT(*), SUM(outcome = 'win'), 0, COUNT(*), SUM(score), MAX(ended_at) FROM results GROUP BY 1, 2;
	INSERT INTO skills SELECT user_id, game_id, 25, 5, played FROM tallies;
	INSERT INTO rankings SELECT IIF(matches < 5, 'provisional/', 'rating/') || game_id, user_id, rowid * 7919 % 2000 FROM skills ORDER BY 1, 2;
	INSERT INTO rankings SELECT 'motion/' || mode || '/' || rules_version, user_id, rowid % 70 * 10 FROM motion_sessions GROUP BY user_id;
	INSERT INTO motion_listed SELECT DISTINCT user_id FROM motion_sessions;
	INSERT INTO ranking_counts SELECT board, score, COUNT(*) FROM rankings GROUP BY 1, 2;
	INSERT INTO ladder_runs SELECT ladder, IIF(run = 0, -1 << 63, depth), IIF(run = 0, -1 << 63, MIN(member)), COUNT(*)
		FROM (SELECT *, (ROW_NUMBER() OVER (PARTITION BY ladder ORDER BY depth, member) - 1) / 700 AS run FROM ladders) GROUP BY ladder, run;
	UPDATE world_flows SET created = created * (SELECT COUNT(*) FROM world_characters);
	UPDATE world_ids SET last = (SELECT MAX(id) FROM world_characters) WHERE kind = 'character'`

// multiply fills a folder that seedOneOfEach has made, with no care for crashes.
func multiply(b *testing.B, dir string, accounts int) {
	db, err := sql.Open("sqlite", filepath.Join(dir, store.FileName))
	if err != nil {
		b.Fatal(err)
	}
	defer db.Close()
	db.SetMaxOpenConns(1)
	run := func(statements string) {
		if _, err := db.Exec(statements); err != nil {
			b.Fatalf("%v in %s", err, statements)
		}
	}
	run(`PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -1000000`)
	for _, c := range copyings(accounts) {
		began := time.Now()
		columns, err := store.Select(b.Context(), db, store.Column[string], `SELECT name FROM pragma_table_info($1)`, c.table)
		if err != nil {
			b.Fatal(err)
		}
		for i, name := range columns {
			columns[i] = cmp.Or(c.columns[name], name)
		}
		run(fmt.Sprintf(`
			CREATE TEMP TABLE originals AS SELECT * FROM %[1]s WHERE %[2]s;
			WITH RECURSIVE series (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM series WHERE i < %[3]d)
			INSERT INTO %[1]s SELECT %[4]s FROM series CROSS JOIN originals;
			DROP TABLE originals`, c.table, c.where, c.times, strings.Join(columns, ", ")))
		fmt.Printf("seeded %s in %.0f s\n", c.table, time.Since(began).Seconds())
	}
	run(sums)
}
