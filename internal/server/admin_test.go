package server

import (
	"testing"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/api"
	. "github.com/baize-games/baize/internal/server/servertest"
)

func (f *fixture) administrator() *Client {
	admin := f.register("Root")
	f.grant(admin, account.RoleAdmin)
	return admin
}

func (f *fixture) grant(user *Client, role account.Role) {
	f.t.Helper()
	if err := f.api.Accounts.SetRole(f.t.Context(), user.ID, role); err != nil {
		f.t.Fatal(err)
	}
}

func TestOnlyAnAdministratorAdministers(t *testing.T) {
	t.Parallel()
	f := start(t)
	former, ann := f.administrator(), f.guest("Ann")
	former.Want("GET /admin/users", nil, 200)
	f.grant(former, account.RoleUser)
	hopeful := f.stranger().SignIn("POST /user/register", JSON{"email": "admin@example.org", "username": "admin", "password": secretWord, "role": "admin"})
	for _, request := range []string{
		"GET /admin/games", "PUT /admin/games/hearts/unlisting", "DELETE /admin/games/hearts/unlisting",
		"GET /admin/users", "PUT /admin/users/" + ann.ID + "/ban", "DELETE /admin/users/" + ann.ID + "/ban",
	} {
		f.stranger().Want(request, nil, 401)
		for _, user := range []*Client{former, ann, hopeful} {
			user.Want(request, nil, 403, "not_admin")
		}
	}
	ann.Want("GET /rules/published/hearts", nil, 200)
	ann.Want("GET /user/current", nil, 200)
}

func TestAnAdministratorUnlistsAGame(t *testing.T) {
	t.Parallel()
	f := start(t)
	admin, ann, bob, nobody := f.administrator(), f.guest("Ann"), f.guest("Bob"), f.stranger()
	draft, ruleID := exhibit(ann, JSON{"design": highCard, "name": "Rude"})
	_, private := ann.Publish(highCard+"# another", 2)
	game, unlisting := "/rules/published/"+ruleID, "/admin/games/"+ruleID+"/unlisting"
	table := bob.Gather(ruleID, 0).Start()

	admin.Want("PUT "+unlisting, JSON{"reason": "Mind the name"}, 200)
	table.Finish()
	copied := "/rules/drafts/" + Call[api.Draft](ann, "POST "+game+"/fork", JSON{"name": "Again"}).ID
	follow(t, []step{
		{bob, "GET /replays/" + table.MatchID, nil, 200, has("Rude")},
		{nobody, "GET /rules/published", nil, 200, has("!" + ruleID)},
		{nobody, "GET " + game, nil, 404, nil},
		{bob, "GET /room/rules", nil, 200, has("!" + ruleID)},
		{bob, "POST /room/create", JSON{"ruleId": ruleID}, 404, nil},
		{ann, "GET " + game, nil, 200, has(`"listed":false`, "Mind the name")},
		{ann, "POST " + copied + "/submit-review", nil, 403, has("rule_unlisted")},
		{ann, "PUT " + draft, JSON{"design": highCard + "# changed"}, 200, nil},
		{ann, "POST " + draft + "/submit-review", nil, 403, has("rule_unlisted")},
		{ann, "POST " + draft + "/publish", nil, 200, has(`"version":2`)},
		{nobody, "GET " + game, nil, 404, nil},
		{ann, "POST /room/create", JSON{"ruleId": ruleID}, 200, nil},

		{admin, "GET /admin/games", nil, 200, has("hearts", ruleID, "!"+private)},
		{admin, "GET /admin/games?sanctioned=true", nil, 200, has("!hearts", "Mind the name")},
		{admin, "PUT /admin/games/" + private + "/unlisting", nil, 404, has("unknown_rule")},
		{admin, "DELETE " + unlisting, nil, 200, nil},
		{nobody, "GET " + game, nil, 200, has(`"listed":true`, "!unlisting")},
		{admin, "PUT /admin/games/hearts/unlisting", nil, 200, nil},
	})
	f.restart(nobody)
	nobody.Want("GET /rules/published/hearts", nil, 404)
	nobody.Want("GET /rules/setup?ruleId=hearts", nil, 404)
}

