package server

import (
	"testing"

	"github.com/baize-games/baize/internal/api"
	. "github.com/baize-games/baize/internal/server/servertest"
)

const joinRoom = "POST /room/join"

func TestARemovedGuestWhoSignsInDoesNotRemoveAMember(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann, onHerPhone := f.register("Ann"), f.guest("Guest")
	room, _ := lounge(ann, JSON{"ruleId": "hearts"})
	onHerPhone.Want(joinRoom, JSON{"code": room.Code}, 200)
	ann.Want("DELETE /room/current/players/"+onHerPhone.ID, nil, 200)

	onHerPhone.SignIn("POST /user/login", JSON{"email": "Ann", "password": secretWord})
	ann.Want("GET /room/invitation?code="+room.Code, nil, 200, `"removed":false`)
}

func TestANewPasswordDoesNotKeepAPlayerFromTheirSeat(t *testing.T) {
	t.Parallel()
	f := start(t)
	table := f.guest("Ann").GatherFor(JSON{"ruleId": "tic-tac-toe", "botTakeover": true}).Start()
	ann, bob, room := table.Players[0], table.Players[1], JSON{"code": table.Code}
	follow(t, []step{
		{bob, "POST /room/leave", nil, 200, nil},
		{ann, amend, JSON{"password": "sesame"}, 200, nil},
		{f.guest("Eve"), joinRoom, room, 403, has("wrong_password")},
		{bob, joinRoom, room, 200, has(`"status":"playing"`)},
		{bob, "GET /games/current", nil, 200, has(`!"left":true`)},

		{bob, "POST /room/leave", nil, 200, nil},
	})
	f.exec(`UPDATE matches SET ending = 'abandoned' WHERE id = $1`, table.MatchID)
	bob.Want(joinRoom, room, 403, "wrong_password")
}

// Joining and starting are two writes, and the server can stop between them.
func TestJoiningAgainStartsAMatchThatIsDue(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann, bob := f.guest("Ann"), f.guest("Bob")
	code := Call[api.Room](ann, quickMatch, JSON{"ruleId": "tic-tac-toe"}).Code
	bob.Want(joinRoom, JSON{"code": code}, 200, `"status":"waiting"`)
	f.exec(`UPDATE room_members SET ready = TRUE`)
	bob.Want(joinRoom, JSON{"code": code, "ready": true}, 200, `"status":"playing"`)
	bob.Want(joinRoom, JSON{"code": code, "ready": true}, 200, `"status":"playing"`)
}

func TestAMemberWhoJoinsReadyIsReady(t *testing.T) {
	t.Parallel()
	f := start(t)
	room, _ := lounge(f.guest("Ann"), JSON{"ruleId": "hearts"})
	bob := f.guest("Bob")
	follow(t, []step{
		{bob, joinRoom, JSON{"code": room.Code}, 200, has(`"isReady":false`)},
		{bob, joinRoom, JSON{"code": room.Code, "ready": true}, 200, has(`!"isReady":false`)},
		{bob, joinRoom, JSON{"code": room.Code}, 200, has(`!"isReady":false`)},
	})
}

func TestAMemberWhoLeavesIsToldThatTheyWillHearNoMore(t *testing.T) {
	t.Parallel()
	f := start(t)
	table := f.guest("Ann").GatherFor(JSON{"ruleId": "tic-tac-toe"})
	socket := table.Players[1].Connect("roomCode=" + table.Code)
	socket.Await("room.snapshot")
	table.Players[1].Want("POST /room/leave", nil, 200)
	Holds(t, socket.Drain(), "room.dismissed", `"reason":"left"`)
}
