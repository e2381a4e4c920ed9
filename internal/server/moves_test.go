package server

import (
	"reflect"
	"strings"
	"testing"

	"github.com/baize-games/baize/internal/api"
	. "github.com/baize-games/baize/internal/server/servertest"
)

const twoBids = `
game("Bids", players = 2)
deck = zone(cards(rank = range(2)), seen_by = NOBODY)
player(score = 0)

def main():
    for round in range(2):
        for p in players:
            p.score += ask(p, "Bid", action("bid", amount = number(0, 9))).amount
`

func TestAMoveThatCannotBeReadIsNotMade(t *testing.T) {
	t.Parallel()
	table := start(t).play(twoBids)
	ann := table.Players[0]
	answer := ann.Look(table.MatchID).Answer().Request
	bid := func(amount string) string { return `{"action": "bid", "values": {"amount": ` + amount + `}}` }
	follow(t, []step{
		{ann, answer, nil, 400, has("needs an action")},
		{ann, answer, "null", 400, has("needs an action")},
		{ann, answer, JSON{"action": ""}, 400, has("needs an action")},
		{ann, answer + "/play-cards", JSON{}, 400, has("needs cardIds")},
		{ann, answer + "/play-cards", JSON{"cardIds": "a"}, 400, has("body.cardIds must be a list")},
		{ann, answer + "/play-cards", JSON{"card_ids": []string{}}, 400, has("needs cardIds")},
		{ann, answer + "/play-cards", JSON{"cardIds": []string{}, "combo": JSON{"knd": "pair"}}, 400, has("no field body.combo.knd")},
		{ann, answer + "/skip", "[]", 400, has("body must be an object")},
		{ann, answer, bid("null"), 400, has("body.values.amount must be a whole number")},
		{ann, answer, bid(`"3"`), 400, has("must be a whole number")},
		{ann, answer, bid("1e30"), 400, has("must be a whole number")},
		{ann, answer, bid("3") + "}", 400, has("must be JSON")},
		{ann.With("Content-Type", "text/plain"), answer, bid("3"), 400, has("must be JSON")},
		{ann, answer, bid("3") + strings.Repeat(" ", 1<<20), 413, has("too_large")},
		{ann, "GET /games/" + table.MatchID, nil, 200, has(`"version":0`)},
		{ann.With("Content-Type", "application/JSON; charset=utf-8"), answer, bid("3") + strings.Repeat(" ", 1<<20-100), 200, has(`"score":3`)},
	})
}

func TestAReplyStandsInForTheConnectionThatItsMoveNames(t *testing.T) {
	t.Parallel()
	table := start(t).play(twoBids)
	ann, bob := table.Players[0], table.Players[1]
	connect := func(c *Client, query string) *Socket {
		socket := c.Connect("sessionId=" + table.MatchID + "&" + query)
		socket.Await("game.snapshot")
		return socket
	}
	named, other := connect(ann, "updates=changes&connection=x"), connect(ann, "updates=changes")
	whole, namesake := connect(ann, "connection=x"), connect(bob, "updates=changes&connection=x")
	submit := func(c *Client, connection string) (Move, api.Receipt) {
		move := c.Look(table.MatchID).Answer()
		move.Request, move.Body["connection"] = move.Request+"/submit", connection
		return move, Call[api.Receipt](c, move.Request, move.Body)
	}

	move, receipt := submit(ann, "x")
	if heard := Data[api.Changes](t, other.Await("game.changed")); !reflect.DeepEqual(receipt.Changes, &heard) || receipt.Version != 1 {
		t.Errorf("the reply has %+v, and the other connection %+v", receipt.Changes, heard)
	}
	Holds(t, named.Drain(), `!"version":1`)
	Holds(t, whole.Drain(), `"version":1`)
	namesake.Await("game.changed", `"version":1`)
	ann.Want(move.Request, move.Body, 200, `"data":{"version":1}`)

	for i, c := range []*Client{bob, ann} { // neither names a connection that they have
		if _, receipt := submit(c, []string{"y", ""}[i]); receipt.Changes != nil {
			t.Errorf("move %d has changes in its reply", receipt.Version)
		}
	}
	for _, socket := range []*Socket{named, other, namesake} {
		Holds(t, socket.Drain(), `"version":2`, `"version":3`)
	}
	if _, last := submit(bob, "x"); last.Changes != nil {
		t.Error("the end has come as changes")
	}
	namesake.Await("game.updated", `"version":4`)
}

func TestAPanicAfterAMoveFailsOnlyItsRequest(t *testing.T) {
	t.Parallel()
	f := start(t)
	f.api.Matches.OnEnd = func(string) { panic("at the end") }
	table := f.play(highCard)
	table.Move(0)
	bob := table.Players[1]
	last := bob.Look(table.MatchID).Answer()
	bob.Want(last.Request, last.Body, 500, "!at the end")
	Holds(t, f.log.take(), "at the end")
	bob.Want(last.Request, last.Body, 200, `"status":"finished"`)
}
