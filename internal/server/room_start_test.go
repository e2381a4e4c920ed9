package server

import (
	"testing"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/api"
	. "github.com/baize-games/baize/internal/server/servertest"
)

const waitingRoom, playingRoom = `"status":"waiting"`, `"status":"playing"`

// selfStarting opens a room that starts itself, and returns a form for joining it ready to play.
func selfStarting(host *Client, ruleID string) JSON {
	return JSON{"code": Call[api.Room](host, "POST /room/create", JSON{"ruleId": ruleID, "startsItself": true}).Code, "ready": true}
}

func TestARoomCanStartItsFirstMatchItself(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann, bob, cat := f.guest("Ann"), f.guest("Bob"), f.guest("Cat")
	draftID, ruleID := ann.Publish(highCard, 2)
	join := selfStarting(ann, ruleID)
	query := "roomCode=" + join["code"].(string)
	anns := ann.Connect(query)
	anns.Await("room.snapshot", `"game":null`, `"startsItself":true`, `"wish":"start"`)
	bob.Want("POST /room/join", join, 200, playingRoom, `"startsItself":false`)
	anns.Await("game.started", `"username":"Bob"`)
	bob.Connect(query).Await("room.snapshot", `"game":{"sessionId"`, `"chat":[]`)

	follow(t, []step{
		{bob, "POST /room/join", join, 200, has(playingRoom)},
		{cat, "POST /room/join", join, 409, has("room_playing")},
		{bob, "POST /room/leave", nil, 200, nil},
		{cat, "POST /room/join", join, 200, has(waitingRoom, `"startsItself":false`)},
	})

	join = selfStarting(ann, ruleID)
	follow(t, []step{
		{bob, "POST /room/join", JSON{"code": join["code"]}, 200, has(waitingRoom, `"startsItself":true`)},
		{ann, "POST /room/leave", nil, 200, nil},
		{cat, "POST /room/join", join, 200, has(waitingRoom, `"startsItself":false`)},
	})

	join = selfStarting(ann, ruleID)
	follow(t, []step{
		{bob, "POST /room/join", JSON{"code": join["code"]}, 200, has(waitingRoom)},
		{bob, "POST /room/current/ready", JSON{"isReady": true}, 200, has(playingRoom)},
	})

	join = selfStarting(ann, ruleID)
	follow(t, []step{
		{ann, "DELETE /rules/drafts/" + draftID, nil, 200, nil},
		{cat, "POST /room/join", join, 200, has(waitingRoom)},
		{ann, "POST /room/current/start", nil, 409, has("rule_archived")},
	})
}

func TestARoomForOneStartsItselfAtOnce(t *testing.T) {
	t.Parallel()
	ann := start(t).guest("Ann")
	_, ruleID := ann.Publish("game(\"Alone\", players = 1)\ndef main():\n    ask(players[0], \"Go\", action(\"go\"))\n", 2)
	ann.Want("POST /room/create", JSON{"ruleId": ruleID, "startsItself": true}, 200, playingRoom)
}

func TestTheLastJoinAndTheStartAreStoredTogether(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann, bob := f.guest("Ann"), f.guest("Bob")
	join := selfStarting(ann, "kuhn-poker")
	mend := f.failOn("INSERT ON matches")
	bob.Want("POST /room/join", join, 500)
	Holds(t, f.log.take(), "the disk is full")
	bob.Want("GET /room/current", nil, 200, `"data":null`)
	mend()
	bob.Want("POST /room/join", join, 200, playingRoom)
}

func TestAMatchIsDealtAgainIfItsRoomWasNotAsForeseen(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann, bob := f.guest("Ann"), f.guest("Bob")
	selfStarting(ann, "kuhn-poker")
	seen, err := f.api.Rooms.Of(t.Context(), ann.ID)
	if err != nil {
		t.Fatal(err)
	}
	ann.Want("PUT /room/current/settings", JSON{"roundTime": 600}, 200)
	if _, err := f.api.Rooms.Join(t.Context(), account.User{ID: bob.ID, Name: bob.Username}, seen, "", true); err != nil {
		t.Fatal(err)
	}
	bob.Want("GET /games/current", nil, 200, playingRoom, `"roundTime":600`)
}

func TestLeavingOverAConnection(t *testing.T) {
	t.Parallel()
	table, leave := start(t).play(highCard), JSON{"type": "room.leave"}
	ann, bob := table.Players[0], table.Players[1]
	anns, bobs := ann.Connect("roomCode="+table.Code), bob.Connect("roomCode="+table.Code)
	anns.Await("room.snapshot")
	bobs.Await("room.snapshot")

	bobs.Send(leave)
	bobs.Await("room.dismissed", `"reason":"left"`)
	anns.Await("game.finished", bob.Username+" left")
	bob.Want("GET /room/current", nil, 200, `"data":null`)

	anns.Send(leave)
	anns.Await("room.dismissed", `"reason":"closed"`)
	anns.Send(leave)
	anns.Send(JSON{"type": "ping"})
	if typ, _ := anns.Next(); typ != "pong" {
		t.Errorf("leaving no room was answered with %s", typ)
	}
}
