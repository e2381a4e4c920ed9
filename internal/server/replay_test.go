package server

import (
	"fmt"
	"strings"
	"testing"

	"github.com/baize-games/baize/internal/api"
	. "github.com/baize-games/baize/internal/server/servertest"
)

func TestAReplayHasAViewForEachSeatAndIsForItsPlayers(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann := f.guest("Ann")
	_, ruleID := ann.Publish(highCard, 2)
	table := ann.GatherFor(JSON{"ruleId": ruleID, "spectators": true}).Start()
	bob, eve := table.Players[1], f.guest("Eve")
	path := "GET /replays/" + table.MatchID
	dealt := func(c *Client) string { return c.Look(table.MatchID).HandCards[0].ID }
	anns, bobs := dealt(ann), dealt(bob)
	eve.Want("POST /room/watch", JSON{"code": table.Code}, 200)
	follow(t, []step{
		{eve, "GET /games/" + table.MatchID, nil, 200, has(`"viewerId":""`, `"canAsk":false`, "!"+anns, "!"+bobs)},
		{eve, "GET /games/" + table.MatchID + "/history", nil, 200, has(`"number":0`, "!"+anns, "!"+bobs)},
		{eve, "GET /games/" + table.MatchID + "/translation?language=zh", nil, 200, nil},
		{f.guest("Zed"), "GET /games/" + table.MatchID + "/history", nil, 403, nil},
		{ann, path + "?view=0", nil, 409, has(reason("match_running"))},
		{ann, path + "/scenario", nil, 409, has(reason("match_running"))},
	})
	table.Finish()
	deal := path + "?limit=1&view="
	follow(t, []step{
		{ann, deal + "open", nil, 200, has(anns, bobs, `"frameCount":3`, `!"index":1`)},
		{ann, deal + "0", nil, 200, has(anns, "!"+bobs, "Play a card", `"viewerId":"`+ann.ID)},
		{ann, deal + "1", nil, 200, has("!"+anns, bobs, "!Play a card", `"viewerId":"`+bob.ID)},
		{ann, deal + "public", nil, 200, has("!"+anns, "!"+bobs, `"viewerId":""`)},
		{ann, deal + "2", nil, 400, has(reason("unknown_seat"))},
		{ann, deal + "-3", nil, 400, has(reason("malformed"))},
		{ann, path + "?from=9223372036854775807", nil, 200, has(`"frames":[]`)},
		{eve, deal + "public", nil, 403, has(reason("not_seated"))},
		{eve, path + "/scenario", nil, 403, has(reason("not_seated"))},
		{f.stranger(), path, nil, 401, nil},
	})

	file := Call[api.ScenarioFile](bob, path+"/scenario", nil)
	if err := replay(t, highCard, file.Content); err != nil || file.Command != fmt.Sprint("baize test RULES ", file.FileName) {
		t.Errorf("%+v gives %v", file, err)
	}
	if replay(t, strings.Replace(highCard, "= card.rank", "= -card.rank", 1), file.Content) == nil {
		t.Error("the scenario passes with rules that score otherwise")
	}
}
