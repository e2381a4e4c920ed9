package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/baize-games/baize/internal/store/storetest"
)

func TestEveryReleasesDataGoesOnInPostgres(t *testing.T) {
	p := buildProgram(t)
	eachRelease(t, func(t *testing.T, r *release) {
		data, database := r.unpack(t), storetest.EmptyPostgres(t)
		copying := baize("copy-to-postgres --data", data, "--database", database)
		copying.succeeds(t, "match_log", "Copied and verified", "!match_journal", "!U+FFFD", "!left out")
		copying.fails(t, "already holds data")

		r.replay(t, "--database", database)
		r.playOn(t, p.serve(t, "BAIZE_DATABASE="+database))
		p.run(t, true, []string{"replay", r.Running, "BAIZE_DATABASE=" + database, "BAIZE_DATA=" + data}, "!has not ended", holds)
		baize("user ban Bo --database", database).succeeds(t)

		// The folder has seen none of that.
		baize("replay --data", data, r.Running).succeeds(t, "has not ended")
		s := p.serve(t, "--data", data)
		baize("copy-to-postgres --data", data, "--database", database).fails(t, "another server is using it")
		r.playOn(t, s)
	})
}

func TestCommandsSayWhereDataMustBe(t *testing.T) {
	const url = "postgres://ann:hunter2@127.0.0.1/baize?sslmode=odd" // which is refused before anything is dialled
	data := dataWith(t, `SELECT 1`)
	inFolder(t, nil)
	for line, want := range map[string]string{
		"backup --database " + url:                               "pg_dump",
		"restore file --database " + url:                         "pg_restore",
		"backup --data " + url:                                   "give a URL with --database",
		"restore file --data " + url:                             "give a URL with --database",
		"user unban ann --data " + url:                           "give a URL with --database",
		"user unban ann --database folder":                       "must be a URL",
		"user unban ann --database=":                             "must be a URL",
		"user unban ann --data . --database " + url:              "not both",
		"replay ID --database " + url:                            "not valid",
		"copy-to-postgres --database " + url:                     "name the server's data folder",
		"copy-to-postgres --data " + data:                        "must be a URL",
		"copy-to-postgres --data " + url:                         "give a URL with --database",
		"copy-to-postgres --data " + data + " --database " + url: "nothing was copied",
	} {
		baize(line).fails(t, want, "!hunter2")
	}
	if files, _ := os.ReadDir("."); len(files) > 0 {
		t.Errorf("the commands left %v", files)
	}

	// A folder that a server has left behind is not backed up by mistake.
	t.Setenv("BAIZE_DATA", data)
	t.Setenv("BAIZE_DATABASE", url)
	baize("backup").fails(t, "pg_dump")
	baize("backup --data", data, filepath.Join(t.TempDir(), "backup")).succeeds(t)
}
