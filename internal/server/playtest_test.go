package server

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/baize-games/baize/internal/api"
	"github.com/baize-games/baize/internal/lab"
	. "github.com/baize-games/baize/internal/server/servertest"
)

const startPlaytest = "POST /playtests"

// slowJob would take hours.
var slowJob = JSON{"ruleId": "hearts", "games": lab.MaxGames, "bots": []string{"hard"}}

func awaitJob(c *Client, id string, status lab.Status) (job api.Playtest) {
	c.T.Helper()
	Eventually(c.T, "the playtest is "+string(status), func() bool {
		job = Call[api.Playtest](c, "GET /playtests/"+id, nil)
		return job.Status == status
	})
	return job
}

func runJob(c *Client, form JSON) api.Playtest {
	c.T.Helper()
	return awaitJob(c, Call[api.Playtest](c, startPlaytest, form).ID, lab.Done)
}

func page(c *Client, job api.Playtest) Reply {
	c.T.Helper()
	reply, err := c.ByCookie().Try("GET "+strings.TrimPrefix(job.ReportURL, "/api"), nil)
	if err != nil || reply.Status != 200 {
		c.T.Fatalf("the page is %v, %v", reply, err)
	}
	return reply
}

func TestAPlaytestFindsTheKnownOdds(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann, form := f.guest("Ann"), JSON{"ruleId": "tic-tac-toe", "games": 5000, "seed": 7}
	job := runJob(ann, form)
	report := job.Reports[0]
	if job.Progress != 1 || report.Games != 5000 || report.Seed != 7 || math.Abs(report.Seats[0].WinRate-0.585) > 0.03 {
		t.Errorf("the job is %+v", job)
	}
	if again := runJob(ann, form); !reflect.DeepEqual(again.Reports, job.Reports) {
		t.Errorf("the same seed gave %+v", again.Reports)
	}
	ann.Want("GET /playtests", nil, 200, job.ID, `!"reports"`)

	f.register("ann")
	member := ann.SignIn("POST /user/login", JSON{"email": "ann", "password": secretWord})
	member.Want("GET /playtests/"+job.ID, nil, 200)
	f.restart(member)
	Holds(t, page(member, job).Body, "5,000")
	if err := f.api.Lab.Sweep(t.Context(), time.Now().Add(time.Minute)); err != nil {
		t.Fatal(err)
	}
	member.Want("GET /playtests/"+job.ID, nil, 404, "unknown_playtest")
}

func TestAPlaytestOfADraftReportsItsFaults(t *testing.T) {
	t.Parallel()
	ann := start(t).guest("Ann")
	id := Call[api.Draft](ann, "POST /rules/drafts", JSON{"name": "<script>alert(1)</script>", "design": fragile}).ID
	job := runJob(ann, JSON{"draftId": id, "games": 200, "compare": "players", "playerCount": 3})
	three, two := job.Reports[0], job.Reports[1]
	if three.Label != "3 players" || three.Faults == 0 || two.Label != "2 players" || two.Faults != 0 {
		t.Fatalf("the reports are %+v", job.Reports)
	}
	Holds(t, fmt.Sprint(two.Unreached), "p.score = 99")
	Holds(t, fmt.Sprint(replay(t, fragile, three.Failures[0].Scenario)), "division by zero")

	reply := page(ann, job)
	Holds(t, reply.Body, "<!doctype html>", "division by zero", "&lt;script&gt;", "!<script")
	Holds(t, fmt.Sprint(reply.Header), "text/html; charset=utf-8", "sandbox; default-src 'none'", "nosniff", "no-store")
}

func TestAPlaytestComparesAnOptionsValues(t *testing.T) {
	t.Parallel()
	job := runJob(start(t).guest("Ann"), JSON{"ruleId": "hearts", "games": 50, "compare": "LENGTH", "options": JSON{"LENGTH": "to 100"}})
	long, short := job.Reports[0], job.Reports[1]
	if long.Options["LENGTH"] != "to 100" || short.Label != "LENGTH=one deal" || long.Moves < 3*short.Moves || job.Differences == nil {
		t.Errorf("%s took %d moves and %s %d, with the differences %v", long.Label, long.Moves, short.Label, short.Moves, job.Differences)
	}
}

