package server

import (
	"archive/zip"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/api"
	"github.com/baize-games/baize/internal/lab"
	. "github.com/baize-games/baize/internal/server/servertest"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/world"
)

// A life is two users who have done a bit of everything together. Zelda's name is in all that she wrote.
type life struct {
	*fixture
	zelda, bob             cultivator
	finished, running      string // matches of her game
	game, fork             string
	avatar, cover, private string // pictures: Bob has sent the first too, and his fork shows the second
}

func live(t *testing.T) *life {
	l := &life{fixture: start(t, withContent(t, armed))}
	l.zelda, l.bob = incarnate(l.register("Zelda"), "Zelda<&>"), incarnate(l.register("Bob"), "Bob")
	l.design()
	l.playCards()
	l.roam()
	for _, c := range []*Client{l.zelda.Client, l.bob.Client} {
		saveMotion(c, fruitResult(100, 10, 0, 1))
		saveMotion(c, exerciseResult(4, 4, wholeExercise...))
		c.Want("PUT /motion/leaderboard", JSON{"listed": true}, 200)
		c.Want("POST /motion/exports", JSON{}, 200)
	}
	l.exec(`INSERT INTO email_codes (email, purpose, code, guesses, expires_at) VALUES ($1, 'reset', '424242', 0, 9e15)`, l.zelda.Email)
	return l
}

func (l *life) design() {
	zelda, bob := l.zelda.Client, l.bob.Client
	l.avatar = Data[api.User](l.t, sendFile(zelda, "POST /user/avatar", picture(), 200)).Avatar
	sendFile(bob, "POST /user/avatar", picture(), 200)
	shown := "/rules/drafts/" + draft(zelda, highCard+"# by Zelda")
	addPicture := func(mark string) string {
		return Data[struct{ ImageURL string }](l.t, sendFile(zelda, "POST "+shown+"/images", append(picture(), mark...), 200)).ImageURL
	}
	l.cover, l.private = addPicture("cover"), addPicture("Zelda at home")
	zelda.Want("POST "+shown+"/publish", nil, 200)
	zelda.Want("PUT "+shown, JSON{"design": highCard}, 200) // what Bob forks is his, and stays
	zelda.Want("PUT "+shown+"/details", JSON{"coverUrl": l.cover, "description": "By Zelda", "introduction": "Ask Zelda"}, 200)
	l.game = Call[api.Publication](zelda, "POST "+shown+"/submit-review", nil).RuleID
	l.fork = "/rules/drafts/" + Call[api.Draft](bob, "POST /rules/published/"+l.game+"/fork", JSON{}).ID
	bob.Want("PUT "+l.fork, JSON{"design": highCard + "# Bob's secret", "description": "", "introduction": ""}, 200)

	unplayed, _ := zelda.Publish(strings.Replace(highCard, "High Card", "Zelda's Own", 1), 2)
	awaitJob(zelda, Call[api.Playtest](zelda, startPlaytest, JSON{"draftId": unplayed, "games": 10}).ID, lab.Done)
}

func (l *life) playCards() {
	zelda, bob := l.zelda.Client, l.bob.Client
	watched := l.guest("Host").GatherFor(JSON{"ruleId": l.game, "spectators": true})
	zelda.Want("POST /room/watch", JSON{"code": watched.Code}, 200)

	table := &Table{Players: []*Client{bob, zelda}, Code: Call[api.Room](bob, "POST /room/create", JSON{"ruleId": l.game}).Code}
	zelda.Want("POST /room/join", JSON{"code": table.Code}, 200)
	zelda.Want("POST /room/chat", JSON{"code": table.Code, "text": "Zelda here"}, 200)
	bob.Want("POST /room/chat", JSON{"code": table.Code, "text": "Welcome"}, 200)
	bob.Want("PUT /room/current/players/"+zelda.ID+"/silence", JSON{"silenced": true}, 200)
	l.finished = table.Start().Finish().SessionID
	l.running = table.Start().MatchID
}

