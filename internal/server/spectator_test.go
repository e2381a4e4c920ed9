package server

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/baize-games/baize/games"
	"github.com/baize-games/baize/internal/api"
	. "github.com/baize-games/baize/internal/server/servertest"
)

const watch = "POST /room/watch"

func TestSpectatorsNeedTheHostsLeaveAndThePassword(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann, bob, eve := f.guest("Ann"), f.guest("Bob"), f.guest("Eve")
	_, ruleID := ann.Publish(highCard, 2)
	room, _ := lounge(ann, JSON{"ruleId": ruleID, "password": "sesame"})
	knock := JSON{"code": room.Code, "password": "sesame"}
	bob.Want("POST /room/join", knock, 200)
	table := (&Table{Players: []*Client{ann, bob}, Code: room.Code}).Start()
	match := "GET /games/" + table.MatchID
	follow(t, []step{
		{eve, watch, knock, 403, has("no_spectators")},
		{ann, amend, JSON{"spectators": true}, 200, nil},
		{eve, watch, JSON{"code": room.Code, "password": "barley"}, 403, has("wrong_password")},
		{eve, match, nil, 403, nil},
		{ann, sayLine, JSON{"code": room.Code, "text": "Between us"}, 200, nil},
	})
	eve.Connect("roomCode="+room.Code).Await("error", `"code":403`)

	eve.Want(watch, knock, 200)
	f.restart(ann, bob, eve)
	hostSocket := ann.Connect("roomCode=" + room.Code)
	hostSocket.Await("room.snapshot")
	socket := eve.Connect("roomCode=" + room.Code)
	socket.Await("room.snapshot", `"viewerId":""`, `"handCards":[]`, `"chat":[]`)
	Holds(t, hostSocket.Drain(), `"watching":1`)
	move := ann.Look(table.MatchID).Answer()
	follow(t, []step{
		{eve, match, nil, 200, has(`"viewerId":""`)},
		{eve, move.Request, move.Body, 403, has("not_seated")},
		{eve, sayLine, JSON{"code": room.Code, "text": "Play the four"}, 403, has("not_member")},
		{ann, sayLine, JSON{"code": room.Code, "text": "Between us"}, 200, nil},
		{ann, move.Request, move.Body, 200, nil},
	})
	Holds(t, socket.Drain(), `"version":1`, "!Between us")

	ann.Want(amend, JSON{"spectators": false}, 200, `"watching":0`)
	Holds(t, socket.Drain(), "room.dismissed", "no_spectators")
	ann.Want(amend, JSON{"spectators": true}, 200)
	table.Finish()
	if heard := socket.Drain(); heard != "" {
		t.Errorf("the former spectator heard %s", heard)
	}
	eve.Want(match, nil, 403)
	eve.Want(match+"/history", nil, 403)
}

func TestASpectatorWhoTakesASeatGetsOnlyTheirOwnView(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann, bob := f.guest("Ann"), f.guest("Bob")
	room, _ := lounge(ann, JSON{"ruleId": "kuhn-poker", "spectators": true})
	bob.Want(watch, JSON{"code": room.Code}, 200)
	socket := bob.Connect("roomCode=" + room.Code)
	socket.Await("room.snapshot", `"game":null`)
	bob.Want("POST /room/join", JSON{"code": room.Code, "ready": true}, 200)
	socket.Await("room.dismissed", `"reason":"seated"`)
	socket.Send(JSON{"type": "room.subscribe", "data": JSON{"code": room.Code}})
	socket.Await("room.snapshot")
	ann.Want("POST /room/current/start", nil, 200)
	Holds(t, socket.Drain(), `"viewerId":"`+bob.ID, `!"viewerId":""`)
}

// facts lists every card, value, announcement and move that a message tells of, each
// with its zone or step. Cards go by their faces, as one that is picked up has a new
// id for its holder alone.
func facts(t *testing.T, message string) map[string]bool {
	found := map[string]bool{}
	var walk func(node any, where string)
	walk = func(node any, where string) {
		switch node := node.(type) {
		case []any:
			for _, item := range node {
				walk(item, where)
			}
		case map[string]any:
			switch {
			case node["seenBy"] != nil:
				where = fmt.Sprint(node["name"], node["ownerId"], node["team"])
			case node["madeAt"] != nil:
				if where = fmt.Sprint("step ", node["number"]); node["action"] != "" {
					found[fmt.Sprint(where, node["action"])] = true
				}
			case node["labels"] != nil:
				found[fmt.Sprint(where, node["labels"])] = true
			case node["label"] != nil && node["type"] != nil, node["type"] == "announce":
				found[fmt.Sprint(where, node)] = true
			}
			for _, field := range node {
				walk(field, where)
			}
		}
	}
	var root any
	if err := json.Unmarshal([]byte(message), &root); err != nil {
		t.Fatal(err)
	}
	walk(root, "")
	return found
}

