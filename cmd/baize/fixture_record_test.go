package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"maps"
	"mime/multipart"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
	"uuid"

	"github.com/baize-games/baize/games"
	"github.com/baize-games/baize/internal/api"
	. "github.com/baize-games/baize/internal/server/servertest"
	"github.com/baize-games/baize/internal/twin/papertest"
	"github.com/baize-games/baize/internal/world"
)

// laying has the players lay out their hands in turn.
const laying = `game("Laying", players = 2)
deck = zone(cards(rank = range(1, 21)), seen_by = NOBODY)
table = zone(seen_by = EVERYONE)
player(hand = zone(seen_by = OWNER), score = 0)

def main():
    shuffle(deck)
    deal(deck, 5)
    for _ in range(5):
        for p in players:
            card = ask_card(p, p.hand, "Lay a card")
            move(card, table)
            p.score += card.rank
`

// readyWorld gives a new character enough for a sect and a siege.
const readyWorld = `{
	"start": {"goods": [{"itemKey": "spirit_stone", "quantity": 100}, {"itemKey": "rice", "quantity": 100}]},
	"sects": {"realm": "练气期", "stones": 10},
	"campaign": {"start": {"crew": 3000, "train": 100, "atmos": 100}}
}`

// A recording makes a release's data, through its program alone.
type recording struct {
	release
	t           *testing.T
	ann, bo, cy *Client // Cy is a guest
}

// record uses every feature of a program, kills it, and keeps its data and its answers in a new folder.
func (p program) record(t *testing.T, dir string) {
	data, content := t.TempDir(), filepath.Join(t.TempDir(), "world.json")
	dir, _ = filepath.Abs(dir)
	if err := errors.Join(os.Mkdir(dir, 0o755), os.WriteFile(content, []byte(readyWorld), 0o600)); err != nil {
		t.Fatal(err)
	}
	s := p.serve(t, "--data", data, "--world", content, "--bot-pause", "0")
	r := &recording{t: t, release: release{dir: dir, People: map[string]person{}, Answers: map[string]map[string]any{}}}
	r.accounts(s.url, func(args ...string) { p.run(t, true, append(args, "--data", data)) })
	r.publish()
	r.bundledGames()
	r.twin()
	r.world()
	r.motion()
	r.matches()
	_ = s.stop(t, os.Kill)
	p.run(t, true, []string{"backup", filepath.Join(dir, releaseBackup), "--data", data})

	// What two servers answer alike, some time apart, is what the data decides.
	first := p.serve(t, "--data", r.unpack(t))
	time.Sleep(2 * time.Second)
	second := p.serve(t, "--data", r.unpack(t))
	for name, answers := range r.Answers {
		for request := range answers {
			answers[request] = alike(Call[any](r.client(t, first.url, name), request, nil), Call[any](r.client(t, second.url, name), request, nil))
		}
	}
	notes, err := json.Marshal(r.release)
	if err := errors.Join(err, os.WriteFile(filepath.Join(dir, releaseNotes), append(notes, '\n'), 0o644)); err != nil {
		t.Fatal(err)
	}
}

// alike returns what two replies share, with nulls where they differ.
func alike(a, b any) any {
	switch a := a.(type) {
	case map[string]any:
		fields, _ := b.(map[string]any)
		for name := range a {
			a[name] = alike(a[name], fields[name])
		}
		return a
	case []any:
		items, _ := b.([]any)
		if len(items) != len(a) {
			return nil
		}
		for i := range a {
			a[i] = alike(a[i], items[i])
		}
		return a
	}
	if a != b {
		return nil
	}
	return a
}

// ask has the answers to some GETs recorded at the end.
func (r *recording) ask(c *Client, paths ...string) {
	for _, path := range paths {
		r.Answers[c.Username]["GET "+path] = nil
	}
}

