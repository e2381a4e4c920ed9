package server

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	. "github.com/baize-games/baize/internal/server/servertest"
	"github.com/baize-games/baize/internal/world"
)

func (f *fixture) wantBalancedBooks() {
	f.t.Helper()
	if books, err := world.Audit(f.t.Context(), f.db); err != nil || len(books.Faults) > 0 {
		f.t.Error(books.Faults, err)
	}
}

func logIn(name string) JSON { return JSON{"email": name + "@example.org", "password": secretWord} }

func TestAGuestsCharacterFollowsThem(t *testing.T) {
	t.Parallel()
	f := start(t)
	f.cultivator("Sage").SignIn("POST /user/register", signUp("Ann")).Want("GET /world/player", nil, 200, "Sage")

	elsewhere := f.register("Bob").Connect("")
	elsewhere.Drain()
	guest := f.cultivator("Hermit")
	explore := JSON{"commandId": "once"}
	found := guest.Want("POST /world/exploration", explore, 200).Body
	bob := guest.SignIn("POST /user/login", logIn("Bob"))
	bob.Want("GET /world/player", nil, 200, "Hermit", `"waiting":[]`)
	bob.Want("POST /world/exploration", explore, 200, found)
	elsewhere.Await("player_join", "Hermit")
}

func TestWithTwoCharactersThePlayerChooses(t *testing.T) {
	t.Parallel()
	f := start(t, withContent(t, richSects))
	own, guest, disciple := incarnate(f.register("Ann"), "Elder"), f.cultivator("Upstart"), f.cultivator("Disciple")
	s := own.listen()
	follow(t, []step{
		{own.Client, "POST /world/sect/create", JSON{"name": "青云门"}, 200, nil},
		{disciple.Client, "POST /world/sect/join/1", nil, 200, nil},
		{own.Client, "POST /world/sect/approve/1", nil, 200, nil},
		{own.Client, "POST /world/market/list", JSON{"itemKey": "healing_pill", "quantity": 2, "price": 5}, 200, nil},
		{guest.Client, "POST /world/market/list", JSON{"itemKey": "healing_pill", "quantity": 3, "price": 5}, 200, nil},
	})
	ann := guest.SignIn("POST /user/login", logIn("Ann"))
	follow(t, []step{
		{ann, "GET /world/player", nil, 200, has(`"data":{"playerId":1,"name":"Elder"`, `"waiting":[{"playerId":2,"name":"Upstart"`)},
		{ann, "POST /world/player/choose", JSON{"playerId": disciple.id}, 404, nil},
		{ann, "POST /world/player/choose", JSON{"playerId": guest.id}, 200, has("Upstart", holding("healing_pill", 7))},
		{ann, "GET /world/player", nil, 200, has("Upstart", "!Elder")},
		{ann, "GET /world/market", nil, 200, has("Upstart", "!Elder", `"total":1`)},
		{ann, "GET /world/rank", nil, 200, has("!Elder", `"total":2`)},
		{ann, "GET /world/sect/list", nil, 200, has(`"leaderName":"Disciple","members":1`)},
		{ann, "GET /world/player/1", nil, 404, nil},
	})
	s.Await("player_quit", "Elder")
	s.Await("player_join", "Upstart")
	f.wantBalancedBooks()
}

func TestAGuestWithACharacterDoesNotLapse(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann, idler := f.cultivator("Ann"), f.guest("Idler")
	f.exec(`UPDATE sessions SET used_at = 0`)
	f.exec(`UPDATE users SET review_at = 0`)
	if err := f.api.Accounts.Sweep(t.Context()); err != nil {
		t.Fatal(err)
	}
	if err := f.api.Accounts.LapseGuests(t.Context()); err != nil {
		t.Fatal(err)
	}
	idler.Want("GET /user/current", nil, 401)
	ann.Want("GET /world/player", nil, 200, "Ann")
}

func TestBannedAccountsLeaveTheWorldsRankings(t *testing.T) {
	t.Parallel()
	f := start(t)
	admin, cheat, ann := f.administrator(), f.cultivator("Cheat"), f.cultivator("Ann")
	cheat.Want("POST /world/market/list", JSON{"itemKey": "healing_pill", "quantity": 1, "price": 100}, 200)
	cheat.Want("POST /world/general/orders", JSON{"orders": []JSON{{"action": "rest"}}}, 200, `"orders":[{`)
	admin.Want("PUT /admin/users/"+cheat.ID+"/ban", JSON{}, 200)
	ann.Want("POST /world/market/buy", JSON{"listingId": 1}, 200)
	for _, by := range []string{"realm", "spirit_stones", "attack"} {
		ann.Want("GET /world/rank?type="+by, nil, 200, "!Cheat", `"total":1`, `"rank":1`)
	}
	ann.Want("GET /world/players", nil, 200, "!Cheat")
	ann.Want("POST /world/pvp/challenge", JSON{"targetPlayerId": cheat.id}, 404)
	admin.Want("DELETE /admin/users/"+cheat.ID+"/ban", nil, 200)
	ann.Want("GET /world/rank?type=spirit_stones", nil, 200, `"name":"Cheat","value":195,"rank":1`)
	cheat.Want("GET /world/general", nil, 200, `"orders":[]`)
}

