package server

import (
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/baize-games/baize/internal/api"
	. "github.com/baize-games/baize/internal/server/servertest"
)

func TestClusterShowsAMatchThatStartsAsSomeoneArrives(t *testing.T) {
	t.Parallel()
	nodes := startCluster(t, 2, steady)
	ann, bob, eve := Guest(t, nodes[0].url, "Ann"), Guest(t, nodes[0].url, "Bob"), Guest(t, nodes[1].url, "Eve")
	code := Call[api.Room](ann, "POST /room/create", JSON{"ruleId": "tic-tac-toe", "spectators": true}).Code
	bob.Want("POST /room/join", JSON{"code": code}, 200)
	eve.Want(watch, JSON{"code": code}, 200)

	// The roster's lock stops Eve between reading the room and following it.
	gate, err := pgx.Connect(t.Context(), nodes[0].database.URL)
	if err == nil {
		_, err = gate.Exec(t.Context(), `SELECT pg_advisory_lock(hashtext('spectators'), hashtext($1) & 63)`, code)
	}
	if err != nil {
		t.Fatal(err)
	}
	spectator := eve.Connect("")
	spectator.Send(JSON{"type": "room.subscribe", "data": JSON{"code": code}})
	Eventually(t, "Eve waits", func() (waits bool) {
		return gate.QueryRow(t.Context(), `
			SELECT EXISTS (SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY (pg_blocking_pids(pid)))`).Scan(&waits) == nil && waits
	})
	table := (&Table{Players: []*Client{ann, bob}, Code: code}).Start()
	_ = gate.Close(t.Context())

	spectator.Await("room.snapshot", table.MatchID)
	move := ann.Look(table.MatchID).Answer()
	ann.Want(move.Request, move.Body, 200)
	awaitVersion(spectator, 1)
}