func (l *life) roam() {
	zelda, bob := l.zelda, l.bob
	sell := func(seller cultivator) JSON {
		return JSON{"listingId": Call[world.Listing](seller.Client, "POST /world/market/list", JSON{"itemKey": "rice", "quantity": 1, "price": 5}).ID}
	}
	sell(zelda)
	bob.Want("POST /world/market/buy", sell(zelda), 200)
	zelda.Want("POST /world/market/buy", sell(bob), 200)
	bob.Want("POST /world/pvp/challenge", JSON{"targetPlayerId": zelda.id, "commandId": "duel"}, 200, "Zelda")
	zelda.Want("POST /world/pvp/accept", JSON{"commandId": "accept"}, 200)
	zelda.Want("POST /world/general/act", JSON{"action": "siege", "city": 2}, 200, "conquered")
	zelda.Want("POST /world/sect/create", JSON{"name": "Pine"}, 200)
	bob.Want("POST /world/sect/join/1", nil, 200)
	zelda.Want("POST /world/sect/approve/1", nil, 200)
	say := func(from, to cultivator, content string) {
		from.Want("POST /world/chat", JSON{"channel": "private", "toPlayerId": to.id, "content": content}, 200)
	}
	say(bob, zelda, "Good fight")
	say(zelda, bob, "Yours, Zelda")
	say(bob, l.cultivator("Cat"), "Bob's secret")
	zelda.Want("POST /world/chat", JSON{"content": "Hail Zelda"}, 200)
}

// traces returns the columns, of all tables, in which any of some texts is stored in whatever case.
func (f *fixture) traces(texts ...string) (found []string) {
	f.t.Helper()
	for _, c := range f.columns() {
		values, err := store.Select(f.t.Context(), f.db, store.Column[[]byte], fmt.Sprintf(`SELECT %q FROM %q`, c[1], c[0]))
		if err != nil {
			f.t.Fatal(err)
		}
		stored := strings.ToLower(fmt.Sprintf("%s", values))
		if slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(stored, strings.ToLower(text)) }) {
			found = append(found, c[0]+"."+c[1])
		}
	}
	return found
}

// The scan finds only what live has stored. So a table that can name a person must be
// in use there, and one that is added later fails here until it is, or is listed as impersonal.
func (l *life) checkEveryTableIsInUse() {
	impersonal := []string{
		"match_journal", "match_take_backs", "twins", "twin_replies", "twin_checkpoints", "world_notices", "motion_export_parts",
		"installation", "nodes", "leaders", "match_owners", "certificates", "rosters", "shared_limits",
		"roster_entries", // which go with a connection
		// These refer to a user, a game or a character only by a key, and their rows go with it.
		"bans", "deletions", "unlistings", "world_applications", "world_challenges",
	}
	for _, c := range slices.CompactFunc(l.columns(), func(a, b [2]string) bool { return a[0] == b[0] }) {
		if used, err := store.Exists(l.t.Context(), l.db, `SELECT 1 FROM `+c[0]); err != nil || !used && !slices.Contains(impersonal, c[0]) {
			l.t.Errorf("nobody in this test has anything in %s (%v)", c[0], err)
		}
	}
}

func (f *fixture) statusOf(path string) int {
	response, err := http.Get(f.url + path)
	if err != nil {
		f.t.Fatal(err)
	}
	defer response.Body.Close()
	return response.StatusCode
}

