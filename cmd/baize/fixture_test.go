package main

import (
	"database/sql"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/baize-games/baize/internal/api"
	. "github.com/baize-games/baize/internal/server/servertest"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/twin/papertest"
)

var recordRelease = flag.String("record-release", "", "add the data of a release, made by this `program`, to testdata/releases/new")

// A release is the data that one version left behind, with what is needed to use it.
// See testdata/releases/README.md.
type release struct {
	dir string

	People   map[string]person
	Matches  []string // every match and twin
	Running  string   // Ann's and Bo's, whose last moves are in the journal
	Game     string   // which Ann published from Draft
	Draft    string
	Pictures []string
	Twin     api.TwinKeys // stopped after twinEvents of the sample match
	// Answers has, by person and request, the part of each reply that does not change with time.
	Answers map[string]map[string]any
}

type person struct{ ID, Token string }

const (
	releaseBackup   = "baize.db.gz"
	releaseNotes    = "release.json"
	releasePassword = "correct horse"
	twinEvents      = 8
)

// eachRelease runs a test on every release's data.
func eachRelease(t *testing.T, test func(*testing.T, *release)) {
	notes, _ := filepath.Glob(filepath.Join("testdata", "releases", "*", releaseNotes))
	if len(notes) == 0 {
		t.Fatal("there is no release's data")
	}
	for _, file := range notes {
		r := &release{dir: filepath.Dir(file)}
		if err := json.Unmarshal([]byte(contentOf(t, file)), r); err != nil {
			t.Fatal(err)
		}
		t.Run(filepath.Base(r.dir), func(t *testing.T) { test(t, r) })
	}
}

func TestTheDataOfEveryReleaseOpensReplaysAndPlaysOn(t *testing.T) {
	if *recordRelease != "" {
		program(*recordRelease).record(t, filepath.Join("testdata", "releases", "new"))
	}
	p := buildProgram(t)
	eachRelease(t, func(t *testing.T, r *release) {
		data := r.unpack(t)
		r.replay(t, "--data", data)
		r.playOn(t, p.serve(t, "--data", data))
		r.replay(t, "--data", data)
	})
}

// unpack returns a data folder as the release left it, except that nothing has expired since.
func (r *release) unpack(t *testing.T) (data string) {
	t.Helper()
	data = t.TempDir()
	baize("restore --data", data, filepath.Join(r.dir, releaseBackup)).succeeds(t)
	tamper(t, data, fmt.Sprintf(`
		UPDATE sessions SET used_at = %[1]d;
		UPDATE rooms SET changed_at = %[1]d;
		UPDATE world_duels SET fought_at = %[1]d;
		UPDATE twins SET expires_at = %[2]d;
		UPDATE motion_exports SET expires_at = %[2]d;
		UPDATE campaign_state SET ends_at = 0`, time.Now().UnixMilli(), time.Now().Add(time.Hour).UnixMilli()))
	return data
}

// tamper runs statements on a data folder without migrating it.
func tamper(t *testing.T, data, statements string) {
	t.Helper()
	db, err := sql.Open("sqlite", filepath.Join(data, store.FileName))
	if err == nil {
		defer db.Close()
		_, err = db.Exec(statements)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// replay checks every log against its rules and its result, and the world's books.
func (r *release) replay(t *testing.T, where ...string) {
	t.Helper()
	for _, id := range r.Matches {
		baize("replay "+id, where...).succeeds(t, holds)
	}
	baize("world audit", where...).succeeds(t, "spirit_stone", "The books balance.")
}

func (r *release) client(t *testing.T, url, name string) *Client {
	c := Stranger(t, url)
	c.ID, c.Token = r.People[name].ID, r.People[name].Token
	return c
}

// playOn checks that a server answers as the release did, takes every feature a step further, and stops it.
func (r *release) playOn(t *testing.T, s *process) {
	t.Helper()
	for name, answers := range r.Answers {
		for request, want := range answers {
			if got := Call[any](r.client(t, s.url, name), request, nil); !covers(got, want) {
				t.Errorf("%s as %s: got\n%s\nwhich lacks some of\n%s", request, name, asJSON(got), asJSON(want))
			}
		}
	}
	ann, bo, nobody := r.client(t, s.url, "Ann"), r.client(t, s.url, "Bo"), Stranger(t, s.url)
	nobody.Want("POST /user/login", JSON{"email": "Ann", "password": releasePassword}, 200, ann.ID, `"role":"admin"`)
	nobody.Want("POST /user/login", JSON{"email": "Rogue", "password": releasePassword}, 403, "Spam")
	for _, path := range r.Pictures {
		if got, err := nobody.Try("GET /.."+path, nil); got.Status != 200 || got.Header.Get("Content-Type") != "image/png" {
			t.Errorf("%s: got %d, %v", path, got.Status, err)
		}
	}

	rated := func() int {
		games := Call[[]api.GameStatistics](bo, "GET /statistics", nil)
		return games[slices.IndexFunc(games, func(g api.GameStatistics) bool { return g.RuleID == r.Game })].Standing.Matches
	}
	before := rated()
	table := &Table{Players: []*Client{ann, bo}, MatchID: r.Running}
	table.Finish()
	table.Start().Finish()
	if after := rated(); after != before+2 {
		t.Errorf("two more matches took the rated ones from %d to %d", before, after)
	}

	ann.Want("PUT /rules/drafts/"+r.Draft, JSON{"design": laying + "# once more"}, 200)
	ann.Want("POST /rules/drafts/"+r.Draft+"/publish", nil, 200, r.Game)
	facilitateTwin(nobody, r.Twin, twinEvents, len(papertest.Sample()))
	bo.Want("POST /world/market/buy", JSON{"listingId": 2}, 200)
	bo.Want("POST /world/general/act", JSON{"action": "rest"}, 200)
	sliceFruit(ann, 50)
	ann.Want("GET /motion/leaderboard?mode=fruit", nil, 200, `"score":500`)
	_ = s.stop(t, os.Kill)
}

// covers reports whether a reply has all that an earlier one had. It may have more fields.
// A null stands for anything.
func covers(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		fields, _ := got.(map[string]any)
		for name, value := range want {
			if !covers(fields[name], value) {
				return false
			}
		}
		return true
	case []any:
		items, _ := got.([]any)
		return slices.EqualFunc(items, want, covers)
	}
	return want == nil || got == want
}

func asJSON(value any) []byte {
	text, _ := json.Marshal(value)
	return text
}
