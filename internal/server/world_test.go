package server

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	. "github.com/baize-games/baize/internal/server/servertest"
	"github.com/baize-games/baize/internal/world"
)

// withContent serves a content file.
func withContent(t testing.TB, text string) func(*Config) {
	content, err := world.ParseContent("test.json", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return func(c *Config) { c.World.Content = content }
}

// A cultivator is a guest with a character.
type cultivator struct {
	*Client
	id int64
}

func (f *fixture) cultivator(name string) cultivator { return incarnate(f.guest(name), name) }

func incarnate(c *Client, name string) cultivator {
	c.T.Helper()
	return cultivator{c, Call[world.OwnStatus](c, "POST /world/player/create", JSON{"name": name}).PlayerID}
}

// listen connects, and returns once the server has let the connection into the world.
func (c cultivator) listen() *Socket {
	s := c.Connect("token=" + c.Token)
	s.Drain()
	return s
}

// set changes columns of a character, as hours of play would.
func (f *fixture) set(c cultivator, columns string) {
	f.exec(`UPDATE world_characters SET `+columns+` WHERE id = $1`, c.id)
}

// sit has a character cultivate for a time.
func (f *fixture) sit(c cultivator, d time.Duration) {
	c.Want("POST /world/cultivate/start", nil, 200)
	f.set(c, fmt.Sprint("cultivating_since = cultivating_since - ", d.Milliseconds()))
	c.Want("POST /world/cultivate/stop", nil, 200)
}

func (c cultivator) fight(other cultivator) {
	c.Want("POST /world/pvp/challenge", JSON{"targetPlayerId": other.id}, 200)
	other.Want("POST /world/pvp/accept", nil, 200)
}

func holding(item string, n int) string { return fmt.Sprintf(`{"itemKey":%q,"quantity":%d}`, item, n) }

func message(typ string, data JSON) JSON { return JSON{"type": typ, "data": data} }

// richSects lets a new character found a sect.
const richSects = `{"sects": {"realm": "练气期", "stones": 10}}`

func TestWorld1TokensAndPermissions(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann, old, newcomer := f.cultivator("Ann"), f.register("Old"), f.guest("New")
	Holds(t, strings.Join(ann.listen().Heard, ""), "player_join", "!error")

	f.exec(`UPDATE sessions SET used_at = 0 WHERE user_id = $1`, old.ID)
	for _, token := range []string{"", "made-up", old.Token} {
		s := f.stranger().Connect("token=" + token)
		s.Await("error", `"code":401`)
		if _, _, err := s.Read(t.Context()); websocket.CloseStatus(err) == -1 {
			t.Errorf("after a 401 the socket gave %v", err)
		}
	}

	s := newcomer.Connect("")
	for _, c := range []struct {
		sent JSON
		code string
	}{
		{message("chat", JSON{"content": "hello"}), "403"},
		{message("status_request", JSON{"playerId": 99}), "404"},
		{message("status_request", JSON{"playerId": "Ann"}), "400"},
		{message("subscribe", JSON{"events": []string{"weather"}}), "400"},
		{message("subscribe", nil), "400"},
		{message("dance", nil), "400"},
	} {
		s.Send(c.sent)
		s.Await("error", `"code":`+c.code)
	}
	ann.Want("POST /world/notice", JSON{"title": "a", "content": "b", "type": "c"}, 403)
	newcomer.Want("GET /world/player", nil, 403, "no_character")
	Holds(t, f.log.take(), "!"+ann.Token, "!"+old.Token)
}

func TestWorld2PingsAndSilence(t *testing.T) {
	t.Parallel()
	s := start(t).cultivator("Ann").listen()
	s.Send(JSON{"type": "ping", "timestamp": 1234})
	s.Await("pong", `{"type":"pong","timestamp":1234}`)
	s.Send(JSON{"type": "ping"})
	s.Await("pong", `"timestamp":1`)

	impatient := start(t, func(c *Config) { c.Connections.Silence = 50 * time.Millisecond })
	impatient.cultivator("Bob").Connect("").Await("error", `"code":408`)
}

// The limit of 10,000 connections takes two processes, and is tested with the commands.
func TestWorld3SizeAndConnectionLimits(t *testing.T) {
	t.Parallel()
	ann := start(t).cultivator("Ann")
	var s *Socket
	for range 5 {
		s = ann.listen()
	}
	ann.Connect("").Await("error", `"code":429`)

	ping := `{"type":"ping"}`
	_ = s.Write(t.Context(), websocket.MessageText, []byte(ping+strings.Repeat(" ", 1<<20-len(ping))))
	s.Await("pong")
	_ = s.Write(t.Context(), websocket.MessageText, []byte(ping+strings.Repeat(" ", 1<<20-len(ping)+1)))
	var err error
	for err == nil {
		_, _, err = s.Read(t.Context())
	}
	if websocket.CloseStatus(err) != websocket.StatusMessageTooBig {
		t.Errorf("one byte too many got %v", err)
	}
}

// The script knows the protocol alone, and uses the WebSocket that browsers have.
func TestWorld4AllSixteenEventsReachABareWebSocket(t *testing.T) {
	t.Parallel()
	node, err := exec.LookPath("node")
	if err != nil {
		t.Skip("Node.js is not installed")
	}
	f := start(t, withContent(t, `{
		"start": {"goods": [{"itemKey": "spirit_stone", "quantity": 2000}, {"itemKey": "healing_pill", "quantity": 10}]},
		"cultivation": {"expPerSecond": 1000000}
	}`))
	output, err := exec.CommandContext(t.Context(), node, "testdata/world.mjs", f.url, f.administrator().Token).CombinedOutput()
	if err != nil || !strings.Contains(string(output), "16 events") {
		t.Errorf("%v\n%s", err, output)
	}
}

func TestWorld5Chat(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann, bob, eve := f.cultivator("Ann"), f.cultivator("Bob"), f.cultivator("Eve")
	a, b, e, outsider := ann.listen(), bob.listen(), eve.listen(), f.guest("Out").Connect("")

	a.Send(message("chat", JSON{"channel": "private", "toPlayerId": bob.id, "content": "a secret"}))
	a.Send(message("chat", JSON{"toPlayerId": bob.id, "content": "a secret with no channel"}))
	a.Send(message("chat", JSON{"content": "<b>大家好</b>"}))
	for _, s := range []*Socket{a, b} {
		s.Await("chat_private", `"content":"a secret"`)
	}
	a.Await("error", `"code":400`)
	for _, s := range []*Socket{a, b, e} {
		if got := Data[world.WorldChat](t, s.Await("chat_world")); got.Content != "<b>大家好</b>" || got.PlayerID != ann.id {
			t.Errorf("heard %+v", got)
		}
	}
	Holds(t, strings.Join(e.Heard, "")+e.Drain(), "!secret")
	Holds(t, outsider.Drain(), "!chat")

	with := func(c cultivator) string { return fmt.Sprint("GET /world/chat/private/", c.id) }
	follow(t, []step{
		{bob.Client, with(ann), nil, 200, has("a secret", "!大家好")},
		{bob.Client, "GET /world/chat/private", nil, 200, has(`"with":{"playerId":1,"name":"Ann"}`, "a secret")},
		{eve.Client, with(ann), nil, 200, has("!secret")},
		{eve.Client, with(bob), nil, 200, has("!secret")},
		{eve.Client, "GET /world/chat/world", nil, 200, has("大家好", "!secret")},
		{eve.Client, "POST /world/chat", JSON{"content": strings.Repeat("道", 500)}, 200, nil},
		{eve.Client, "POST /world/chat", JSON{"content": strings.Repeat("道", 501)}, 400, nil},
		{eve.Client, "POST /world/chat", JSON{"content": " "}, 400, nil},
		{eve.Client, "POST /world/chat", JSON{"content": "hi", "channel": "private", "toPlayerId": 99}, 404, nil},
	})
}

// typesIn lists the types of some messages.
func typesIn(messages string) (types []string) {
	for _, found := range regexp.MustCompile(`(?m)^{"type":"([\w.]+)"`).FindAllStringSubmatch(messages, -1) {
		types = append(types, found[1])
	}
	return types
}

func TestWorld6Subscriptions(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann, bob := f.cultivator("Ann"), f.cultivator("Bob")
	s, other := ann.listen(), ann.listen()
	s.Send(message("subscribe", JSON{"events": []string{"chat_world", "combat_start", "market_list"}}))
	s.Await("subscriptions", `{"events":["chat_world","combat_start","market_list"]}`)
	s.Send(message("unsubscribe", JSON{"events": []string{"combat_start"}}))
	s.Await("subscriptions", `{"events":["chat_world","market_list"]}`)

	bob.listen()
	bob.fight(ann)
	bob.Want("POST /world/chat", JSON{"content": "hello"}, 200)
	bob.Want("POST /world/market/list", JSON{"itemKey": "healing_pill", "quantity": 1, "price": 1}, 200)
	ann.Want("POST /world/market/buy", JSON{"listingId": 1}, 200)
	if got := typesIn(s.Drain()); !slices.Equal(got, []string{"chat_world", "market_list"}) {
		t.Errorf("heard %v", got)
	}
	Holds(t, other.Drain(), "combat_start", "market_sold", "!world.changed")

	s.Send(message("subscribe", JSON{"events": []string{"world.changed"}}))
	s.Await("subscriptions", `{"events":["chat_world","market_list","world.changed"]}`)
	bob.Want("POST /world/pvp/challenge", JSON{"targetPlayerId": ann.id}, 200)
	f.administrator().Want("POST /world/notice", JSON{"title": "Soon", "content": "We stop at noon.", "type": "maintenance"}, 200)
	if got := typesIn(s.Drain()); !slices.Equal(got, []string{"world.changed", "system_notice"}) {
		t.Errorf("heard %v", got)
	}
	bob.Want("GET /world/notices", nil, 200, "at noon")
}

func TestWorld7Status(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann, bob := f.cultivator("Ann"), f.cultivator("Bob")
	s := ann.listen()
	ask := func(c cultivator, want string) {
		t.Helper()
		s.Send(message("status_request", JSON{"playerId": c.id}))
		if got := Data[json.RawMessage](t, s.Await("status")); string(got) != want {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
	ask(bob, `{"playerId":2,"name":"Bob","level":1,"realm":"练气期","hp":100,"maxHp":100,"attack":50,"defense":25,"online":false}`)
	bob.listen()
	ann.fight(bob)
	ask(bob, `{"playerId":2,"name":"Bob","level":1,"realm":"练气期","hp":1,"maxHp":100,"attack":50,"defense":25,"online":true}`)
	ann.Want("POST /world/item/use", JSON{"itemKey": "healing_pill"}, 200)
	ask(ann, `{"playerId":1,"name":"Ann","level":1,"realm":"练气期","hp":51,"maxHp":100,"attack":50,"defense":25,"online":true,"exp":0,"inventory":[`+
		holding("healing_pill", 9)+","+holding("spirit_stone", 100)+`]}`)
	ann.Want("GET /world/player/2", nil, 200, "Bob", "!inventory", "!exp")
}

func TestWorld8LevelsAndRealms(t *testing.T) {
	t.Parallel()
	f := start(t, withContent(t, `{"start": {"goods": [{"itemKey": "spirit_stone", "quantity": 14000}]}}`))
	ann, bob := f.cultivator("Ann"), f.cultivator("Bob")
	s := bob.listen()
	f.sit(ann, 1000*time.Second)
	s.Await("player_levelup", `"oldLevel":1,"newLevel":5`)
	f.sit(ann, 500*time.Second)
	s.Await("player_levelup", `"oldLevel":5,"newLevel":6`)
	ann.Want("POST /world/realm/breakthrough", nil, 409, "level_too_low")
	f.sit(ann, 3000*time.Second)
	ann.Want("POST /world/realm/breakthrough", nil, 200, `"level":10,"realm":"筑基期","hp":300,"maxHp":300,"attack":100,"defense":50`, holding("spirit_stone", 13900))
	s.Await("player_breakthrough", `"oldRealm":"练气期","newRealm":"筑基期"`)

	f.set(ann, "level = 60")
	f.set(bob, "level = 70")
	for _, c := range slices.Concat(slices.Repeat([]cultivator{ann}, 5), slices.Repeat([]cultivator{bob}, 7)) {
		c.Want("POST /world/realm/breakthrough", nil, 200)
	}
	bob.Want("POST /world/realm/breakthrough", nil, 409, "last_realm")
	ann.Want("GET /world/rank?type=realm", nil, 200, `"name":"Bob","value":7,"rank":1,"realm":"大乘期"`, `"own":{"playerId":1,"name":"Ann","value":6,"rank":2,"realm":"渡劫期"`)
	ann.Want("GET /world/rank?type=attack&limit=1", nil, 200, `"name":"Bob","value":400,"rank":1`)
	ann.Want("GET /world/rank?type=spirit_stones&offset=1", nil, 200, `"rankings":[{"playerId":2,"name":"Bob","value":0,"rank":2`)
	for !strings.Contains(s.Await("rank_update"), `[{"playerId":2,"name":"Bob","value":7},{"playerId":1,"name":"Ann","value":6}]`) {
	}
}

func TestWorld9TheWorkedDuel(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann, bob, eve := f.cultivator("Ann"), f.cultivator("Bob"), f.cultivator("Eve")
	f.set(bob, "attack = 45")
	s, e := ann.listen(), eve.listen()
	ann.fight(bob)
	s.Await("combat_start", `"attacker":{"playerId":1,"name":"Ann","hp":100,"attack":50},"defender":{"playerId":2,"name":"Bob","hp":100,"attack":45}`)
	s.Await("combat_round", `"round":1,"attackerDamage":25,"defenderDamage":20,"attackerHp":80,"defenderHp":75`)
	s.Await("combat_end", `"winner":{"playerId":1,"name":"Ann"}`, `"rewards":[`+holding("spirit_stone", 100)+`]`)
	Holds(t, e.Drain(), "combat_start", "combat_end", "!combat_round")
	follow(t, []step{
		{ann.Client, "GET /world/player", nil, 200, has(`"hp":20,`, holding("spirit_stone", 200))},
		{bob.Client, "GET /world/player", nil, 200, has(`"hp":1,`, holding("spirit_stone", 100))},
		{bob.Client, "GET /world/pvp/history", nil, 200, has(`"combatId":1`)},
		{bob.Client, "GET /world/pvp/1", nil, 200, has(`"round":4`, `!"round":5`)},
		{eve.Client, "GET /world/pvp/1", nil, 404, nil},
		{bob.Client, "POST /world/heal", nil, 200, has(`"hp":100,`, holding("spirit_stone", 50))},
		{bob.Client, "POST /world/heal", nil, 409, has("unhurt")},
	})
}

func TestWorld10Ruins(t *testing.T) {
	t.Parallel()
	ann := start(t, withContent(t, `{"exploration": {"cooldownSeconds": 0}}`), func(c *Config) { c.NoRateLimits = true }).cultivator("Ann")
	s := ann.listen()
	stones := 100
	for event := ""; event != "发现遗迹"; {
		event = Call[world.Discovery](ann.Client, "POST /world/exploration", nil).Event
		stones += map[string]int{"发现遗迹": 500, "发现宝藏": 50}[event]
	}
	Holds(t, s.Drain(), `"rewards":[`+holding("spirit_stone", 500)+","+holding("ancient_scroll", 1)+`]`)
	ann.Want("GET /world/inventory", nil, 200, holding("spirit_stone", stones), holding("ancient_scroll", 1))
}

func TestWorld11OneOfTwoRacingBuyers(t *testing.T) {
	t.Parallel()
	f := start(t, withContent(t, `{"start": {"goods": [{"itemKey": "spirit_stone", "quantity": 1000}, {"itemKey": "healing_pill", "quantity": 10}]}}`))
	seller, buyers := f.cultivator("Ann"), []cultivator{f.cultivator("Bob"), f.cultivator("Eve")}
	seller.Want("POST /world/market/list", JSON{"itemKey": "healing_pill", "quantity": 10, "price": 500}, 200)
	var race sync.WaitGroup
	statuses := make([]int, 2)
	for i, buyer := range buyers {
		race.Go(func() {
			reply, _ := buyer.Try("POST /world/market/buy", JSON{"listingId": 1})
			statuses[i] = reply.Status
		})
	}
	race.Wait()
	won := slices.Index(statuses, 200)
	if won < 0 || statuses[1-won] != 404 {
		t.Fatalf("the buyers got %v", statuses)
	}
	buyers[won].Want("GET /world/inventory", nil, 200, holding("healing_pill", 20), holding("spirit_stone", 500))
	buyers[1-won].Want("GET /world/inventory", nil, 200, holding("healing_pill", 10), holding("spirit_stone", 1000))
	seller.Want("GET /world/inventory", nil, 200, "!healing_pill", holding("spirit_stone", 1475))
}

func TestWorld12EverythingSurvivesARestart(t *testing.T) {
	t.Parallel()
	f := start(t, withContent(t, richSects))
	ann, bob := f.cultivator("Ann"), f.cultivator("Bob")
	list := JSON{"itemKey": "healing_pill", "quantity": 3, "price": 40, "commandId": "lot"}
	listed := ann.Want("POST /world/market/list", list, 200).Body
	ann.Want("POST /world/sect/create", JSON{"name": "青云门"}, 200)
	bob.Want("POST /world/sect/join/1", nil, 200)
	ann.Want("POST /world/sect/approve/1", nil, 200)
	ann.fight(bob)
	everything := func() (all string) {
		for _, path := range []string{"player/1", "inventory", "market", "sect/list", "sect/members", "pvp/history", "rank?type=spirit_stones"} {
			all += ann.Want("GET /world/"+path, nil, 200).Body
		}
		return all
	}
	before := everything()
	Holds(t, before, "青云门", `"price":40`, holding("healing_pill", 7))
	f.restart(ann.Client, bob.Client)
	ann.Want("POST /world/market/list", list, 200, listed)
	if after := everything(); after != before {
		t.Errorf("got\n%swant\n%s", after, before)
	}
	bob.Want("POST /world/market/buy", JSON{"listingId": 1}, 200)
}
