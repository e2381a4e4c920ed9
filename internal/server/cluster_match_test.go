package server

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/nats-io/nats.go"

	. "github.com/baize-games/baize/internal/server/servertest"
)

// spread moves each player but the host to another node.
func spread(nodes []peer, table *Table) *Table {
	for seat, p := range table.Players {
		table.Players[seat] = nodes[seat%len(nodes)].serving(p)
	}
	return table
}

func gather(p peer, text string, settings JSON) *Table {
	host := p.guest("Host")
	_, settings["ruleId"] = host.Publish(text, 2)
	return host.GatherFor(settings)
}

func atVersion(version int) string { return fmt.Sprintf(`"version":%d,`, version) }

// awaitVersion reads until a socket has been shown a version of its match.
func awaitVersion(socket *Socket, version int) {
	for {
		if typ, message := socket.Next(); strings.HasPrefix(typ, "game.") && strings.Contains(message, atVersion(version)) {
			return
		}
	}
}

// shuffling has shuffles and rolls after every move, for replicas to repeat.
const shuffling = `
game("Shuffling", players = 2)
deck = zone(cards(rank = range(1, 21)), seen_by = NOBODY)
player(hand = zone(seen_by = OWNER), score = 0)

def main():
    for n in range(4):
        for p in players:
            shuffle(deck)
            deal(deck, 1)
            card = ask_card(p, p.hand, "Play a card")
            p.score += card.rank
            move(card, deck)
`

func TestClusterPlaysAMatchAcrossNodes(t *testing.T) {
	t.Parallel()
	nodes := startCluster(t, 3)
	overheard := tapNATS(t, nodes[0])
	table := spread(nodes, gather(nodes[0], shuffling, JSON{}))
	guest := table.Players[1]
	socket := guest.Connect("roomCode=" + table.Code)
	socket.Await("room.snapshot")
	table.Start()
	socket.Await("game.started", table.MatchID)

	for version := 1; version <= 8; version++ {
		mover := table.Players[(version-1)%2]
		move := mover.Look(table.MatchID).Answer()
		table.Players[version%2].Want(move.Request, move.Body, http.StatusForbidden, "not_your_turn")
		if version == 6 { // the owner's commit is refused, and it makes the move again
			nodes[0].exec(`UPDATE match_owners SET fence = fence + 1`)
		}
		if got := Call[Snapshot](mover, move.Request, move.Body).Version; got != version {
			t.Fatalf("move %d was answered with version %d", version, got)
		}
		awaitVersion(socket, version)
		if version == 4 && nodes[2].api.Matches.Loaded() != 0 {
			t.Error("a node with no player in the match follows it")
		}
	}
	socket.Await("game.finished")
	nodes[2].serving(guest).Want("GET /games/"+table.MatchID, nil, http.StatusOK, atVersion(8), `"status":"finished"`)
	nodes[2].serving(guest).Want("GET /games/no.such.*", nil, http.StatusNotFound, "unknown_match")
	if moves := nodes[0].api.Matches.Moves(); moves != 8 {
		t.Errorf("the owner stored %d moves, want all 8", moves)
	}
	Holds(t, overheard(), `"checksum"`, "!shuffles", "!"+guest.Token)
}

// tapNATS returns a function that gives all that has crossed NATS.
func tapNATS(t *testing.T, p peer) func() string {
	var heard testLog
	conn, err := nats.Connect(p.nats.URL)
	if err == nil {
		t.Cleanup(conn.Close)
		_, err = conn.Subscribe(">", func(m *nats.Msg) { _, _ = heard.Write(m.Data) })
	}
	if err != nil || conn.Flush() != nil {
		t.Fatal("cannot listen to NATS:", err)
	}
	return heard.take
}

func TestClusterTakesEveryCommandToTheOwner(t *testing.T) {
	t.Parallel()
	nodes := startCluster(t, 2)
	table := spread(nodes, gather(nodes[0], rounds(2), JSON{"botTakeover": true})).Start()
	ann, bob, match := nodes[1].serving(table.Players[0]), table.Players[1], "/games/"+table.MatchID
	socket := bob.Connect("sessionId=" + table.MatchID)
	socket.Await("game.snapshot")
	table.Move(0)
	move := bob.Look(table.MatchID).Answer()
	for range 2 {
		socket.Send(move.Command("once"))
		socket.Await("ACK", `"version":2`)
	}
	ask, answer := takeBack(table, 2)
	follow(t, []step{
		{bob, move.Request, JSON{"action": "pass", "commandId": "once"}, 409, has("command_id_reused")},
		{nodes[1].guest("Eve"), move.Request, move.Body, 403, has("not_seated")},
		{bob, ask, nil, 200, has(`"status":"pending"`)},
		{ann, answer, JSON{"agree": true}, 200, has(`"status":"granted"`, atVersion(3))},
		{bob, move.Request, move.Body, 409, has("stale_action")},
		{bob, "POST " + match + "/return", nil, 200, has(atVersion(3))},
	})
	awaitVersion(socket, 3)

	bob.Want("POST /room/leave", nil, 200)
	Holds(t, socket.Await("game.updated"), stoodIn)
	ann.AwaitTurn(table.MatchID)
	bob.Want("POST /user/delete", JSON{}, 200)
	ann.Await(table.MatchID, "the name is erased", func(s Snapshot) bool { return s.Players[1].Username != bob.Username })
	ann.Want("POST /room/leave", nil, 200)
	table.Players[0].Want("GET "+match, nil, 200, `"status":"finished"`, "!"+bob.Username)
	if moves := nodes[1].api.Matches.Moves(); moves != 0 {
		t.Errorf("a node that does not own the match stored %d moves", moves)
	}
}
