package server

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/baize-games/baize/internal/api"
	"github.com/baize-games/baize/internal/lab"
	. "github.com/baize-games/baize/internal/server/servertest"
)

// steady keeps a busy machine from causing gaps, whose repairs would hide a message that was never sent.
func steady(cfg *Config) { cfg.Lease = 10 * time.Minute }

// hear reads up to a message that has every text, and lacks every one that follows a "!".
func hear(s *Socket, texts ...string) {
	for heard := false; !heard; {
		_, message := s.Next()
		heard = true
		for _, text := range texts {
			text, unwanted := strings.CutPrefix(text, "!")
			heard = heard && strings.Contains(message, text) != unwanted
		}
	}
}

// admitted opens a connection to a room, and reports whether it was let in.
func admitted(c *Client, code string) bool {
	typ, message := c.Connect("roomCode=" + code).Next()
	if typ == "error" && !strings.Contains(message, "many") {
		c.T.Errorf("the refusal is %s", message)
	}
	return typ != "error"
}

// howMany runs attempts at once, and returns how many succeeded.
func howMany(attempts int, succeeds func(i int) bool) int {
	var successes atomic.Int64
	var all sync.WaitGroup
	for i := range attempts {
		all.Go(func() {
			if succeeds(i) {
				successes.Add(1)
			}
		})
	}
	all.Wait()
	return int(successes.Load())
}

func TestPeopleOnSeveralNodes(t *testing.T) {
	t.Parallel()
	nodes := startCluster(t, 3, steady)
	room := func(host *Client, game string) string {
		return Call[api.Room](host, "POST /room/create", JSON{"ruleId": game, "spectators": true}).Code
	}

	t.Run("share a room", func(t *testing.T) {
		ann, bob, eve := Guest(t, nodes[0].url, "Ann"), Guest(t, nodes[1].url, "Bob"), Guest(t, nodes[2].url, "Eve")
		code := room(ann, "tic-tac-toe")
		host := nodes[2].serving(ann).Connect("roomCode=" + code)
		host.Await("room.snapshot")
		bob.Want("POST /room/join", JSON{"code": code}, 200)
		hear(host, "room.updated", "Bob", `!"away"`) // he polls
		guest := nodes[0].serving(bob).Connect("roomCode=" + code)
		guest.Await("room.snapshot")
		bob.Want(sayLine, JSON{"code": code, "text": "Hello"}, 200)
		host.Await("chat.said", "Hello")
		guest.Await("chat.said", "Hello")

		eve.Want(watch, JSON{"code": code}, 200)
		spectator := nodes[1].serving(eve).Connect("roomCode=" + code)
		hear(host, "room.updated", `"watching":1`)
		_ = guest.CloseNow()
		hear(host, "room.updated", `"away":true`)
		hear(spectator, `"away":true`)

		guest = bob.Connect("roomCode=" + code)
		guest.Await("room.snapshot")
		hear(host, "room.updated", `!"away"`)
		table := (&Table{Players: []*Client{ann, bob}, Code: code}).Start()
		host.Await("game.started")
		spectator.Await("game.started")
		nodes[0].serving(bob).Want("POST /games/"+table.MatchID+"/actions/none", JSON{"action": "none"}, 409)
		guest.Await("game.action_rejected", table.MatchID)
		_ = guest.CloseNow()
		hear(host, "game.updated", `"online":false`)
		bob.Look(table.MatchID)
		hear(host, "game.updated", `!"online":false`)

		ann.Want(amend, JSON{"spectators": false}, 200)
		spectator.Await("room.dismissed", "no_spectators")
		hear(host, "room.updated", `"watching":0`)
		ann.Want("POST /room/leave", nil, 200)
		host.Await("room.dismissed", "left")
	})

	t.Run("meet by quick match", func(t *testing.T) {
		var guests []*Client
		for i := range 9 {
			guests = append(guests, Guest(t, nodes[i%3].url, "Guest"))
		}
		howMany(len(guests), func(i int) bool { return guests[i].Want(quickMatch, JSON{"ruleId": "hearts"}, 200).Status == 200 })
		rooms := map[string]bool{}
		for _, guest := range guests {
			rooms[Call[api.Room](guest, "GET /room/current", nil).Code] = true
		}
		if open := Call[[]api.OpenRoom](nodes[2].serving(guests[0]), "GET /room/open", nil); len(rooms) != 3 || len(open) != 1 || open[0].CurrentPlayers != 1 {
			t.Errorf("they are in %d rooms, and the open ones are %+v", len(rooms), open)
		}
	})

	t.Run("have five connections", func(t *testing.T) {
		ann := Guest(t, nodes[0].url, "Ann")
		code := room(ann, "hearts")
		if n := howMany(15, func(i int) bool { return admitted(nodes[i%3].serving(ann), code) }); n != 5 {
			t.Errorf("%d were let in", n)
		}
	})

	t.Run("watch a hundred at a time", func(t *testing.T) {
		code := room(Guest(t, nodes[0].url, "Ann"), "hearts")
		crowd := make([]*Client, 105)
		for i := range crowd {
			crowd[i] = Guest(t, nodes[i%3].url, "Guest")
			crowd[i].Want(watch, JSON{"code": code}, 200)
		}
		if n := howMany(len(crowd), func(i int) bool { return admitted(crowd[i], code) }); n != 100 {
			t.Errorf("%d were let in", n)
		}
	})

	t.Run("are signed out everywhere", func(t *testing.T) {
		admin := nodes[0].administrator()
		for name, end := range map[string]func(*Client){
			"leaver": func(c *Client) { c.Want("POST /user/logout", nil, 200) },
			"changer": func(*Client) {
				Stranger(t, nodes[0].url).SignIn("POST /user/login", JSON{"email": "changer", "password": secretWord}).
					Want("PUT /user/password", JSON{"currentPassword": secretWord, "newPassword": "another word"}, 200)
			},
			"outlaw":  func(c *Client) { admin.Want("PUT /admin/users/"+c.ID+"/ban", nil, 200) },
			"deleter": func(c *Client) { c.Want("POST /user/delete", JSON{"password": secretWord}, 200) },
		} {
			user := Stranger(t, nodes[0].url).SignIn("POST /user/register", signUp(name))
			socket := nodes[1].serving(user).Connect("")
			socket.Drain()
			end(user)
			socket.Await("error", `"code":401`)
		}
	})

	t.Run("get no more guesses", func(t *testing.T) {
		ann, eve := Guest(t, nodes[0].url, "Ann"), Guest(t, nodes[0].url, "Eve")
		code := Call[api.Room](ann, "POST /room/create", JSON{"ruleId": "hearts", "password": "sesame"}).Code
		for i := range 20 { // right ones are free
			nodes[i%3].serving(eve).Want("GET /room/check-password?code="+code, nil, 200)
		}
		for _, c := range []struct {
			request  string
			body     any
			burst    int
			interval time.Duration
		}{
			{"POST /room/join", JSON{"code": code, "password": "barley"}, 15, 20 * time.Second},
			{"POST /user/login", JSON{"email": "nobody", "password": "barley"}, 15, 20 * time.Second},
			{"GET /room/check-password?code=AAAAAA", nil, 30, 5 * time.Second},
		} {
			began := time.Now()
			n := howMany(c.burst+12, func(i int) bool {
				reply, err := nodes[i%3].serving(eve).Try(c.request, c.body)
				return err != nil || reply.Status != 429
			})
			if n < c.burst || n > c.burst+int(time.Since(began)/c.interval) {
				t.Errorf("%s was answered %d times", c.request, n)
			}
		}
	})

	t.Run("share playtests", func(t *testing.T) {
		ann := Guest(t, nodes[0].url, "Ann")
		done := awaitJob(nodes[1].serving(ann), Call[api.Playtest](ann, startPlaytest, JSON{"ruleId": "tic-tac-toe", "games": 10}).ID, lab.Done)
		Holds(t, page(nodes[2].serving(ann), done).Body, "Tic")
		if n := howMany(6, func(i int) bool {
			reply, err := nodes[i%2].serving(ann).Try(startPlaytest, slowJob)
			return err != nil || reply.Status != 429
		}); n != lab.DefaultOpenPerUser {
			t.Errorf("%d were started", n)
		}
		for _, job := range Call[[]api.Playtest](nodes[2].serving(ann), "GET /playtests", nil)[:2] {
			nodes[2].serving(ann).Want("POST /playtests/"+job.ID+"/cancel", nil, 200, `"status":"cancelled"`)
		}
	})
}

