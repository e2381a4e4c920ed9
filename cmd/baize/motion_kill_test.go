package main

import (
	"encoding/csv"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/baize-games/baize/internal/api"
	"github.com/baize-games/baize/internal/motion"
	"github.com/baize-games/baize/internal/motion/motiontest"
	"github.com/baize-games/baize/internal/server/servertest"
	"github.com/baize-games/baize/internal/store"
)

func (p program) testKilledExport(t *testing.T) {
	t.Parallel() // most of it is waiting for a lease to run out
	const results = 10_000
	data := t.TempDir()
	s := p.serve(t, "--data", data, "--no-rate-limits")
	ann := servertest.Stranger(t, s.url).SignIn("POST /user/register", servertest.JSON{"email": "ann@example.org", "username": "=1+1", "password": "correct horse"})
	db, err := store.Open(t.Context(), data)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	motiontest.Fill(t, db, results, time.Minute, ann.ID)

	var path string
	look := func() api.MotionExport { return servertest.Call[api.MotionExport](ann, "GET "+path, nil) }
	// On a busy machine an export may be done before the signal comes, and then another is needed.
	for written := results; written == results; {
		id := servertest.Call[api.MotionExport](ann, "POST /motion/exports", servertest.JSON{}).ID
		path = "/motion/exports/" + id
		servertest.Eventually(t, "the export has begun", func() bool { return look().Rows > 0 })
		_ = s.stop(t, os.Kill) // whose error says that it was killed
		if err := db.QueryRowContext(t.Context(), `SELECT written FROM motion_exports WHERE id = $1`, id).Scan(&written); err != nil {
			t.Fatal(err)
		}
		t.Logf("killed after %d of %d results", written, results)
		s = p.serve(t, "--data", data, "--no-rate-limits")
		ann.URL = s.url
	}

	servertest.Eventually(t, "the export is ready", func() bool { return look().State == motion.Ready })
	file, err := ann.Try("GET "+path+"/file", nil)
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(file.Body)).ReadAll()
	if err != nil || len(rows) != 1+results {
		t.Fatalf("the file has %d rows, %v", len(rows), err)
	}
	seen := map[string]bool{}
	for _, row := range rows[1:] {
		if seen[row[0]] || row[1] != "'=1+1" {
			t.Fatalf("the row %q is repeated or unguarded", row)
		}
		seen[row[0]] = true
	}
}
