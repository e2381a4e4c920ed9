package server

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/api"
	"github.com/baize-games/baize/internal/room"
	. "github.com/baize-games/baize/internal/server/servertest"
)

// hostWins is a game of one move each, which seat 0 wins by 3 to 1.
const hostWins = `
game("Host Wins", players = 2)
player(score = 1)

def main():
    for p in players:
        ask(p, "Go on", action("go"))
    players[0].score = 3
`

// seatTogether starts a match between the given players, in a new room of the first.
func seatTogether(settings JSON, players ...*Client) *Table {
	table := &Table{Players: players, Code: Call[api.Room](players[0], "POST /room/create", settings).Code}
	for _, p := range players[1:] {
		p.Want("POST /room/join", JSON{"code": table.Code}, 200)
	}
	return table.Start()
}

// rivals returns two guests, and a game that the first has published.
func (f *fixture) rivals(text string) (ann, bob *Client, ruleID string) {
	ann, bob = f.guest("Ann"), f.guest("Bob")
	_, ruleID = ann.Publish(text, 2)
	return ann, bob, ruleID
}

// wantResults checks each player's outcome and gain in a match, as in "win+79".
func wantResults(t *testing.T, table *Table, want ...string) {
	t.Helper()
	got := make([]string, len(table.Players))
	for _, r := range Call[[]api.PlayerResult](table.Players[0], "GET /history/"+table.MatchID, nil) {
		seat := table.Seat(r.PlayerID)
		if got[seat] = string(r.Outcome); r.Rating != nil {
			got[seat] += fmt.Sprintf("%+d", r.Rating.Gain)
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("got the results %q, want %q", got, want)
	}
}

func TestMatchesAddUpToARatingAHistoryAndStatistics(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann, bob := f.guest("Ann"), f.guest("Bob")
	draftID, ruleID := ann.Publish(hostWins, 2)
	board, eve := "GET /leaderboards/"+ruleID, f.guest("Eve")
	ann.Want(board, nil, 200, `"leaders":[]`, `!"own"`)

	table := seatTogether(JSON{"ruleId": ruleID}, ann, bob)
	first := table.MatchID
	ann.Want("GET /history/"+first, nil, 404, "unknown_result")
	table.Finish()
	wantResults(t, table, "win+79", "lose-79")
	bob.Want(board, nil, 200, `"points":1579,"matches":1,"provisional":true`, `"own":{"points":1421`, `!"rank"`)
	for range 3 {
		table.Start().Finish()
	}
	ann.Want("POST /rules/drafts/"+draftID+"/publish", nil, 200, `"version":2`)
	seatTogether(JSON{"ruleId": ruleID}, ann, bob).Finish()
	f.restart(ann, bob, eve)
	ann = ann.SignIn("POST /user/register", signUp("Annabel"))

	follow(t, []step{
		{bob, board + "?limit=1", nil, 200, has(`"username":"Annabel"`, `"matches":5,"provisional":false,"rank":1}]`, `"rank":2},"rankedAfter":5`, "!Bob", "!example.org")},
		{ann, "GET /statistics", nil, 200, has(`"played":5,"won":5,"drawn":0,"meanScore":3,"streak":5`, `"course":[1500,1579,`, `"rank":1`)},
		{bob, "GET /statistics", nil, 200, has(`"played":5,"won":0,"drawn":0,"meanScore":1,"streak":0`)},
		{bob, "GET /history?limit=4&with=" + ann.ID, nil, 200, has(`"next"`, `"outcome":"lose"`, "!"+first)},
		{bob, "GET /history?limit=5", nil, 200, has(`!"next"`, `"gain":-79`, first)},
		{bob, "GET /history?outcome=win", nil, 200, has(`"matches":[]`)},
		{bob, "GET /history?ruleId=hearts", nil, 200, has(`"matches":[]`)},
		{bob, "GET /history?outcome=glory", nil, 400, nil},
		{bob, board + "?limit=101", nil, 400, nil},
		{eve, "GET /history?after=" + first, nil, 400, has("invalid_cursor")},
		{eve, "GET /history?with=" + ann.ID, nil, 200, has(`"matches":[]`)},
		{eve, "GET /history/" + first, nil, 404, has("unknown_result")},
		{eve, "GET /statistics", nil, 200, has(`"data":[]`)},
		{f.stranger(), "GET /history", nil, 401, nil},
		{f.stranger(), "GET /leaderboards/hearts", nil, 200, has(`"leaders":[]`)},
		{f.stranger(), "GET /leaderboards/nothing", nil, 404, has("unknown_rule")},
		// The game is not listed, so its leaderboard is for its author and its players.
		{f.stranger(), board, nil, 404, has("unknown_rule")},
		{eve, board, nil, 404, has("unknown_rule")},
	})
}

func TestARatingIsStoredWithItsResultOrNotAtAll(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann, bob, ruleID := f.rivals(hostWins)
	table := seatTogether(JSON{"ruleId": ruleID}, ann, bob)
	table.Move(0)
	last := bob.Look(table.MatchID).Answer()

	// This fails the statement that follows the rating's.
	mend := f.failOn("UPDATE OF ending ON matches")
	bob.Want(last.Request, last.Body, 503, "resend")
	Holds(t, f.log.take(), "the disk is full")
	ann.Want("GET /leaderboards/"+ruleID, nil, 200, `"leaders":[]`)
	mend()

	for range 2 {
		bob.Want(last.Request, last.Body, 200, `"status":"finished"`)
		f.restart(ann, bob)
	}
	ann.Want("GET /statistics", nil, 200, `"played":1,`, `"course":[1500,1579]`)
}

func TestBeatingBotsCountsInStatisticsAlone(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann, _, ruleID := f.rivals(hostWins)
	table := ann.PlayNow(JSON{"ruleId": ruleID})
	ann.AwaitTurn(table.MatchID)
	table.Move(0)
	ann.AwaitTurn(table.MatchID)
	ann.Want("GET /statistics", nil, 200, `"played":1,`, `!"standing"`)
	ann.Want("GET /history", nil, 200, `"bot":`, `!"rating"`)
	ann.Want("GET /leaderboards/"+ruleID, nil, 200, `"leaders":[]`)
}

func TestNobodyDodgesALoss(t *testing.T) {
	t.Parallel()
	leave := func(c *Client) { c.Want("POST /room/leave", nil, 200) }
	stall := func(f *fixture, table *Table) {
		f.exec(`UPDATE match_log SET made_at = made_at - $1, uptime = uptime - $1`, (11 * time.Minute).Milliseconds())
		f.restart(table.Players...)
	}
	const long = "game(\"Long\", players = 2)\nplayer(score = 0)\ndef main():\n    for _ in range(3):\n" +
		"        ask(players[1], \"Go on\", action(\"go\")%s)\n    ask(players[0], \"Go on\", action(\"go\"))\n    players[1].score = 1\n"
	untimed, timed := fmt.Sprintf(long, ""), fmt.Sprintf(long, ", seconds = 1")
	finish := func(table *Table) {
		table.Players[0].AwaitTurn(table.MatchID)
		table.Move(0)
	}
	for name, c := range map[string]struct {
		rules    string
		takeover bool
		play     func(f *fixture, table *Table, ann, bob *Client)
		ann, bob string
	}{
		"by leaving": {untimed, false, func(_ *fixture, _ *Table, ann, _ *Client) { leave(ann) }, "forfeit-79", "unfinished+79"},
		"by leaving a bot to win": {untimed, true, func(_ *fixture, table *Table, _, bob *Client) {
			leave(bob)
			finish(table)
		}, "lose+79", "forfeit-79"},
		"by leaving first": {untimed, true, func(_ *fixture, _ *Table, ann, bob *Client) {
			leave(bob)
			leave(ann)
		}, "unfinished+79", "forfeit-79"},
		"by coming back at the end": {untimed, true, func(_ *fixture, table *Table, ann, bob *Client) {
			leave(bob)
			ann.AwaitTurn(table.MatchID)
			bob.Want("POST /room/join", JSON{"code": table.Code}, 200)
			finish(table)
		}, "lose+79", "forfeit-79"},
		"but a short absence is no forfeit": {untimed, true, func(_ *fixture, table *Table, _, bob *Client) {
			for range 3 {
				table.Move(1)
			}
			leave(bob)
			bob.Want("POST /room/join", JSON{"code": table.Code}, 200)
			finish(table)
		}, "lose-79", "win+79"},
		"by running out of time": {timed, true, func(_ *fixture, table *Table, _, _ *Client) { finish(table) }, "lose+79", "forfeit-79"},
		"by never moving": {untimed, false, func(f *fixture, table *Table, ann, _ *Client) {
			stall(f, table)
			leave(ann)
		}, "unfinished+79", "forfeit-79"},
		"by leaving after the server was down": {untimed, false, func(f *fixture, table *Table, ann, _ *Client) {
			f.exec(`UPDATE match_log SET made_at = made_at - $1`, time.Hour.Milliseconds())
			f.restart(table.Players...)
			leave(ann)
		}, "forfeit-79", "unfinished+79"},
		"by leaving a match that is then forgotten": {untimed, true, func(f *fixture, table *Table, ann, bob *Client) {
			leave(bob)
			ann.AwaitTurn(table.MatchID)
			stall(f, table)
			if err := f.api.Rooms.Sweep(f.t.Context(), time.Now().Add(room.Lifetime)); err != nil {
				f.t.Fatal(err)
			}
		}, "unfinished+79", "forfeit-79"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := start(t)
			ann, bob, ruleID := f.rivals(c.rules)
			table := seatTogether(JSON{"ruleId": ruleID, "botTakeover": c.takeover, "roundTime": 0}, ann, bob)
			c.play(f, table, ann, bob)
			wantResults(t, table, c.ann, c.bob)
		})
	}
}