func TestPeopleAreToldWhatTheirNodeMissed(t *testing.T) {
	t.Parallel()
	nodes := startCluster(t, 2)
	ann, bob, cat, dan := nodes[0].guest("Ann"), nodes[0].guest("Bob"), nodes[0].guest("Cat"), nodes[0].guest("Dan")
	code := Call[api.Room](ann, "POST /room/create", JSON{"ruleId": "hearts"}).Code
	var sockets []*Socket
	for _, c := range []*Client{bob, cat, dan} {
		c.Want("POST /room/join", JSON{"code": code}, 200)
		sockets = append(sockets, nodes[1].serving(c).Connect("roomCode="+code))
		sockets[len(sockets)-1].Await("room.snapshot")
	}

	// With neither node on NATS, neither gives up its lease to the other.
	nodes[0].nats.Cut()
	nodes[1].nats.Cut()
	ann.Want(sayLine, JSON{"code": code, "text": "Anyone there?"}, 200)
	ann.Want("DELETE /room/current/players/"+cat.ID, nil, 200)
	dan.Want("POST /user/logout", nil, 200)
	hear(sockets[0], "room.snapshot", "Anyone there?", "!Cat")
	sockets[1].Await("room.dismissed", "removed")
	sockets[2].Await("error", `"code":401`)
}

func TestADeadNodeFreesItsPeople(t *testing.T) {
	t.Parallel()
	nodes := startCluster(t, 2)
	ann, bob := nodes[0].guest("Ann"), nodes[1].guest("Bob")
	code := Call[api.Room](ann, "POST /room/create", JSON{"ruleId": "hearts", "spectators": true}).Code
	host := ann.Connect("roomCode=" + code)
	bob.Want("POST /room/join", JSON{"code": code}, 200)
	for range 5 {
		bob.Connect("roomCode=" + code).Await("room.snapshot")
	}
	job := Call[api.Playtest](bob, startPlaytest, slowJob)
	host.Drain()

	nodes[1].isolate()
	hear(host, fmt.Sprintf(`"id":%q`, bob.ID), `"away":true`)
	bob = nodes[0].serving(bob)
	awaitJob(bob, job.ID, lab.Interrupted)
	bob.Connect("roomCode=" + code).Await("room.snapshot")

	nodes[1].rejoin()
	bob.Want("GET /playtests/"+job.ID, nil, 200, `"status":"interrupted"`)
	Eventually(t, "its playtest has stopped", func() bool { return nodes[1].labPool.Load() == 0 })
}
