package server

import (
	"fmt"
	"strings"
	"testing"

	"github.com/baize-games/baize/internal/api"
	. "github.com/baize-games/baize/internal/server/servertest"
)

// asBrowser returns the same user with a cookie and its CSRF token.
func asBrowser(c *Client) *Client {
	c = c.ByCookie()
	return c.With("X-CSRF-Token", Call[api.CSRFToken](c, "GET /user/csrf", nil).Token)
}

func TestMotionAcceptance6AGuestPlaysLogsInAndSaves(t *testing.T) {
	t.Parallel()
	f := start(t)
	f.register("bob")
	for request, form := range map[string]JSON{
		"POST /user/register": signUp("ann"),
		"POST /user/login":    {"email": "bob", "password": secretWord},
	} {
		guest := asBrowser(f.guest("Guest"))
		path, other := settleMotion(guest, fruitResult(30, 3, 1, 2)), settleMotion(guest, ballResult(10, 1, false, 0))
		id, otherID := strings.TrimPrefix(path, "/motion/sessions/"), strings.TrimPrefix(other, "/motion/sessions/")
		guest.Want("PUT "+path+"/consent", JSON{"save": true}, 200)
		guest.Want("POST "+path+"/save", nil, 403, "account_required")
		guest.Want("POST /motion/exports", JSON{}, 403, "account_required")
		guest.Want("PUT /motion/leaderboard", JSON{"listed": true}, 403, "account_required")

		user := asBrowser(guest.SignIn(request, form))
		follow(t, []step{
			{guest, "GET " + path, nil, 401, nil},
			{user.With("X-CSRF-Token", guest.Header.Get("X-CSRF-Token")), "POST " + path + "/save", nil, 403, has("csrf_token")},
			{user, "GET /motion/history", nil, 200, has(`"sessions":[]`)},
			{user, "GET /motion/history?unsaved=true", nil, 200, has(id, otherID)},
			{user, "POST " + path + "/save", nil, 200, nil},
			{user, "GET /motion/history", nil, 200, has(id, `"score":30`, "!"+otherID)},
			{user, "GET /motion/history?unsaved=true", nil, 200, has("!"+id, otherID)},
			{user, "GET /motion/stats", nil, 200, has(`"bestScore":30`, "!ball")},
		})
	}
	if n := f.motionRows("results"); n != 4 {
		t.Errorf("four sessions have %d results", n)
	}
}

func TestMotionAcceptance6StrangersGet404AndWritesNeedCSRF(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann, eve := f.register("ann"), asBrowser(f.register("eve"))
	fruit := fruitResult(30, 3, 1, 2)
	path := saveMotion(ann, fruit)
	export := "/motion/exports/" + awaitExport(t, ann, JSON{})
	before := ann.Want("GET "+path, nil, 200).Body

	writes := map[string]any{
		"POST /motion/sessions":               JSON{"sessionId": strings.TrimPrefix(path, "/motion/sessions/"), "mode": "ball"},
		"PUT " + path + "/consent":            JSON{"save": false},
		"POST " + path + "/start":             nil,
		"POST " + path + "/results/ball":      ballResult(0, 0, false, 0),
		"POST " + path + "/results/fruit":     fruit,
		"POST " + path + "/results/baduanjin": aborted(exerciseResult(0, 0)),
		"POST " + path + "/save":              nil,
	}
	for request, body := range writes {
		eve.Want(request, body, 404)
	}
	for _, path := range []string{path, path + "/report", export, export + "/file"} {
		eve.Want("GET "+path, nil, 404)
	}
	eve.Want("GET /motion/history", nil, 200, `"sessions":[]`)
	eve.Want("GET /motion/stats", nil, 200, `"modes":[]`)

	writes["POST /motion/exports"], writes["PUT /motion/leaderboard"] = JSON{}, JSON{"listed": true}
	for request, body := range writes {
		for _, token := range []string{"", eve.Header.Get("X-CSRF-Token")} {
			ann.ByCookie().With("X-CSRF-Token", token).Want(request, body, 403, "csrf_token")
		}
	}
	if after := ann.ByCookie().Want("GET "+path, nil, 200).Body; after != before {
		t.Errorf("the session went from %s to %s", before, after)
	}
}