func (r *recording) accounts(url string, command func(...string)) {
	register := func(name string) *Client {
		return Stranger(r.t, url).SignIn("POST /user/register", JSON{"email": name + "@example.org", "username": name, "password": releasePassword})
	}
	r.ann, r.bo, r.cy = register("Ann"), register("Bo"), Guest(r.t, url, "小茜")
	for _, c := range []*Client{r.ann, r.bo, r.cy} {
		r.People[c.Username], r.Answers[c.Username] = person{c.ID, c.Token}, map[string]any{}
		r.ask(c, "/user/current", "/statistics", "/history")
	}
	r.upload(r.bo, "POST /user/avatar")
	register("Rogue")
	command("user", "ban", "Rogue", "--reason", "Spam")
	command("user", "set-role", "Ann", "admin")
}

// upload sends a new picture, and returns its path.
func (r *recording) upload(c *Client, request string) string {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, _ := form.CreateFormFile("file", "picture.png")
	if err := errors.Join(png.Encode(file, image.NewGray(image.Rect(0, 0, 8, 8+len(r.Pictures)))), form.Close()); err != nil {
		r.t.Fatal(err)
	}
	reply := c.With("Content-Type", form.FormDataContentType()).Want(request, body.String(), 200)
	path := regexp.MustCompile(`/static/[^"]+`).FindString(reply.Body)
	r.Pictures = append(r.Pictures, path)
	return path
}

func (r *recording) publish() {
	r.Draft = Call[api.Draft](r.ann, "POST /rules/drafts", JSON{"name": "Laying", "design": "# to come"}).ID
	draft := "/rules/drafts/" + r.Draft
	r.ann.Want("PUT "+draft, JSON{"design": laying, "description": "Lay five cards. 出五张牌。", "coverUrl": r.upload(r.ann, "POST "+draft+"/images")}, 200)
	r.Game = Call[api.Publication](r.ann, "POST "+draft+"/submit-review", nil).RuleID
	r.cy.Want("POST /rules/published/"+r.Game+"/fork", JSON{}, 200)
	r.ask(r.ann, draft, draft+"/revisions", "/rules/published/"+r.Game, "/leaderboards/"+r.Game)
	r.ask(r.cy, "/rules/drafts")
}

// bundledGames freezes every bundled game with the beginning of a match against bots.
func (r *recording) bundledGames() {
	for _, game := range games.Names() {
		id := r.cy.PlayNow(JSON{"ruleId": game, "strength": "easy"}).MatchID
		for range 6 {
			if view := r.cy.AwaitTurn(id); view.Status == "playing" {
				prompt, _ := view.Own()
				r.cy.Want("POST /games/"+id+"/actions/"+prompt.ActionID, r.cy.Hints(view).Moves[0], 200)
			}
		}
		r.cy.Want("POST /room/leave", nil, 200)
		r.Matches = append(r.Matches, id)
	}
}

func (r *recording) matches() {
	code := Call[api.Room](r.ann, "POST /room/create", JSON{"ruleId": r.Game, "password": "sesame", "spectators": true}).Code
	r.bo.Want("POST /room/join", JSON{"code": code, "password": "sesame"}, 200)
	r.cy.Want("POST /room/watch", JSON{"code": code, "password": "sesame"}, 200)
	r.bo.Want("POST /room/chat", JSON{"code": code, "text": "Good luck! 加油！"}, 200)
	table := &Table{Players: []*Client{r.ann, r.bo}}
	beginAndTakeBack := func() {
		table.Start().Move(0)
		takeBack := "POST /games/" + table.MatchID + "/take-backs/1"
		r.ann.Want(takeBack, nil, 200)
		r.bo.Want(takeBack+"/answer", JSON{"agree": true}, 200, `"status":"granted"`)
		r.Matches = append(r.Matches, table.MatchID)
	}
	beginAndTakeBack()
	table.Finish()
	r.ask(r.bo, "/replays/history", "/history/"+table.MatchID)
	beginAndTakeBack()
	for _, seat := range []int{0, 1, 0} {
		table.Move(seat)
	}
	r.Running = table.MatchID
	r.ask(r.bo, "/games/"+r.Running, "/room/chat?code="+code, "/room/current?code="+code)
	r.ask(r.cy, "/games/"+r.Running+"/history")
}

