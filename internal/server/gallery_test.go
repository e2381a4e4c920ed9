package server

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/baize-games/baize/games"
	"github.com/baize-games/baize/internal/api"
	. "github.com/baize-games/baize/internal/server/servertest"
	"github.com/baize-games/baize/internal/sharedtest"
)

// exhibit saves a draft and publishes it for everyone. It returns the draft's path and the game's id.
func exhibit(author *Client, draft JSON) (path, ruleID string) {
	author.T.Helper()
	path = "/rules/drafts/" + Call[api.Draft](author, "POST /rules/drafts", draft).ID
	return path, Call[api.Publication](author, "POST "+path+"/submit-review", nil).RuleID
}

func exhibitNames(c *Client, request string) (names []string) {
	c.T.Helper()
	for _, game := range Call[[]api.Exhibit](c, request, nil) {
		names = append(names, game.Name)
	}
	return names
}

func TestTheGalleryIsSearched(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann, nobody := f.guest("Ann"), f.stranger()
	for _, name := range []string{"100% Luck", "100 x Luck", "snake_case", "snakeXcase", `back\slash`, "Élan", "四川麻将"} {
		exhibit(ann, JSON{"design": highCard, "name": name, "description": "Of " + name})
	}
	for keyword, want := range map[string][]string{
		"%":            {"100% Luck"},
		"％":            {"100% Luck"},
		"e_c":          {"snake_case"},
		`\`:            {`back\slash`},
		"éLAN":         {"Élan"},
		"麻将":           {"四川麻将"},
		"地主":           {"Dou Dizhu"},
		"连成一线":         {"Tic-tac-toe"},
		"ＫＵＨＮ":         {"Kuhn Poker"},
		" luck  x 100": {"100 x Luck"},
		"' OR 1=1 --":  nil,
	} {
		if got := exhibitNames(nobody, "GET /rules/published?keyword="+url.QueryEscape(keyword)); !slices.Equal(got, want) {
			t.Errorf("%q finds %q, want %q", keyword, got, want)
		}
	}
	follow(t, []step{
		{nobody, "GET /rules/published?type=board", nil, 200, has("Tic-tac-toe", "!Hearts")},
		{nobody, "GET /rules/published?type=cards&keyword=", nil, 200, has("!Tic-tac-toe", "Hearts")},
		{nobody, "GET /rules/published?type=darts", nil, 200, has(`"data":[]`)},
		{nobody, "GET /rules/developers/" + ann.ID + "/rules?keyword=snake", nil, 200, has("snake_case", "!Luck", `"name":"Ann"`)},
		{nobody, "GET /rules/developers/baize/rules", nil, 200, has("Hearts", "!Luck")},
		{nobody, "GET /rules/developers/nobody/rules", nil, 200, has(`"data":[]`)},
		{nobody, "GET /rules/published?keyword=%00", nil, 400, has("invalid_text")},
		{nobody, "GET /rules/published?keyword=" + strings.Repeat("x", 101), nil, 400, has("invalid_text")},
		{nobody, "GET /rules/published?limit=101", nil, 400, has("query.limit")},
		{nobody, "GET /rules/published?offset=-1", nil, 400, has("query.offset")},
	})

	all := exhibitNames(nobody, "GET /rules/published")
	var paged []string
	for offset := 0; offset < len(all)+5; offset += 5 {
		paged = append(paged, exhibitNames(nobody, fmt.Sprint("GET /rules/published?limit=5&offset=", offset))...)
	}
	if len(all) != len(games.Names())+7 || all[0] != "Blackjack" || !slices.Equal(paged, all) {
		t.Errorf("the pages hold %q, and the whole list %q", paged, all)
	}
}

func TestTheGalleryShowsOnlyWhatWasListed(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann, bob, nobody := f.guest("Ann"), f.guest("Bob"), f.stranger()
	const cover = "/static/rule-images/cover.png"
	draft, ruleID := exhibit(ann, JSON{
		"design": highCard, "name": "Shown", "introduction": "Play high.", "coverUrl": cover, "screenshotUrls": []string{cover},
	})
	game := "/rules/published/" + ruleID
	ann.Want("PUT "+draft, JSON{"design": highCard + "# Secret", "name": "Secret", "coverUrl": "/static/Secret.png"}, 200)
	fork := Call[api.Draft](bob, "POST "+game+"/fork", nil)
	follow(t, []step{
		{nobody, "GET /rules/published", nil, 200, has(`"name":"Shown"`, `"coverUrl":"`+cover, "!Secret")},
		{nobody, "GET " + game, nil, 200, has(
			`"developer":{"id":"`+ann.ID+`","name":"Ann","avatar":""}`, `"rating":0`, `"reviewCount":0`, `"reviews":[]`,
			`"introduction":"Play high."`, `"screenshots":["`+cover, `"type":"cards"`, "!Secret")},
		{nobody, "GET /rules/published/hearts", nil, 200, has(`"screenshots":[]`, `"name":"Baize"`)},
		{bob, "GET /rules/drafts/" + fork.ID, nil, 200, has("Shown", "Play high.", cover, "!Secret")},
		{ann, "GET /rules/mine?unlisted=true", nil, 200, has(`"data":[]`)},
		{ann, "POST " + draft + "/publish?unlist=true", nil, 200, nil},
		{ann, "GET /rules/mine?unlisted=true", nil, 200, has("Secret", `"listed":false`)},
		{ann, "GET " + game, nil, 200, has("Secret")},
		{bob, "GET /rules/mine", nil, 200, has(`"data":[]`)},
		{bob, "POST " + game + "/fork", JSON{"name": "Mine"}, 404, has("unknown_rule")},
		{ann, "GET /rules/published", nil, 200, has("!Secret")},
	})
	for _, other := range []*Client{bob, nobody} {
		follow(t, []step{
			{other, "GET /rules/published?keyword=secret", nil, 200, has(`"data":[]`)},
			{other, "GET /rules/developers/" + ann.ID + "/rules", nil, 200, has(`"data":[]`)},
			{other, "GET " + game, nil, 404, nil},
			{other, "GET /rules/setup?ruleId=" + ruleID, nil, 404, nil},
			{other, "GET /rules/how-to-play?ruleId=" + ruleID, nil, 404, nil},
		})
	}
	follow(t, []step{
		{ann, "POST " + draft + "/submit-review", nil, 200, nil},
		{ann, "POST " + draft + "/publish", nil, 200, nil},
		{nobody, "GET " + game, nil, 200, has(`"version":4`)},
		{ann, "DELETE " + draft, nil, 200, nil},
		{ann, "GET " + game, nil, 404, nil},
		{nobody, "GET /rules/published", nil, 200, has("!" + ruleID)},
	})
}

