package server

import (
	"strings"

	"github.com/baize-games/baize/internal/api"
	"github.com/baize-games/baize/internal/lab"
	"github.com/baize-games/baize/internal/rehearsal"
	. "github.com/baize-games/baize/internal/server/servertest"
)

func (v *visit) studio() {
	const text = highCard + "# " + ownersSecret
	id := Call[api.Draft](v.owner, "POST /rules/drafts", JSON{"name": ownersSecret, "design": text}).ID
	own, run, source := "/rules/drafts/"+id, JSON{"run": rehearsal.Run{}}, JSON{"source": highCard}
	job := "/playtests/" + awaitJob(v.owner, Call[api.Playtest](v.owner, startPlaytest, JSON{"draftId": id, "games": 10}).ID, lab.Done).ID
	const sheet = "title\nAce\n"
	v.try([]access{
		{"GET /rules/templates", nil, public},
		{"GET /studio/builtins", nil, public},
		{"POST /studio/check", source, signedIn},
		{"POST /studio/graph", source, signedIn},
		{"POST /studio/text", source, signedIn},
		{"POST /studio/combo", JSON{"source": bundledText("dou-dizhu"), "family": "Play", "cards": []int{0}}, signedIn},
		{"POST /studio/deck/import", sheet, signedIn},
		{"POST /studio/deck/export", Call[JSON](v.owner, "POST /studio/deck/import", sheet), signedIn},

		{"POST /rules/drafts", JSON{"design": highCard}, signedIn},
		{"GET /rules/drafts", nil, signedIn},
		{"GET " + own, nil, barred},
		{"GET " + own + "/file", nil, barred},
		{"GET " + own + "/revisions", nil, barred},
		{"PUT " + own, JSON{"design": text}, barred},
		{"PUT " + own + "/details", JSON{"description": ownersSecret}, barred},
		{"POST " + own + "/copy", JSON{}, barred},
		{"POST " + own + "/images", pictureForm{}, barred},
		{"POST " + own + "/test/setup", JSON{}, barred},
		{"POST " + own + "/test/step", run, barred},
		{"POST " + own + "/test/hints", JSON{"run": rehearsal.Run{}, "seat": 0}, barred},
		{"POST " + own + "/test/save", run, barred},
		{"POST " + own + "/test/load", JSON{"file": []byte(`{"players": 2, "steps": []}`)}, barred},

		{startPlaytest, JSON{"draftId": id, "games": 10}, barred},
		{"GET /playtests", nil, signedIn},
		{"GET " + job, nil, unseen},
		{"GET " + job + "/report.html", nil, unseen},
		{"POST " + job + "/cancel", nil, unseen},

		{"POST " + own + "/publish", nil, barred},
		{"DELETE " + own, nil, barred},
	})
}

func (v *visit) gallery() {
	faceUp := strings.NewReplacer("NOBODY", "EVERYONE", "OWNER", "EVERYONE").Replace(highCard) // as a twin needs
	game := Call[api.Publication](v.owner, "POST /rules/drafts/"+
		Call[api.Draft](v.owner, "POST /rules/drafts", JSON{"name": ownersSecret, "design": faceUp}).ID+"/publish", nil).RuleID
	private, shown := outcome{404, 404, 404, 200}, "/rules/published/"+game
	v.try([]access{
		{"GET /rules/published", nil, public},
		{"GET /rules/developers/" + v.owner.ID + "/rules", nil, public},
		{"GET /rules/mine", nil, signedIn},
		{"GET /rules/options", nil, signedIn},
		{"GET /room/rules", nil, signedIn},
		{"GET " + shown, nil, private},
		{"GET " + shown + "/rooms", nil, private},
		{"GET /rules/setup?ruleId=" + game, nil, private},
		{"GET /rules/how-to-play?ruleId=" + game, nil, private},
		{"GET /rules/kit?ruleId=" + game, nil, private},
		{"GET /leaderboards/" + game, nil, private},
		{"GET /twin/games/" + game, nil, private},
		{"GET /twin/schema?ruleId=" + game, nil, private},
		{"POST /twin/sessions", JSON{"ruleId": game}, private},
		{"POST " + shown + "/fork", JSON{}, unseen},
		{startPlaytest, JSON{"ruleId": game, "games": 10}, unseen},
		{"POST /room/create", JSON{"ruleId": game}, unseen},
		{"POST /room/play-now", JSON{"ruleId": game}, unseen},
		{"POST /room/leave", nil, signedIn},
		{"POST /room/quick-match", JSON{"ruleId": game}, outcome{401, 404, 404, 409}},
		{"POST /rules/drafts/" + draft(v.owner, highCard) + "/submit-review", nil, barred},
	})
}