func TestAnAdministratorBansAnAccount(t *testing.T) {
	t.Parallel()
	f := start(t)
	admin, ann, nobody := f.administrator(), f.register("Ann"), f.stranger()
	_, ruleID := exhibit(ann, JSON{"design": highCard})
	ban, login := "/admin/users/"+ann.ID+"/ban", JSON{"email": "ann", "password": secretWord}
	table := ann.Gather(ruleID, 0).Start()
	friend := table.Players[1]
	socket := ann.Connect("roomCode=" + table.Code)
	socket.Await("room.snapshot")

	admin.Want("PUT "+ban, JSON{"reason": "100% spam"}, 200)
	socket.Await("error", `"code":401`)
	follow(t, []step{
		{ann, "GET /user/current", nil, 401, nil},
		{nobody, "POST /user/login", login, 403, has(`"reason":"banned"`, "100% spam", "!token")},
		{nobody, "POST /user/login", JSON{"email": "ann", "password": "a guess"}, 401, has("!spam")},
		{friend, "POST /user/login", login, 403, nil},
		{friend, "GET /room/current", nil, 200, has(`"hostId":"`+friend.ID, "!"+ann.ID, `"status":"waiting"`)},
		{nobody, "POST /user/register", signUp("Ann"), 409, nil},
		{nobody, "GET /rules/published", nil, 200, has("!" + ruleID)},
		{nobody, "GET /rules/published/" + ruleID, nil, 404, nil},
		{admin, "GET /admin/users?sanctioned=true", nil, 200, has("ann@example.org", "100% spam", "!Root")},
		{admin, "PUT /admin/users/" + admin.ID + "/ban", nil, 409, has("ban_admin")},
		{admin, "PUT /admin/users/nobody/ban", nil, 404, has("unknown_user")},

		{admin, "DELETE " + ban, nil, 200, nil},
		{ann, "GET /user/current", nil, 401, nil},
		{nobody, "POST /user/login", login, 200, nil},
		{nobody, "GET /rules/published/" + ruleID, nil, 200, nil},
	})
}

func TestABanTakesAPlayerOffTheLeaderboard(t *testing.T) {
	t.Parallel()
	f := start(t)
	admin, ann := f.administrator(), f.register("Ann")
	_, ruleID := exhibit(admin, JSON{"design": highCard})
	table := ann.Gather(ruleID, 0)
	const enoughToBeRanked = 20
	for range enoughToBeRanked {
		table.Start().Finish()
	}
	board, ban := "GET /leaderboards/"+ruleID, "/admin/users/"+ann.ID+"/ban"
	follow(t, []step{
		{admin, board, nil, 200, has(ann.ID)},
		{admin, "PUT " + ban, nil, 200, nil},
		{admin, board, nil, 200, has("!" + ann.ID)},
		{admin, "DELETE " + ban, nil, 200, nil},
		{admin, board, nil, 200, has(ann.ID)},
	})
}

func TestAGuestIsFoundBannedAndLetBackIn(t *testing.T) {
	t.Parallel()
	f := start(t)
	admin, guest := f.administrator(), f.guest("Émile_1")
	f.guest("ÉmileX1")
	ban := "/admin/users/" + guest.ID + "/ban"
	socket := guest.Connect("")
	socket.Drain()
	follow(t, []step{
		{admin, "GET /admin/users?keyword=%C3%A9mile_", nil, 200, has(guest.ID, "!ÉmileX1")},
		{admin, "GET /admin/users?keyword=" + guest.ID, nil, 200, has("Émile_1", "!Root")},
		{admin, "GET /admin/users?keyword=root@", nil, 200, has("Root", "!Émile")},
		{admin, "PUT " + ban, nil, 200, nil},
		{guest, "GET /user/current", nil, 401, nil},
	})
	socket.Await("error", `"code":401`)
	// Signing up must not turn the banned guest into an account.
	if user := guest.SignIn("POST /user/register", signUp("Emile")); user.ID == guest.ID {
		t.Error("a banned guest signed up")
	}
	admin.Want("DELETE "+ban, nil, 200)
	guest.Want("GET /user/current", nil, 200, "Émile_1")
}