func TestAForkOfABundledGameIsChangedAndPublished(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann := f.guest("Ann")
	draft := "/rules/drafts/" + Call[api.Draft](ann, "POST /rules/published/kuhn-poker/fork", JSON{"name": "Mine"}).ID
	source, _ := games.Source("kuhn-poker")
	if file := Call[api.RuleFile](ann, "GET "+draft+"/file", nil); file != (api.RuleFile{Extension: "star", Text: string(source)}) {
		t.Errorf("the fork's file is %v", file)
	}
	changed := strings.ReplaceAll(string(source), "The smallest poker", "My own poker")
	follow(t, []step{
		{f.stranger(), "POST /rules/published/kuhn-poker/fork", JSON{}, 401, nil},
		{f.guest("Bob"), "GET " + draft + "/file", nil, 403, nil},
		{ann, "POST /rules/published/kuhn-poker/fork", JSON{"name": "two\nlines"}, 400, has("invalid_text")},
		{ann, "PUT " + draft, JSON{"design": changed}, 200, has(`"status":"draft"`)},
		{ann, "POST " + draft + "/submit-review", nil, 200, has(`"version":1`, "!kuhn-poker")},
		{ann, "GET /rules/mine", nil, 200, has(`"name":"Mine","description":"My own poker`)},
		{ann, "GET /rules/published/kuhn-poker", nil, 200, has(`"description":"The smallest poker`, `"version":1`)},
	})
}

func TestAForkOfAWildCardExportKeepsItsBytes(t *testing.T) {
	t.Parallel()
	war := strings.TrimSpace(string(sharedtest.Read(t, "wildcard/rules/war.json")))
	f := start(t)
	ann, bob := f.guest("Ann"), f.guest("Bob")
	id := Call[api.Draft](ann, "POST /rules/drafts", `{"name": "War", "playerCount": 2, "design": `+war+`}`).ID
	ruleID := Call[api.Publication](ann, "POST /rules/drafts/"+id+"/submit-review", nil).RuleID
	fork := Call[api.Draft](bob, "POST /rules/published/"+ruleID+"/fork", JSON{"name": ""})
	if file := Call[api.RuleFile](bob, "GET /rules/drafts/"+fork.ID+"/file", nil); file.Text != war || file.Extension != "json" {
		t.Errorf("the fork's file is %.200v", file)
	}
	bob.Want("POST /rules/drafts/"+fork.ID+"/publish", nil, 200)
	bob.Want("GET /rules/mine", nil, 200, `"name":"War"`, `"maxPlayers":2`)
}

func TestEveryBundledGameHasThingsForItsCover(t *testing.T) {
	t.Parallel()
	for _, game := range Call[[]api.Exhibit](start(t).stranger(), "GET /rules/published", nil) {
		faces := map[string]bool{}
		for _, card := range game.Emblem.Cards {
			faces[fmt.Sprint(card.Labels)] = true
		}
		marked := game.Emblem.Board != nil && strings.Join(game.Emblem.Board.Marks, "") != ""
		if !marked && (len(faces) < 3 || len(faces) != len(game.Emblem.Cards)) {
			t.Errorf("%s has neither a marked board nor a few different cards: %v", game.ID, game.Emblem)
		}
	}
}

// A cover's board is got by playing, before the trial matches have passed the rules.
func TestAFaultyBoardGameIsStillRefusedForItsFault(t *testing.T) {
	t.Parallel()
	ann := start(t).guest("Ann")
	for _, first := range []string{"pass", `ask(players[0], "Go", action("go"))`} {
		text := "game(\"Bad\", players = 2)\nboard = grid(3, 3)\ndef main():\n    " + first + "\n    fail(\"Oops\")\n"
		id := Call[api.Draft](ann, "POST /rules/drafts", JSON{"design": text}).ID
		ann.Want("POST /rules/drafts/"+id+"/publish", nil, 422, "rules_fault", "Oops")
	}
}
