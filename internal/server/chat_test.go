package server

import (
	"fmt"
	"strings"
	"testing"

	"github.com/baize-games/baize/internal/api"
	. "github.com/baize-games/baize/internal/server/servertest"
)

const sayLine = "POST /room/chat"

func TestPitfall8ALineOfChatAppearsOnce(t *testing.T) {
	t.Parallel()
	f := start(t)
	table := f.play(highCard)
	ann, bob := table.Players[0], table.Players[1]
	socket := bob.Connect("roomCode=" + table.Code)
	socket.Await("room.snapshot", `"chat":[]`)
	const markup = `<b>{{hi}}</b> & مرحبا 你好`
	line := JSON{"code": table.Code, "messageId": "m1", "text": markup}

	first := Call[api.ChatLine](ann, sayLine, line)
	again := Call[api.ChatLine](ann, sayLine, line)
	if heard := socket.Drain(); first.Text != markup || again != first || strings.Count(heard, "chat.said") != 1 {
		t.Errorf("said %+v, then %+v, and Bob heard %s", first, again, heard)
	}
	f.restart(ann, bob)
	follow(t, []step{
		{ann, sayLine, line, 200, has(`"number":1`)},
		{ann, sayLine, JSON{"code": table.Code, "messageId": "m1", "text": "Other"}, 409, has("message_reused")},
		{bob, sayLine, line, 200, has(`"number":2`)}, // each sender has their own ids
	})
	bob.Connect("roomCode="+table.Code).Await("room.snapshot", `"number":1,"playerId":"`+ann.ID, `"number":2,"playerId":"`+bob.ID)
}

func TestChatIsForMembersWhoAreNotSilenced(t *testing.T) {
	t.Parallel()
	f := start(t)
	table := f.guest("Ann").Gather("kuhn-poker", 0)
	ann, bob, eve := table.Players[0], table.Players[1], f.guest("Eve")
	eve.Want("POST /room/create", JSON{"ruleId": "hearts"}, 200)
	text := func(text string) JSON { return JSON{"code": table.Code, "text": text} }
	silence := "PUT /room/current/players/" + bob.ID + "/silence"
	follow(t, []step{
		{eve, sayLine, text("Psst"), 403, has("not_member")},
		{eve, "GET /room/chat?code=" + table.Code, nil, 403, has("not_member")},
		{bob, sayLine, text("  "), 400, has("invalid_text")},
		{bob, sayLine, text("two\nlines"), 400, has("invalid_text")},
		{bob, sayLine, text(strings.Repeat("字", 301)), 400, has("invalid_text")},
		{bob, sayLine, text(strings.Repeat("字", 300)), 200, nil},

		{bob, "PUT /room/current/players/" + ann.ID + "/silence", JSON{"silenced": true}, 403, has("not_host")},
		{ann, silence, JSON{"silenced": true}, 200, has(`"silenced":true`)},
		{bob, "POST /room/leave", nil, 200, nil},
		{bob, "POST /room/join", JSON{"code": table.Code}, 200, has(`"silenced":true`)},
		{bob, sayLine, text("Let me speak"), 403, has(`"silenced"`)},
		{ann, silence, JSON{"silenced": false}, 200, has(`!"silenced"`)},
		{bob, sayLine, text("Thanks"), 200, has(`"number":2`)},
	})
}

func TestChatIsLimitedInRateAndInLength(t *testing.T) {
	t.Parallel()
	for _, lifted := range []bool{false, true} {
		ann := start(t, func(c *Config) { c.NoRateLimits = lifted }).guest("Ann")
		code := Call[api.Room](ann, "POST /room/create", JSON{"ruleId": "hearts"}).Code
		line := func(n int) JSON {
			return JSON{"code": code, "messageId": fmt.Sprint(n), "text": fmt.Sprint("Line ", n)}
		}
		said := 0
		for ; said < 105; said++ {
			if reply, _ := ann.Try(sayLine, line(said+1)); reply.Status != 200 {
				Holds(t, reply.Body, "rate_limited")
				break
			}
		}
		ann.Want(sayLine, line(said), 200) // a repeat is answered even at the limit
		kept := Call[[]api.ChatLine](ann, "GET /room/chat?code="+code, nil)
		if lifted && (len(kept) != 100 || kept[0].Text != "Line 6") || !lifted && (said < 10 || said > 50) {
			t.Errorf("with limits lifted %v, %d lines were said and %d kept, from %+v", lifted, said, len(kept), kept[0])
		}
	}
}
