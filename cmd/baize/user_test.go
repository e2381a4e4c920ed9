package main

import (
	"log/slog"
	"net"
	"path/filepath"
	"strings"
	"testing"

	"github.com/baize-games/baize/internal/server"
	"github.com/baize-games/baize/internal/server/servertest"
)

func TestABanByCommandReachesARunningServer(t *testing.T) {
	inFolder(t, nil)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	running, err := server.Open(t.Context(), server.Config{Data: "data", Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	served := make(chan error)
	go func() { served <- running.Serve(t.Context(), listener) }()
	t.Cleanup(func() {
		if err := <-served; err != nil {
			t.Error(err)
		}
	})

	nobody := servertest.Stranger(t, "http://"+listener.Addr().String())
	login := servertest.JSON{"email": "ann@example.org", "username": "Ann", "password": "remembered"}
	ann := nobody.SignIn("POST /user/register", login)
	table := ann.Gather("tic-tac-toe", 0)
	guest := table.Players[1]
	socket := ann.Connect("roomCode=" + table.Code)
	socket.Await("room.snapshot")

	baize("user ban bob").fails(t, "no such user")
	baize("user ban ann --reason Spam").succeeds(t, "Ann is banned")
	socket.Await("error", `"code":401`)
	nobody.Want("POST /user/login", login, 403, "Spam")
	servertest.Eventually(t, "Ann has left her room", func() bool {
		return !strings.Contains(guest.Want("GET /room/current", nil, 200).Body, ann.ID)
	})
	baize("user unban ann@example.org").succeeds(t)
	nobody.Want("POST /user/login", login, 200)

	baize("user set-role "+guest.ID+" admin").fails(t, "must sign up first")
	baize("user ban "+guest.ID).succeeds(t, "is banned")
	guest.Want("GET /user/current", nil, 401)
}

func (p program) testUserData(t *testing.T) {
	data, file := "BAIZE_DATA="+t.TempDir(), filepath.Join(t.TempDir(), "ann.zip")
	nobody := servertest.Stranger(t, p.serve(t, data).url)
	signUp := servertest.JSON{"email": "ann@example.org", "username": "Ann", "password": "forgotten"}
	ann := nobody.SignIn("POST /user/register", signUp)
	table := ann.Gather("hearts", 0).Start()

	p.run(t, true, []string{"user", "export", "ann", file, data}, file)
	servertest.Holds(t, contentOf(t, file), "account.json", "matches/"+table.MatchID)
	p.run(t, false, []string{"user", "export", "ann", file, data}, "exists")

	p.run(t, false, []string{"user", "delete", "ann", data}, "--yes", ann.ID)
	ann.Want("GET /user/current", nil, 200)
	p.run(t, true, []string{"user", "delete", "ann", "--yes", data}, "closed")
	ann.Want("GET /user/current", nil, 401)
	servertest.Eventually(t, "her name is free", func() bool {
		reply, _ := nobody.Try("POST /user/register", signUp)
		return reply.Status == 200
	})
	table.Players[1].Want("GET /games/"+table.MatchID, nil, 200, "[deleted] left the match.", "!"+ann.ID)
}