func TestAGuestWhoSignsInKeepsTheirCareerButCannotReplaceARating(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann, bob, ruleID := f.rivals(hostWins)
	bob = bob.SignIn("POST /user/register", signUp("Bob"))
	signIn := func(guest *Client) {
		guest.SignIn("POST /user/login", JSON{"email": "Bob@example.org", "password": secretWord})
	}
	for played := 1; played <= 2; played++ {
		guest := f.guest("Visitor")
		seatTogether(JSON{"ruleId": ruleID}, ann, guest).Finish()
		signIn(guest)
		bob.Want("GET /statistics", nil, 200, fmt.Sprintf(`"played":%d,`, played), `"course":[1500,1421]`)
		bob.Want("GET /leaderboards/"+ruleID, nil, 200, `"username":"Bob"`, `"own":{"points":1421,"matches":1`, "!Visitor")
	}
}

func TestALeaderboardClosesRanksOverABannedPlayer(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann, bob, ruleID := f.rivals(hostWins)
	table := seatTogether(JSON{"ruleId": ruleID}, ann, bob)
	for table.Finish(); Call[api.Leaderboard](ann, "GET /leaderboards/"+ruleID, nil).Own.Provisional; {
		table.Start().Finish()
	}
	admin := f.register("Root")
	if err := f.api.Accounts.SetRole(t.Context(), admin.ID, account.RoleAdmin); err != nil {
		t.Fatal(err)
	}
	board, ban := "GET /leaderboards/"+ruleID, " /admin/users/"+ann.ID+"/ban"
	follow(t, []step{
		{admin, "PUT" + ban, JSON{"reason": "Cheating"}, 200, nil},
		{bob, board, nil, 200, has("!"+ann.ID, `"rank":1},"rankedAfter"`)},
		{admin, "DELETE" + ban, nil, 200, nil},
		{bob, board, nil, 200, has(ann.ID, `"rank":2},"rankedAfter"`)},
	})
}