func TestSigningInAgainRotatesTheCookie(t *testing.T) {
	t.Parallel()
	f := start(t)
	form := JSON{"email": "ann", "password": secretWord}
	old := f.register("ann").ByCookie()
	elsewhere := f.stranger().SignIn("POST /user/login", form)
	old.Want("POST /user/login", amended(form, JSON{"password": "wrong"}), 401)
	old.Want("GET /user/current", nil, 200)
	old.SignIn("POST /user/login", form).Want("GET /user/current", nil, 200)
	old.Want("GET /user/current", nil, 401)
	elsewhere.Want("GET /user/current", nil, 200)
}

func TestMotionLeaderboardsShowOnlyThoseWhoAsk(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann, bob, cyd := f.register("ann"), f.register("bob"), f.register("cyd")
	check := func(want string) {
		t.Helper()
		var got []string
		for _, l := range Call[api.MotionLeaderboard](f.stranger(), "GET /motion/leaderboard?mode=fruit", nil).Leaders {
			got = append(got, fmt.Sprint(l.Rank, ":", l.Player.Username, ":", l.Score))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("the leaders are %v, want %s", got, want)
		}
	}
	list := func(c *Client, listed bool) { c.Want("PUT /motion/leaderboard", JSON{"listed": listed}, 200) }

	best := saveMotion(ann, fruitResult(50, 5, 0, 1))
	saveMotion(cyd, fruitResult(90, 9, 0, 1))
	check("")
	list(ann, true)
	list(bob, true)
	saveMotion(ann, fruitResult(20, 2, 0, 1))
	saveMotion(bob, fruitResult(30, 3, 0, 1))
	saveMotion(bob, aborted(lasting(fruitResult(80, 8, 0, 1), 30000)))
	saveMotion(bob, ballResult(100, 5, true, 0))
	settleMotion(bob, fruitResult(70, 7, 0, 1))
	check("1:ann:50 2:bob:30")
	bob.Want("GET /motion/leaderboard?mode=fruit&pageSize=1", nil, 200, `"own":{"rank":2,"score":30}`, `"listed":true`, "!bob", "!example.org")

	ann.Want("PUT "+best+"/consent", JSON{"save": false}, 200, `"savedToHistory":false`)
	check("1:bob:30 2:ann:20")
	list(ann, false)
	check("1:bob:30")
	if err := f.api.Accounts.Ban(t.Context(), bob.ID, ""); err != nil {
		t.Fatal(err)
	}
	check("")
	if err := f.api.Accounts.Unban(t.Context(), bob.ID); err != nil {
		t.Fatal(err)
	}
	check("1:bob:30")
}

func TestMotionAcceptance7OnlyGuestsWithNothingToLoseLapse(t *testing.T) {
	t.Parallel()
	f := start(t)
	idle, expired, player, author := f.guest("Idle"), f.guest("Expired"), f.guest("Player"), f.guest("Author")
	settleMotion(expired, fruitResult(0, 0, 0, 0))
	f.exec(`UPDATE motion_sessions SET expires_at = 1`)
	settleMotion(player, fruitResult(0, 0, 0, 0))
	author.Want("POST /rules/drafts", JSON{"design": highCard}, 200)
	seated := f.guest("Host").Gather("hearts", 0).Players[1]
	veterans := f.play(highCard)
	veterans.Finish()
	veterans.Players[1].Want("POST /room/leave", nil, 200)

	f.exec(`UPDATE sessions SET used_at = 1`)
	if err := f.api.Accounts.LapseGuests(t.Context()); err != nil {
		t.Fatal(err)
	}
	for guest, status := range map[*Client]int{idle: 401, expired: 401, player: 200, author: 200, seated: 200, veterans.Players[1]: 200} {
		guest.Want("GET /user/current", nil, status)
	}
}
