package server

import (
	"strings"
	"testing"

	"github.com/baize-games/baize/internal/api"
	. "github.com/baize-games/baize/internal/server/servertest"
)

func TestASpectatorCannotKeepARoomBusyByComingAndGoing(t *testing.T) {
	t.Parallel()
	f := start(t)
	room, hosts := lounge(f.guest("Ann"), JSON{"ruleId": "hearts", "spectators": true})
	eve, code := f.guest("Eve"), JSON{"code": room.Code}
	eve.Want(watch, code, 200)
	socket := eve.Connect("")
	for visit := 1; ; visit++ {
		socket.Send(JSON{"type": "room.subscribe", "data": code})
		if typ, message := socket.Next(); typ == "error" {
			Holds(t, message, `"code":429`)
			break
		}
		socket.Send(JSON{"type": "room.unsubscribe", "data": code})
		if visit == 100 {
			t.Fatalf("the host was sent %d updates", strings.Count(hosts.Drain(), "room.updated"))
		}
	}
	Holds(t, socket.Drain(), "!room.snapshot")
}

func TestARoomHasOnlySoManySpectatorsAtOnce(t *testing.T) {
	t.Parallel()
	f := start(t)
	code := Call[api.Room](f.guest("Ann"), "POST /room/create", JSON{"ruleId": "tic-tac-toe", "spectators": true}).Code
	enter := func() (*Client, *Socket) {
		guest := f.guest("Guest")
		guest.Want(watch, JSON{"code": code}, 200)
		return guest, guest.Connect("roomCode=" + code)
	}
	early := f.guest("Early")
	early.Want(watch, JSON{"code": code}, 200)
	first, firsts := enter()
	firsts.Await("room.snapshot")
	var latest *Socket
	for range 99 {
		_, latest = enter()
		latest.Await("room.snapshot")
	}
	f.guest("Late").Want(watch, JSON{"code": code}, 409, "too_many_spectators")
	late := early.Connect("roomCode=" + code)
	Holds(t, late.Drain(), `"code":409`, "!room.snapshot")
	first.Connect("roomCode="+code).Await("room.snapshot", `"watching":100`)

	latest.Send(JSON{"type": "room.unsubscribe", "data": JSON{"code": code}})
	latest.Drain()
	late.Send(JSON{"type": "room.subscribe", "data": JSON{"code": code}})
	Holds(t, late.Drain(), "room.snapshot")
}