func TestFindingPlayers(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann := f.cultivator("Ann")
	f.cultivator("李白").listen()
	f.cultivator("李四")
	for query, want := range map[string]string{"": "李白 李四 Ann", "limit=2": "李白 李四", "q=%E6%9D%8E": "李白 李四", "q=aN": "Ann", "q=%25": ""} {
		var names []string
		for _, s := range Call[[]world.Status](ann.Client, "GET /world/players?"+query, nil) {
			names = append(names, s.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s found %q, want %q", query, got, want)
		}
	}
}

func TestJoinAndQuitAreTheFirstAndLastConnection(t *testing.T) {
	t.Parallel()
	f := start(t)
	watcher, guest := f.cultivator("Ann").listen(), f.guest("Bob")
	first := guest.Connect("")
	first.Drain()
	bob := incarnate(guest, "Bob")
	first.Await("player_join", "Bob")
	second := bob.listen()
	_ = first.CloseNow()
	second.Send(message("chat", JSON{"content": "still here"}))
	watcher.Await("chat_world")
	_ = second.CloseNow()
	watcher.Await("player_quit", "Bob")
	got := slices.DeleteFunc(typesIn(strings.Join(watcher.Heard, "\n")), func(typ string) bool { return typ == "rank_update" })
	if want := []string{"player_join", "player_join", "chat_world", "player_quit"}; !slices.Equal(got, want) {
		t.Errorf("heard %v", got)
	}
}

// atMost fails if something happened more often than a limit allows in the time since began.
func atMost(t *testing.T, what string, got, burst int, every time.Duration, began time.Time) {
	t.Helper()
	if allowed := burst + int(time.Since(began)/every); got > allowed || got == 0 {
		t.Errorf("%d %s, where 1 to %d are allowed", got, what, allowed)
	}
}

func TestFloodsAreLimitedOrCoalesced(t *testing.T) {
	t.Parallel()
	f := start(t, withContent(t, `{"start": {"goods": [{"itemKey": "spirit_stone", "quantity": 14000}]}}`))
	began, ann, bob := time.Now(), f.cultivator("Ann"), f.cultivator("Bob")
	watcher := ann.listen()

	for range 40 {
		_ = bob.listen().CloseNow()
		Eventually(t, "Bob has gone", func() bool { return !f.api.World.Crowd.Online(bob.id) })
	}
	atMost(t, "joins of one player", strings.Count(watcher.Drain(), "player_join"), 10, 10*time.Second, began)

	loud := bob.listen()
	for range 50 {
		loud.Send(message("chat", JSON{"content": "spam"}))
	}
	Holds(t, loud.Drain(), `"code":429`)
	atMost(t, "lines of one player", strings.Count(watcher.Drain(), "spam"), 10, 2*time.Second, began)

	crowd := make([]cultivator, 150)
	for i := range crowd {
		crowd[i] = f.cultivator(fmt.Sprint("Extra ", i))
	}
	watcher.Drain()
	began = time.Now()
	for _, c := range crowd {
		c.listen()
	}
	atMost(t, "joins", strings.Count(watcher.Drain(), "player_join"), 100, 250*time.Millisecond, began)

	began = time.Now()
	var flood sync.WaitGroup
	for _, c := range crowd[:30] {
		flood.Go(func() {
			for range 10 {
				_, _ = c.Try("POST /world/chat", JSON{"content": "spam"})
			}
		})
	}
	flood.Wait()
	atMost(t, "lines of world chat", strings.Count(watcher.Drain(), "spam"), 200, 100*time.Millisecond, began)

	f.exec(`UPDATE world_characters SET level = 70`)
	began = time.Now()
	for _, c := range crowd[:5] {
		for range 7 {
			c.Want("POST /world/realm/breakthrough", nil, 200)
		}
	}
	updates := 1
	for strings.Count(watcher.Await("rank_update"), `"value":7`) < 5 {
		updates++
	}
	atMost(t, "rank updates", updates, 2, 500*time.Millisecond, began)
}

func TestATablesConnectionStaysOutOfTheWorldUntilItAsks(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann, bob := f.cultivator("Ann"), f.cultivator("Bob")
	s := ann.Connect("roomCode=" + ann.Gather("tic-tac-toe", 60).Code)
	s.Drain()
	bob.Want("POST /world/chat", JSON{"content": "anyone?"}, 200)
	Holds(t, s.Drain(), "!anyone?")
	bob.Want("GET /world/player/1", nil, 200, `"online":false`)
	s.Send(message("chat", JSON{"content": "here"}))
	s.Await("chat_world", "here")
	bob.Want("GET /world/player/1", nil, 200, `"online":true`)
}