func (v *visit) rooms() {
	code := Call[api.Room](v.owner, "POST /room/create", JSON{"ruleId": "hearts", "password": ownersSecret, "spectators": true}).Code
	v.owner.Want("POST /room/chat", JSON{"code": code, "text": ownersSecret}, 200)
	v.try([]access{
		{"GET /room/open", nil, public},
		{"GET /room/invitation?code=" + code, nil, public},
		{"GET /room/check-password?code=" + code, nil, signedIn},
		{"GET /room/current?code=" + code, nil, signedIn},
		{"GET /room/rule/get?room_id=" + code, nil, signedIn},
		{"GET /room/current/options", nil, unseen},
		{"POST /room/current/ready", JSON{"isReady": true}, unseen},
		{"GET /room/chat?code=" + code, nil, barred},
		{"POST /room/chat", JSON{"code": code, "text": "Hello"}, barred},
		{"POST /room/watch", JSON{"code": code, "password": "a guess"}, outcome{401, 403, 403, 403}},
		{"POST /room/join", JSON{"code": code}, barred},
	})

	// From here the other user is in the room too, but is not its host.
	hostOnly, fourth := outcome{401, 404, 403, 200}, v.guest("Fourth")
	for _, c := range []*Client{v.other, fourth} {
		c.Want("POST /room/join", JSON{"code": code, "password": ownersSecret}, 200)
	}
	bot := Call[api.Room](v.owner, "POST /room/current/bots", JSON{}).Players[3]
	v.try([]access{
		{"PUT /room/current/settings", JSON{"roundTime": 600}, hostOnly},
		{"PUT /room/current/players/" + fourth.ID + "/silence", JSON{"silenced": true}, hostOnly},
		{"DELETE /room/current/players/" + fourth.ID, nil, hostOnly},
		{"DELETE /room/current/bots/" + bot.ID, nil, hostOnly},
		{"POST /room/current/bots", JSON{"fill": true}, hostOnly},
		{"POST /room/current/ready", JSON{"isReady": true}, outcome{401, 404, 200, 200}},
		{"POST /room/current/start", nil, hostOnly},
		{"POST /room/leave", nil, signedIn},
	})
}

// askedEveryWay has the first seat answer by each of the routes for a move.
const askedEveryWay = `
game("Every Way", players = 2)
deck = zone(cards(rank = range(1, 9)), seen_by = NOBODY)
table = zone(seen_by = EVERYONE)
player(hand = zone(seen_by = OWNER), score = 0)

def main():
    deal(deck, 4)
    p = players[0]
    for i in range(4):
        turn = ask(p, "Play or pass", action("play", cards = pick(p.hand, 1)), action("pass"))
        if turn.action == "play":
            move(turn.cards, table)
    p.score = ask(p, "Choose", action("choose", n = one_of([1, 2]))).n
`

func (v *visit) matches() {
	_, game := v.owner.Publish(askedEveryWay, 2)
	table := v.owner.Gather(game, 0).Start()
	match := "/games/" + table.MatchID
	// next returns the path of the owner's prompt, and a card for it.
	next := func() (string, any) {
		move := v.owner.Look(table.MatchID).Answer()
		return move.Request[len("POST "):], move.Body["cardIds"]
	}

	prompt, cards := next()
	ask, answer := takeBack(table, 1)
	v.try([]access{
		{"GET /games/current?roomCode=" + table.Code, nil, barred},
		{"GET " + match, nil, barred},
		{"GET " + match + "/history", nil, barred},
		{"GET " + match + "/translation?language=zh", nil, barred},
		{"POST " + match + "/return", nil, barred},
		{"GET /replays/" + table.MatchID, nil, outcome{401, 403, 403, 409}},
		{"GET " + prompt + "/hints", nil, barred},
		{"POST " + prompt, JSON{"action": "play", "cardIds": cards}, barred},
		{ask, nil, barred},
	})
	v.tryWith(table.Players[1], []access{{answer, JSON{"agree": false}, barred}})
	prompt, cards = next()
	v.try([]access{{"POST " + prompt + "/play-cards", JSON{"cardIds": cards}, barred}})
	prompt, cards = next()
	v.try([]access{{"POST " + prompt + "/submit", JSON{"action": "play", "cardIds": cards}, barred}})
	prompt, _ = next()
	v.try([]access{{"POST " + prompt + "/skip", JSON{}, barred}})
	prompt, _ = next()
	v.try([]access{
		{"POST " + prompt + "/choose", JSON{"choice": 1}, barred},
		{"GET /replays/" + table.MatchID, nil, barred},
		{"GET /replays/" + table.MatchID + "/scenario", nil, barred},
		{"GET /history/" + table.MatchID, nil, unseen},
		{"POST /room/current/rematch", JSON{"sessionId": table.MatchID}, unseen},
		{"GET /replays/history", nil, signedIn},
		{"GET /history", nil, signedIn},
		{"GET /statistics", nil, signedIn},
	})
}

// A twin belongs to whoever has its token, and anyone with its id may watch.
func (v *visit) twins() {
	p := v.sampleTwin(8)
	p.Send(p.envelop(JSON{"type": "CHECKPOINT"}))
	p.Drain()
	facilitator, twin, tokenOnly := v.stranger(), "GET /twin/sessions/"+p.SessionID, outcome{403, 403, 403, 200}
	facilitator.Token = p.FacilitatorToken
	v.tryWith(facilitator, []access{
		{twin, nil, public},
		{twin + "/schema", nil, public},
		{twin + "/events", nil, public},
		{twin + "/table", nil, public},
		{twin + "/next", nil, tokenOnly},
		{twin + "/rejections", nil, tokenOnly},
		{twin + "/checkpoint", nil, tokenOnly},
		{twin + "/log", nil, tokenOnly},
	})
}
