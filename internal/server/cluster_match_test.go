package server

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	. "github.com/baize-games/baize/internal/server/servertest"
)

// spread moves each player but the host to another node, and starts a match on the host's.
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

func (p peer) owner(matchID string) (nodeID string) {
	p.t.Helper()
	if err := p.db.QueryRowContext(p.t.Context(), `SELECT node_id FROM match_owners WHERE match_id = $1`, matchID).Scan(&nodeID); err != nil {
		p.t.Fatal(err)
	}
	return nodeID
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

func TestAMatchIsPlayedAcrossNodes(t *testing.T) {
	t.Parallel()
	nodes := startCluster(t, 3)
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
		if got := Call[Snapshot](mover, move.Request, move.Body).Version; got != version {
			t.Fatalf("move %d was answered with version %d", version, got)
		}
		socket.Await("game.updated", fmt.Sprintf(`"version":%d,`, version))
		if version == 4 && nodes[2].api.Matches.Loaded() != 0 {
			t.Error("a node with no player in the match follows it")
		}
	}
	socket.Await("game.finished")
	if moves := nodes[0].api.Matches.Moves(); moves != 8 {
		t.Errorf("the owner stored %d moves, want all 8", moves)
	}
	_ = time.Second
}