func (r *recording) twin() {
	r.Twin = Call[api.TwinKeys](r.cy, "POST /twin/sessions", JSON{})
	facilitateTwin(r.cy, r.Twin, 0, twinEvents)
	r.Matches = append(r.Matches, r.Twin.SessionID)
	r.ask(r.cy, "/twin/sessions/"+r.Twin.SessionID, "/twin/sessions/"+r.Twin.SessionID+"/events")
}

// facilitateTwin sends some of the commands of the sample match.
func facilitateTwin(c *Client, twin api.TwinKeys, from, to int) {
	phone := Stranger(c.T, c.URL).Connect("sessionId=" + twin.SessionID + "&token=" + twin.FacilitatorToken)
	phone.Await("SYNC")
	for version := from; version < to; version++ {
		command := papertest.Sample()[version]
		maps.Copy(command, JSON{"protocolVersion": 1, "sessionId": twin.SessionID, "commandId": fmt.Sprint("c", version), "expectedVersion": version})
		phone.Send(command)
		phone.Await("ACK")
	}
}

func (r *recording) world() {
	r.ann.Want("POST /world/player/create", JSON{"name": "青松"}, 200)
	bo := Call[world.OwnStatus](r.bo, "POST /world/player/create", JSON{"name": "Bo"}).PlayerID
	for _, step := range []struct {
		who  *Client
		path string
		body any
	}{
		{r.ann, "general/act", JSON{"action": "siege", "city": 2, "commandId": "attack"}},
		{r.ann, "general/orders", JSON{"orders": []JSON{{"action": "wall"}, {"action": "rest"}}}},
		{r.ann, "sect/create", JSON{"name": "Pines"}},
		{r.bo, "sect/join/1", nil},
		{r.ann, "sect/approve/1", nil},
		{r.ann, "nation/type", JSON{"type": "mohist"}},
		{r.ann, "nation/donate", JSON{"itemKey": "rice", "quantity": 9}},
		{r.ann, "market/list", JSON{"itemKey": "rice", "quantity": 2, "price": 20}},
		{r.ann, "market/list", JSON{"itemKey": "rice", "quantity": 1, "price": 10}},
		{r.bo, "market/buy", JSON{"listingId": 1}},
		{r.bo, "exploration", nil},
		{r.ann, "pvp/challenge", JSON{"targetPlayerId": bo}},
		{r.bo, "pvp/accept", nil},
		{r.bo, "chat", JSON{"content": "Hello, all"}},
		{r.ann, "chat", JSON{"channel": "private", "toPlayerId": bo, "content": "Well fought"}},
		{r.ann, "notice", JSON{"title": "Welcome", "content": "The gates are open.", "type": "maintenance"}},
	} {
		step.who.Want("POST /world/"+step.path, step.body, 200)
	}
	for path := range strings.FieldsSeq("player inventory market rank sect/members nation sieges pvp/history chat/world chat/private notices") {
		r.ask(r.bo, "/world/"+path)
	}
}

func (r *recording) motion() {
	session := sliceFruit(r.ann, 42)
	r.ann.Want("PUT /motion/leaderboard", JSON{"listed": true}, 200)
	export := "/motion/exports/" + Call[api.MotionExport](r.ann, "POST /motion/exports", JSON{}).ID
	Eventually(r.t, "the export is ready", func() bool { return strings.Contains(r.ann.Want("GET "+export, nil, 200).Body, "ready") })
	r.ask(r.ann, session+"/report", export, "/motion/leaderboard?mode=fruit")
}

// sliceFruit plays and saves a camera game, and returns its session's path.
func sliceFruit(c *Client, cuts int) string {
	id := uuid.New().String()
	session := "/motion/sessions/" + id
	c.Want("POST /motion/sessions", JSON{"sessionId": id, "mode": "fruit"}, 200)
	c.Want("PUT "+session+"/consent", JSON{"camera": true, "save": true}, 200)
	c.Want("POST "+session+"/start", nil, 200)
	c.Want("POST "+session+"/results/fruit", JSON{
		"mode": "fruit", "status": "completed", "score": 10 * cuts, "activeDurationMs": 60000, "trackingDurationMs": 60000,
		"summary": JSON{"cutCount": cuts, "missCount": 3, "maxCombo": 9},
	}, 200)
	c.Want("POST "+session+"/save", nil, 200)
	return session
}