func TestDeletionLeavesNoTraceAndBreaksNothing(t *testing.T) {
	t.Parallel()
	l := live(t)
	zelda, bob := l.zelda.Client, l.bob.Client
	l.checkEveryTableIsInUse()
	if before := l.traces("Zelda", zelda.ID); len(before) < 30 {
		t.Fatalf("the scan finds her only in %v", before)
	}
	elsewhere := l.stranger().SignIn("POST /user/login", JSON{"email": "zelda", "password": secretWord})
	socket := elsewhere.Connect("")
	socket.Drain()
	rating := bob.Want("GET /statistics", nil, 200).Body

	zelda.Want("POST /user/delete", JSON{}, 403, "wrong_password")
	zelda.Want("POST /user/delete", JSON{"password": "a guess"}, 403, "wrong_password")
	if after := bob.Want("GET /statistics", nil, 200).Body; after != rating {
		t.Errorf("a refused deletion changed %s to %s", rating, after)
	}
	Holds(t, zelda.Want("POST /user/delete", JSON{"password": secretWord}, 200).Header.Get("Set-Cookie"), "Max-Age=0")

	if left := l.traces("Zelda", zelda.Email, zelda.ID); left != nil {
		t.Errorf("she is still in %v", left)
	}
	for err := error(nil); err == nil; {
		_, _, err = socket.Read(t.Context())
	}
	const anonymous, gone = account.DeletedName, "!Zelda"
	follow(t, []step{
		{zelda, "GET /user/current", nil, 401, nil},
		{elsewhere, "GET /user/current", nil, 401, nil},
		{l.stranger(), "POST /user/login", JSON{"email": "zelda", "password": secretWord}, 401, nil},
		{l.stranger(), "POST /user/guest", JSON{"username": "[Deleted]"}, 400, nil},

		{bob, "GET /replays/" + l.finished, nil, 200, has(`"frameCount":3`, anonymous, gone)},
		{bob, "GET /replays/" + l.finished + "/scenario", nil, 200, nil},
		{bob, "GET /games/" + l.running, nil, 200, has(anonymous+" left the match.", gone)},
		{bob, "GET /history", nil, 200, has(l.finished, l.running, gone)},
		{bob, "GET /room/chat?code=" + Call[api.Room](bob, "GET /room/current", nil).Code, nil, 200, has("Welcome", gone)},
		{bob, "GET /rules/published", nil, 200, has("!" + l.game)},
		{bob, "GET " + l.fork, nil, 200, has(l.cover)},
		{bob, "GET /motion/leaderboard?mode=fruit", nil, 200, has("Bob", gone)},

		{bob, "GET /world/pvp/history", nil, 200, has(anonymous, gone)},
		{bob, "POST /world/pvp/challenge", JSON{"targetPlayerId": l.zelda.id, "commandId": "duel"}, 200, has(anonymous)},
		{bob, "GET /world/sieges/1", nil, 200, has(anonymous, gone)},
		{bob, "GET /world/sect/list", nil, 200, has(`"leaderName":"Bob","members":1`)},
		{bob, "GET /world/map", nil, 200, has("Pine")},
		{bob, "GET /world/market", nil, 200, has(`"total":0`)},
		{bob, "GET /world/inventory", nil, 200, has(holding("rice", 100))},
		{bob, "GET /world/chat/private", nil, 200, has("Good fight", anonymous, gone)},
		{bob, "GET /world/rank", nil, 200, has("Bob", "!"+anonymous)},
	})
	for path, want := range map[string]int{l.avatar: 200, l.cover: 200, l.private: 404} {
		if got := l.statusOf(path); got != want {
			t.Errorf("%s: got %d, want %d", path, got, want)
		}
	}
	if books, err := world.Audit(t.Context(), l.db); err != nil || len(books.Faults) > 0 {
		t.Errorf("the books have %v, %v", books.Faults, err)
	}
	if jobs, err := l.api.Lab.List(t.Context(), zelda.ID); err != nil || len(jobs) > 0 {
		t.Errorf("her playtests are still %v, %v", jobs, err)
	}

	l.restart(bob)
	bob.Want("GET /replays/"+l.finished, nil, 200, anonymous)
	incarnate(l.register("Zelda"), "Zelda<&>").Want("GET /history", nil, 200, "!"+l.finished)
}

// download returns the files of a user's export by name.
func download(c *Client) map[string]string {
	c.T.Helper()
	reply, err := c.Try("GET /user/export", nil)
	if err != nil {
		c.T.Fatal(err)
	}
	archive, err := zip.NewReader(strings.NewReader(reply.Body), int64(len(reply.Body)))
	if err != nil {
		c.T.Fatalf("%v in %d %.200q", err, reply.Status, reply.Body)
	}
	files := map[string]string{}
	for _, file := range archive.File {
		opened, err := file.Open()
		if err != nil {
			c.T.Fatal(err)
		}
		content, err := io.ReadAll(opened)
		if files[file.Name] = string(content); err != nil || strings.HasSuffix(file.Name, ".json") && !json.Valid(content) {
			c.T.Errorf("%s is %.200q, %v", file.Name, content, err)
		}
	}
	return files
}

