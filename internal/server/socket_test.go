package server

import (
	"context"
	"maps"
	"strings"
	"testing"

	"github.com/coder/websocket"

	. "github.com/baize-games/baize/internal/server/servertest"
)

func TestRoomEvents(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann := f.guest("Ann")
	_, ruleID := ann.Publish(highCard, 2)
	table := ann.Gather(ruleID, 0)
	bob, code := table.Players[1], JSON{"code": strings.ToLower(table.Code)}
	anns, bobs := ann.Connect(""), f.stranger().Connect("token="+bob.Token+"&roomCode="+table.Code)
	anns.Send(JSON{"type": "room.subscribe", "data": code})
	anns.Await("room.snapshot", `"game":null`)
	bobs.Await("room.snapshot", `"game":null`)

	hears := func(s *Socket, want string) {
		t.Helper()
		var got []string
		s.Send(JSON{"type": "ping"})
		for typ, _ := s.Next(); typ != "pong"; typ, _ = s.Next() {
			got = append(got, typ)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("heard %v, want %s", got, want)
		}
	}
	table.Start()
	hears(anns, "room.updated room.updated game.started game.pending_action")
	hears(bobs, "room.updated room.updated game.started")
	bob.Want(ann.Look(table.MatchID).Answer().Request+"/skip", nil, 403)
	table.Move(0)
	hears(anns, "game.updated")
	hears(bobs, "game.action_rejected game.updated game.pending_action")
	table.Move(1)
	hears(anns, "game.updated game.finished room.updated")
	hears(bobs, "game.updated game.finished room.updated")

	anns.Send(JSON{"type": "room.unsubscribe", "data": code})
	anns.Send(JSON{"type": "game.heartbeat"})
	hears(anns, "")
	bob.Want("POST /room/leave", nil, 200)
	f.guest("Cat").Want("POST /room/join", code, 200)
	hears(anns, "")
	hears(bobs, "room.updated room.dismissed")
}

func TestBadMessagesLeaveTheConnectionOpen(t *testing.T) {
	t.Parallel()
	f := start(t)
	f.stranger().Connect("token=made-up").Await("error", `"code":401`)

	table := f.play(auction)
	socket := table.Players[0].Connect("")
	socket.Send(JSON{"type": "dance"})
	socket.Await("error", `"code":400`, "dance")
	socket.Send(JSON{"type": "room.subscribe", "data": 7})
	socket.Await("error", `"code":400`)
	socket.Send(JSON{"type": "game.subscribe", "data": JSON{"sessionId": "unknown"}})
	socket.Await("error", `"code":404`)

	good := table.Players[0].Look(table.MatchID).Answer().Command("one")
	for _, c := range []struct {
		change JSON
		code   string
	}{
		{JSON{"protocolVersion": 2}, "UNSUPPORTED_PROTOCOL"},
		{JSON{"actionId": ""}, "BAD_MESSAGE"},
		{JSON{"amount": "ten"}, "BAD_MESSAGE"},
		{JSON{"playerId": table.Players[1].ID}, "FORBIDDEN"},
		{JSON{"sessionId": "unknown"}, "UNKNOWN_MATCH"},
		{JSON{"type": "CALL"}, "INVALID_ACTION"},
		{JSON{"amount": 9}, "INVALID_OPTION"},
		{JSON{"extra": 1}, "INVALID_OPTION"},
	} {
		bad := maps.Clone(good)
		maps.Copy(bad, c.change)
		socket.Send(bad)
		socket.Await("REJECTED", `"commandId":"one","version":0,"code":"`+c.code)
	}
	socket.Send(good)
	socket.Await("ACK", `"version":1`)
}

func TestSocketIOCarriesTheSameEvents(t *testing.T) {
	t.Parallel()
	f := start(t)
	table := f.play(highCard)
	table.Players[0].Look(table.MatchID) // so that their coming online is not among the events
	ctx, cancel := context.WithTimeout(t.Context(), Patience)
	defer cancel()
	conn, _, err := websocket.Dial(ctx, f.url+"/socket.io/?EIO=4&transport=websocket&roomCode="+table.Code,
		&websocket.DialOptions{HTTPHeader: table.Players[1].ByCookie().Header})
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(websocket.StatusNormalClosure, "")
	exchange := func(send string, prefixes ...string) {
		t.Helper()
		if send != "" {
			if err := conn.Write(ctx, websocket.MessageText, []byte(send)); err != nil {
				t.Fatal(err)
			}
		}
		for _, prefix := range prefixes {
			if _, frame, err := conn.Read(ctx); err != nil || !strings.HasPrefix(string(frame), prefix) {
				t.Fatalf("got %.200s, %v; want %s", frame, err, prefix)
			}
		}
	}
	exchange("40", `0{`, `40{"sid"`, `42["room.snapshot",{"room":{`)
	exchange(`42["game.subscribe",{"sessionId":"`+table.MatchID+`"}]`, `42["game.snapshot",{"sessionId"`)
	table.Move(0)
	exchange("", `42["game.updated",{"sessionId"`, `42["game.pending_action",{"sessionId"`)
}