func shows(zone api.Zone, cardID string) bool {
	return slices.ContainsFunc(zone.Cards, func(c api.Card) bool { return c.ID == cardID })
}

// A secret is whatever some player does not know. So at each move, all that a
// spectator is told must be known to every player.
func TestPitfall5ASpectatorIsToldNoSecretOfAnyGame(t *testing.T) {
	t.Parallel()
	f := start(t, func(c *Config) { c.NoRateLimits = true })
	const moves = 20
	for _, name := range games.Names() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			table := Guest(t, f.url, "Host").GatherFor(JSON{"ruleId": name, "spectators": true})
			eve, random := Guest(t, f.url, "Eve"), rand.New(rand.NewPCG(1, 2))
			eve.Want(watch, JSON{"code": table.Code}, 200)
			socket := eve.Connect("roomCode=" + table.Code)
			socket.Await("room.snapshot")
			match := "GET /games/" + table.Start().MatchID

			for range moves {
				socket.Send(JSON{"type": "room.subscribe", "data": JSON{"code": table.Code}})
				live := socket.Drain()
				public := eve.Look(table.MatchID)
				Holds(t, live, fmt.Sprintf(`"version":%d,`, public.Version), "room.snapshot", "!game.pending_action",
					`!"public":false`, `!"actions":[{`, `!"handCards":[{`)
				told := facts(t, "["+strings.ReplaceAll(live, "\n", ",")+","+eve.Want(match, nil, 200).Body+"]")
				for _, player := range table.Players {
					own := player.Want(match, nil, 200).Body
					for _, card := range Data[Snapshot](t, own).HandCards {
						if !slices.ContainsFunc(public.Zones, func(z api.Zone) bool { return shows(z, card.ID) }) {
							Holds(t, live, "!"+card.ID)
						}
					}
					known := facts(t, own)
					for fact := range told {
						if !known[fact] {
							t.Fatalf("at version %d the spectator knows %s, and %s does not", public.Version, fact, player.Username)
						}
					}
				}
				if public.Status != "playing" {
					break
				}
				mover := table.Players[table.Seat(public.Prompts[0].PlayerID)]
				hints := mover.Hints(mover.Look(table.MatchID)).Moves
				mover.Want("POST /games/"+table.MatchID+"/actions/"+public.Prompts[0].ActionID, hints[random.IntN(len(hints))], 200)
			}

			told := facts(t, eve.Want(match+"/history", nil, 200).Body)
			for _, player := range table.Players {
				known := facts(t, player.Want(match+"/history", nil, 200).Body)
				for fact := range told {
					if !known[fact] {
						t.Fatalf("the spectator's history has %s, and %s's does not", fact, player.Username)
					}
				}
			}
			if len(told) == 0 {
				t.Error("the spectator's history tells nothing")
			}
		})
	}
}

func TestPitfall5OthersSecretsChangeNothingThatASpectatorReceives(t *testing.T) {
	t.Parallel()
	f := start(t)
	transcript := func() string {
		table, eve := f.play(whispers), f.guest("Eve")
		table.Players[0].Want(amend, JSON{"spectators": true}, 200)
		eve.Want(watch, JSON{"code": table.Code}, 200)
		socket := eve.Connect("roomCode=" + table.Code)
		socket.Drain()
		table.Move(0)
		view := Data[Snapshot](t, socket.Await("game.updated"))
		if slices.ContainsFunc(view.Zones, func(z api.Zone) bool { return len(z.Cards) > 0 }) || view.Version != 1 {
			t.Errorf("the spectator sees %+v", view.Zones)
		}
		return numberIDs(strings.Join(socket.Heard, "\n") + eve.Want("GET /games/"+table.MatchID+"/history", nil, 200).Body)
	}
	if first, second := transcript(), transcript(); first != second {
		t.Errorf("a spectator received\n%s\nbut with other secrets\n%s", first, second)
	}
}