func TestAnExportHasAllOfTheirsAndNoSecrets(t *testing.T) {
	t.Parallel()
	l := live(t)
	files := download(l.zelda.Client)
	for name, texts := range map[string][]string{
		"account.json":                    {l.zelda.Email, `"email_verified": false`},
		"rooms/chat.json":                 {"Zelda here", "!Welcome"},
		"rooms/seats.json":                {"High Card"},
		"rooms/watching.json":             {"High Card"},
		"matches/" + l.finished + ".json": {`"name": "Bob"`, `"own_moves"`, `"cards"`, `"won": true`},
		"matches/" + l.running + ".json":  {`"own_seat": 1`, "!cards"},
		"career/results.json":             {l.finished},
		"drafts/drafts.json":              {"Ask Zelda"},
		"games/" + l.game + "/1.star":     {highCard + "# by Zelda"},
		l.private[1:]:                     {string(picture()) + "Zelda at home"},
		"world/characters.json":           {`"sect": "Pine"`},
		"world/goods.json":                {"spirit_stone", "rice"},
		"world/listings.json":             {`"price": 5`},
		"world/duels.json":                {`"winner": {`},
		"world/chat.json":                 {"Hail Zelda"},
		"world/conversations.json":        {"Good fight", "Yours, Zelda"},
		"world/journal.json":              {"conquered"},
		"motion/sessions.json":            {`"cutCount": 10`, "baduanjin"},
		"motion/attempts.json":            {`"held_ms": 1999`},
	} {
		Holds(t, name+": "+files[name], texts...)
	}
	Holds(t, fmt.Sprint(slices.Collect(maps.Keys(files))), "playtests/", "drafts/")
	Holds(t, fmt.Sprint(files), "!Bob's secret", "!"+l.bob.Email, "!"+l.bob.ID, "!"+l.zelda.Token, "!argon2", "!424242", "!shuffles")
	if own := decode[struct {
		Moves []struct{ Seat int } `json:"own_moves"`
	}](t, files["matches/"+l.finished+".json"]).Moves; len(own) != 1 || own[0].Seat != 1 {
		t.Errorf("her moves are %v", own)
	}
	if files := download(l.guest("New")); len(files) != 1 {
		t.Errorf("a new guest has %v", files)
	}
}

func TestABotPlaysOnForADeletedGuest(t *testing.T) {
	t.Parallel()
	f := start(t)
	zelda := f.guest("Zelda")
	_, game := zelda.Publish(highCard, 2)
	table := zelda.GatherFor(JSON{"ruleId": game, "botTakeover": true}).Start()
	zelda.Want("POST /user/delete", JSON{}, 200)
	table.Players[1].AwaitTurn(table.MatchID)
	table.Move(1)
	table.Players[1].Want("GET /history", nil, 200, table.MatchID, account.DeletedName)
	if left := f.traces("Zelda", zelda.ID); left != nil {
		t.Errorf("she is still in %v", left)
	}
}

func TestAClosedAccountIsErasedAtTheNextStart(t *testing.T) {
	t.Parallel()
	f := start(t)
	zelda := incarnate(f.register("Zelda"), "Zelda")
	f.stop()
	db, err := store.Open(t.Context(), cmp.Or(f.cfg.Database, f.cfg.Data))
	if err != nil {
		t.Fatal(err)
	}
	if err := account.New(db, f.cfg.Log).CloseAccount(t.Context(), zelda.ID); err != nil || db.Close() != nil {
		t.Fatal(err)
	}
	f.restart(zelda.Client)
	zelda.Want("GET /user/current", nil, 401)
	f.stranger().Want("POST /user/login", JSON{"email": "zelda", "password": secretWord}, 401)
	Eventually(t, "she is erased", func() bool { return f.traces("Zelda", zelda.ID) == nil })
}