func TestPlaytestRefusals(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann, eve := f.guest("Ann"), f.guest("Eve")
	id, unlisted := ann.Publish(highCard, 2)
	job := "/playtests/" + runJob(ann, JSON{"ruleId": unlisted, "games": 10, "bots": []string{"easy", "random"}}).ID
	hearts := func(name string, value any) JSON { return JSON{"ruleId": "hearts", name: value} }
	follow(t, []step{
		{f.stranger(), startPlaytest, hearts("games", 1), 401, nil},
		{eve, startPlaytest, JSON{"draftId": id}, 403, nil},
		{eve, startPlaytest, JSON{"ruleId": unlisted}, 404, has("unknown_rule")},
		{eve, "GET " + job, nil, 404, nil},
		{eve, "GET " + job + "/report.html", nil, 404, nil},
		{eve, "POST " + job + "/cancel", nil, 404, nil},
		{eve, "GET /playtests", nil, 200, has(`"data":[]`)},
		{ann, "POST " + job + "/cancel", nil, 200, has(`"status":"done"`, `"bot":"search:30"`)},

		{ann, startPlaytest, JSON{}, 400, has("either a draft or a game")},
		{ann, startPlaytest, hearts("draftId", id), 400, has("either a draft or a game")},
		{ann, startPlaytest, JSON{"draftId": draft(ann, "game(")}, 422, has("invalid_rules")},
		{ann, startPlaytest, hearts("games", lab.MaxGames+1), 400, has("at most 100000")},
		{ann, startPlaytest, hearts("games", -1), 400, nil},
		{ann, startPlaytest, hearts("seed", -1), 400, nil},
		{ann, startPlaytest, hearts("bots", []string{"search:10001"}), 400, has("up to 10000")},
		{ann, startPlaytest, hearts("bots", []string{"easy", "easy"}), 400, has("2 bots for 4 seats")},
		{ann, startPlaytest, hearts("playerCount", 9), 400, has("invalid_player_count")},
		{ann, startPlaytest, hearts("options", JSON{"SPEED": "fast"}), 400, has("invalid_options", "SPEED")},
		{ann, startPlaytest, hearts("compare", "SPEED"), 400, has("SPEED")},
	})
}

func TestPlaytestsAreBounded(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann := f.guest("Ann")
	running := awaitJob(ann, Call[api.Playtest](ann, startPlaytest, slowJob).ID, lab.Running)
	queued := "/playtests/" + Call[api.Playtest](ann, startPlaytest, slowJob).ID
	ann.Want(startPlaytest, slowJob, 429, "too_many_playtests")
	for range lab.DefaultOpen - 2 {
		f.guest("Guest").Want(startPlaytest, slowJob, 200)
	}
	bob := f.guest("Bob")
	bob.Want(startPlaytest, slowJob, 503, "lab_busy")

	// Meanwhile people publish, and bots play.
	cat, table := f.against(greed)
	cat.AwaitTurn(table.MatchID)

	ann.Want("GET "+queued+"/report.html", nil, 409, "no_report")
	ann.Want("POST "+queued+"/cancel", nil, 200, `"status":"cancelled"`, "!reportUrl")
	ann.Want("POST /playtests/"+running.ID+"/cancel", nil, 200, `"status":"cancelled"`, "interrupted", "!null")
	Holds(t, page(ann, awaitJob(ann, running.ID, lab.Cancelled)).Body, "interrupted")
	bob.Want(startPlaytest, slowJob, 200)

	f.restart(bob) // which would not return if they ran on
	bob.Want("GET /playtests", nil, 200, `"status":"interrupted"`)
}

func TestOnlyTheLatestPlaytestsAreKept(t *testing.T) {
	t.Parallel()
	ann := start(t).guest("Ann")
	var ids []string
	for range 11 {
		ids = append(ids, runJob(ann, JSON{"ruleId": "tic-tac-toe", "games": 1}).ID)
	}
	ann.Want("GET /playtests", nil, 200, "!"+ids[0], ids[1], ids[10])
}

func TestAPlaytestStopsAtItsTimeLimit(t *testing.T) {
	t.Parallel()
	job := runJob(start(t, func(c *Config) { c.PlaytestTime = time.Second }).guest("Ann"), slowJob)
	Holds(t, job.Reports[0].Stopped, "time limit of 1s")
}
