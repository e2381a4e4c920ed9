package server

import (
	"slices"
	"sync"
	"testing"

	"github.com/baize-games/baize/internal/api"
	. "github.com/baize-games/baize/internal/server/servertest"
)

const (
	amend      = "PUT /room/current/settings"
	quickMatch = "POST /room/quick-match"
)

// lounge opens a room whose host stays connected to it.
func lounge(host *Client, settings JSON) (api.Room, *Socket) {
	host.T.Helper()
	room := Call[api.Room](host, "POST /room/create", settings)
	socket := host.Connect("roomCode=" + room.Code)
	socket.Await("room.snapshot")
	return room, socket
}

func TestARoomIsPrivateUnlessItsHostListsIt(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann, bob, anyone := f.guest("Ann"), f.guest("Bob"), f.stranger()
	room, _ := lounge(ann, JSON{"ruleId": "hearts", "password": "sesame"})
	_, ownGame := bob.Publish(highCard, 2)
	const all, hearts = "GET /room/open", "GET /rules/published/hearts/rooms"
	follow(t, []step{
		{anyone, all, nil, 200, has(`"data":[]`)},
		{anyone, hearts, nil, 200, has(`"data":[]`)},
		{ann, amend, JSON{"listed": true}, 200, has(`"listed":true`)},
		{anyone, all, nil, 200, has(room.Code, `"ruleName":"Hearts"`, "!sesame", "!"+ann.ID)},
		{anyone, hearts, nil, 200, has(`"hostName":"Ann","currentPlayers":1,"maxPlayers":4,"hasPassword":true,"status":"waiting"`)},
		{anyone, "GET /rules/published/holdem/rooms", nil, 200, has(`"data":[]`)},
		{ann, addBots, JSON{"fill": true}, 200, nil},
		{anyone, all, nil, 200, has(`"data":[]`)},
		{ann, amend, JSON{"spectators": true}, 200, nil},
		{anyone, all, nil, 200, has(room.Code, `"spectators":true`)},
		{ann, amend, JSON{"listed": false}, 200, has(`"spectators":true`)},
		{anyone, hearts, nil, 200, has(`"data":[]`)},

		{anyone, "GET /rules/published/" + ownGame + "/rooms", nil, 404, nil},
		{bob, "POST /room/create", JSON{"ruleId": ownGame, "listed": true}, 409, has("game_not_listed")},
		{bob, quickMatch, JSON{"ruleId": ownGame}, 409, has("game_not_listed")},
		{bob, "POST /room/create", JSON{"ruleId": ownGame}, 200, nil},
		{bob, amend, JSON{"listed": true}, 409, has("game_not_listed")},
	})
}

func TestAWildCardRoomShowsOnItsGamesPageUnlessItHasAPassword(t *testing.T) {
	t.Parallel()
	f := start(t)
	open := func(password string) string {
		host := f.guest("Host")
		room, _ := lounge(host.With("x-player-id", host.ID), JSON{"ruleId": "hearts", "roundTime": 30, "password": password})
		return room.Code
	}
	plain, locked := open(""), open("sesame")
	follow(t, []step{
		{f.stranger(), "GET /rules/published/hearts/rooms", nil, 200, has(plain, "!"+locked)},
		{f.stranger(), "GET /room/open", nil, 200, has(`"data":[]`)},
		{f.guest("Ann"), quickMatch, JSON{"ruleId": "hearts"}, 200, has("!"+plain, "!"+locked)},
	})
}

func TestQuickMatchTakesTheFullestRoomThatCanStart(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann := f.guest("Ann")
	open := func(bots int, settings JSON) (*Client, api.Room, *Socket) {
		host := f.guest("Host")
		settings["ruleId"] = "hearts"
		room, socket := lounge(host, settings)
		for range bots {
			host.Want(addBots, nil, 200)
		}
		return host, room, socket
	}
	open(2, JSON{})
	open(2, JSON{"listed": true, "password": "sesame"})
	strict, unwelcoming, _ := open(2, JSON{"listed": true})
	ann.Want("POST /room/join", JSON{"code": unwelcoming.Code}, 200)
	strict.Want("DELETE /room/current/players/"+ann.ID, nil, 200)
	_, deserted, socket := open(2, JSON{"listed": true})
	_ = socket.CloseNow()
	Eventually(t, "the host is away", func() bool {
		return Call[api.Invitation](f.stranger(), "GET /room/invitation?code="+deserted.Code, nil).Room.Players[0].Away
	})
	open(0, JSON{"listed": true})
	_, best, _ := open(1, JSON{"listed": true})

	follow(t, []step{
		{ann, quickMatch, JSON{"ruleId": "hearts"}, 200, has(best.Code, `"startsItself":true`, `!"isReady":false`)},
		{ann, quickMatch, JSON{"ruleId": "hearts"}, 200, has(best.Code)},
		{ann, quickMatch, JSON{"ruleId": "holdem"}, 409, has("already_in_room")},
		{ann, addBots, nil, 403, has("not_host")},
		{f.guest("Bob"), "POST /room/join", JSON{"code": best.Code, "ready": true}, 200, has(`"status":"playing"`, `"startsItself":false`)},
	})

	f.exec(`UPDATE rooms SET changed_at = changed_at - 120000`)
	f.stranger().Want("GET /room/open", nil, 200, unwelcoming.Code, "!"+deserted.Code)
}

func TestPeopleWhoAskForAQuickMatchAtOnceFillWholeTables(t *testing.T) {
	t.Parallel()
	f := start(t)
	var guests []*Client
	for range 14 {
		guest := f.guest("Guest")
		guest.Connect("").Drain()
		guests = append(guests, guest)
	}
	var wg sync.WaitGroup
	for _, guest := range guests {
		wg.Go(func() {
			if reply, err := guest.Try(quickMatch, JSON{"ruleId": "hearts"}); reply.Status != 200 {
				t.Errorf("a quick match got %v, %v", reply, err)
			}
		})
	}
	wg.Wait()
	tables, waiting := map[string]int{}, []*Client{}
	var left api.Room
	for _, guest := range guests {
		if room := Call[api.Room](guest, "GET /room/current", nil); room.Status == "playing" {
			tables[room.GameSessionID]++
		} else {
			left, waiting = room, append(waiting, guest)
		}
	}
	if len(tables) != 3 || len(waiting) != 2 || len(left.Players) != 2 {
		t.Fatalf("the tables are %v, and %d wait, as in %+v", tables, len(waiting), left)
	}
	notHost := waiting[slices.IndexFunc(waiting, func(c *Client) bool { return c.ID != left.HostID })]
	notHost.Want(addBots, JSON{"fill": true}, 200, `"status":"playing"`, `"roundTime":60`, `"botTakeover":true`)
}

func TestAStrangerSeesAnInvitationButCannotTryEveryCode(t *testing.T) {
	t.Parallel()
	f := start(t)
	room, _ := lounge(f.guest("Ann"), JSON{"ruleId": "hearts"})
	f.stranger().Want("GET /room/invitation?code="+room.Code, nil, 200, `"username":"Ann"`, `"removed":false`, `"spectator":false`)
	for range 100 {
		if reply, _ := f.stranger().Try("GET /room/invitation?code=000000", nil); reply.Status == 429 {
			return
		}
	}
	t.Error("a hundred wrong codes were not limited")
}
