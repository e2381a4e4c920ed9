package server

import (
	"testing"

	"github.com/baize-games/baize/internal/api"
	. "github.com/baize-games/baize/internal/server/servertest"
)

func TestTheHostChangesTheTermsAndOthersMustAgreeAgain(t *testing.T) {
	t.Parallel()
	f := start(t)
	table := f.guest("Ann").GatherFor(JSON{"ruleId": "holdem", "playerCount": 2})
	ann, bob := table.Players[0], table.Players[1]
	const unready = `"isReady":false`
	follow(t, []step{
		{bob, "POST /room/current/ready", JSON{"isReady": true}, 200, nil},
		{bob, amend, JSON{"roundTime": 5}, 403, has("not_host")},
		{ann, amend, JSON{"roundTime": -1}, 400, has("invalid_round_time")},
		{ann, amend, JSON{"options": JSON{"HANDS": "-3"}, "listed": true}, 400, has("invalid_options")},
		{ann, amend, JSON{"spectators": true, "roundTime": 0}, 200, has("!"+unready, `"listed":false`)},
		{ann, "GET /room/current/options", nil, 200, has(`"name":"HANDS"`, `"25"`)},
		{ann, amend, JSON{"options": JSON{"HANDS": "25"}, "roundTime": 90, "botTakeover": true}, 200, has(unready, `"spectators":true`)},
		{ann, "POST /room/current/start", nil, 409, has("not_ready")},
	})
	table.Start()
	follow(t, []step{
		{bob, "GET /games/current", nil, 200, has(`"HANDS":"25"`, `"roundTime":90`, `"botTakeover":true`)},
		{ann, amend, JSON{"botTakeover": false}, 409, has("room_playing")},
		{ann, amend, JSON{"spectators": false}, 200, has(`"spectators":false`, `"botTakeover":true`)},
	})
}

func TestTheHostChangesTheSeatsAndThePassword(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann, bob, eve := f.guest("Ann"), f.guest("Bob"), f.guest("Eve")
	room, _ := lounge(ann, JSON{"ruleId": "holdem", "playerCount": 3, "options": JSON{"HANDS": "25"}, "spectators": true})
	bare, withPassword := JSON{"code": room.Code}, JSON{"code": room.Code, "password": "sesame"}
	follow(t, []step{
		{ann, addBots, JSON{"fill": true}, 200, nil},
		{ann, amend, JSON{"playerCount": 2}, 409, has("seats_taken")},
		{ann, amend, JSON{"playerCount": 0}, 400, has("invalid_player_count")},
		{ann, amend, JSON{"playerCount": 5}, 200, has(`"playerCount":5`, `"value":"25"`)},
		{eve, watch, bare, 200, nil},
		{ann, amend, JSON{"password": "sesame"}, 200, has(`"hasPassword":true`, "!sesame")},
		{eve, "GET /room/invitation?code=" + room.Code, nil, 200, has(`"spectator":false`)},
		{ann, amend, JSON{"roundTime": 30}, 200, has(`"hasPassword":true`)},
		{bob, "POST /room/join", bare, 403, has("wrong_password")},
		{bob, "POST /room/join", withPassword, 200, nil},
		{ann, amend, JSON{"password": ""}, 200, has(`"hasPassword":false`)},
		{eve, "POST /room/join", bare, 200, nil},
	})
}

func TestARemovedPlayerIsToldAndStaysOut(t *testing.T) {
	t.Parallel()
	f := start(t)
	table := f.play(highCard)
	ann, bob := table.Players[0], table.Players[1]
	socket := bob.Connect("roomCode=" + table.Code)
	socket.Await("room.snapshot")
	remove, room := "DELETE /room/current/players/", JSON{"code": table.Code}

	// Removing the winner-to-be would save the host from a loss.
	ann.Want(remove+bob.ID, nil, 409, "room_playing")
	if end := table.Finish(); len(end.WinnerIDs) != 1 || end.WinnerIDs[0] != bob.ID {
		t.Errorf("the winners are %v, want Bob", end.WinnerIDs)
	}
	follow(t, []step{
		{ann, amend, JSON{"spectators": true}, 200, nil},
		{bob, remove + ann.ID, nil, 403, has("not_host")},
		{ann, remove + ann.ID, nil, 400, has("not_yourself")},
		{ann, remove + "nobody", nil, 404, has("unknown_member")},
		{ann, remove + bob.ID, nil, 200, has("!" + bob.ID)},
		{ann, "POST /room/chat", JSON{"code": table.Code, "text": "At last"}, 200, nil},
	})
	Holds(t, socket.Drain(), "room.dismissed", `"reason":"removed"`, "!At last")

	f.register("Cy")
	f.restart(ann, bob)
	signIn := JSON{"email": "Cy", "password": secretWord}
	bob.Want("POST /room/join", room, 403, "removed_from_room")
	cy := bob.SignIn("POST /user/login", signIn)
	follow(t, []step{
		{cy, "GET /room/invitation?code=" + table.Code, nil, 200, has(`"removed":true`)},
		{cy, "POST /room/join", room, 403, has("removed_from_room")},
		{cy, "POST /room/watch", room, 403, has("removed_from_room")},
	})
	disguise := f.guest("Dee")
	disguise.Want("POST /room/join", room, 200)
	disguise.SignIn("POST /user/login", signIn).Want("GET /room/current", nil, 200, `"data":null`)
}

func TestARematchStartsWhenAllPeopleHaveAgreed(t *testing.T) {
	t.Parallel()
	f := start(t)
	table := f.play(highCard)
	ann, bob := table.Players[0], table.Players[1]
	const rematch, waiting = "POST /room/current/rematch", `"status":"waiting"`
	first := JSON{"sessionId": table.MatchID}
	bob.Want(rematch, first, 409, "room_playing")
	table.Finish()
	follow(t, []step{
		{bob, rematch, first, 200, has(waiting, `"wish":"rematch"`)},
		{bob, "POST /room/current/ready", JSON{"isReady": false}, 200, has(`!"wish"`)},
		{ann, rematch, first, 200, has(waiting)},
	})
	second := Call[api.Room](bob, rematch, first)
	if second.Status != "playing" || second.GameSessionID == table.MatchID {
		t.Fatalf("after both agreed the room is %+v", second)
	}
	table.MatchID = second.GameSessionID
	table.Finish()
	follow(t, []step{
		{ann, rematch, first, 409, has("stale_match")},
		{bob, rematch, JSON{"sessionId": table.MatchID}, 200, has(waiting)},
		{bob, "POST /room/leave", nil, 200, nil},
		{ann, rematch, JSON{"sessionId": table.MatchID}, 200, has(waiting)},
		{ann, addBots, nil, 200, has(`"status":"playing"`)},
	})
}

func TestABannedHostLeavesTheRoomToTheNext(t *testing.T) {
	t.Parallel()
	f := start(t)
	admin := f.register("Admin")
	f.exec(`UPDATE users SET role = 'admin' WHERE id = $1`, admin.ID)
	table := f.play(highCard)
	admin.Want("PUT /admin/users/"+table.Players[0].ID+"/ban", JSON{"reason": "Spam"}, 200)
	Eventually(t, "the host is gone", func() bool {
		room := Call[api.Room](table.Players[1], "GET /room/current", nil)
		return len(room.Players) == 1 && room.Status == "waiting"
	})
}
