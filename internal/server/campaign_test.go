package server

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/baize-games/baize/internal/server/servertest"
	"github.com/baize-games/baize/internal/world"
)

// armed gives everyone troops that take a weak city at a blow, and a sect for the asking.
const armed = `{
	"start": {"goods": [{"itemKey": "spirit_stone", "quantity": 100}, {"itemKey": "rice", "quantity": 100}]},
	"sects": {"realm": "练气期", "stones": 10},
	"campaign": {"monthSeconds": 3600, "start": {"crew": 3000, "train": 100, "atmos": 100}}
}`

func TestACampaignOverHTTP(t *testing.T) {
	t.Parallel()
	f := start(t, withContent(t, armed))
	ann, bob := f.cultivator("Ann"), f.cultivator("Bob")
	var secret string
	if err := f.db.QueryRowContext(t.Context(), `SELECT secret FROM campaign_state`).Scan(&secret); err != nil || len(secret) < 26 {
		t.Fatalf("the secret is %q: %v", secret, err)
	}
	hidden := "!" + secret

	page, bare := ann.listen(), bob.listen()
	page.Send(message("subscribe", JSON{"events": []string{"campaign.month", "campaign.siege", "campaign.map", "world.changed"}}))
	page.Await("subscriptions")

	const act = "POST /world/general/act"
	siege := JSON{"action": "siege", "city": 2, "commandId": "attack"}
	follow(t, []step{
		{f.stranger(), "GET /world/map", nil, 401, nil},
		{f.guest("New"), "GET /world/general", nil, 403, has("no_character")},
		{ann.Client, "GET /world/content", nil, 200, has(`"monthSeconds":3600`, "青竹坞", hidden)},
		{ann.Client, "GET /world/general", nil, 200, has(`"acted":false`, `"order":{"action":"siege","city":2}`, `"orders":[]`, "fully_trained", "!null", hidden)},
		{ann.Client, act, JSON{"action": "dance"}, 400, has("unknown_action")},
		{ann.Client, act, JSON{"action": "rest", "city": 2}, 400, has("needless_argument")},
		{ann.Client, act, JSON{"action": "recruit", "amount": -1}, 400, has("invalid_amount")},
		{ann.Client, act, JSON{"action": "rest", "scenarioEffect": "event_MoreEffect"}, 400, nil},
		{ann.Client, act, JSON{"action": "siege", "city": 1}, 409, has("haven")},
		{ann.Client, act, JSON{"action": "siege", "city": 12}, 409, has("out_of_reach")},
		{ann.Client, act, JSON{"action": "buy", "item": "ram"}, 409, has("not_enough_stones")},
		{ann.Client, act, siege, 200, has(`"result":"conquered"`, `"siegeId":1`, hidden)},
		{ann.Client, act, siege, 200, has(`"result":"conquered"`, `"siegeId":1`)},
		{ann.Client, act, JSON{"action": "rest"}, 409, has("already_acted")},
		{bob.Client, "GET /world/sieges", nil, 200, has(`"outcome":"conquered"`, `!"id":2`)},
		{bob.Client, "GET /world/sieges?before=1", nil, 200, has(`"data":[]`)},
		{bob.Client, "GET /world/sieges/1", nil, 200, has("Hollow Watch", `"defender":-1`, `"wallHp":900`, "!null", hidden)},
		{bob.Client, "GET /world/sieges/2", nil, 404, has("unknown_siege")},
		{ann.Client, "GET /world/nation", nil, 403, has("not_in_sect")},
		{ann.Client, "POST /world/sect/create", JSON{"name": "Pines"}, 200, nil},
		{ann.Client, "POST /world/nation/type", JSON{"type": "mohist"}, 200, has(`"type":"mohist"`, `"cities":[2]`)},
		{ann.Client, "POST /world/nation/donate", JSON{"itemKey": "rice", "quantity": 9}, 200, has(`"rice":9`, "!generals")},
		{ann.Client, "POST /world/nation/grant", JSON{"playerId": ann.id, "itemKey": "rice", "quantity": 2}, 200, has(`"rice":7`)},
		{ann.Client, "POST /world/nation/appoint", JSON{"playerId": bob.id, "office": "marshal"}, 404, has("not_sect_member")},
		{ann.Client, "POST /world/general/traits", JSON{"domesticSpeciality": "builder", "warSpeciality": "", "personality": ""}, 200, has("builder")},
		{ann.Client, "POST /world/general/defence", JSON{"threshold": 999}, 200, has(`"defends":false`, `"atmos":94`)},
		{ann.Client, "POST /world/general/orders", JSON{"orders": []JSON{{"action": "wall"}, {"action": "rest"}}}, 200, nil},
		{bob.Client, "GET /world/map", nil, 200, has(`"holder":{"sectId":1,"name":"Pines"}`, "!null", hidden)},
	})
	page.Await("campaign.siege", `"cityId":2`)

	f.exec(`UPDATE campaign_state SET ends_at = 0`)
	page.Await("campaign.month", `"turn":2`)
	page.Await("campaign.map")
	Eventually(t, "the reserved order", func() bool { return Call[world.Briefing](ann.Client, "GET /world/general", nil).General.Acted })
	bare.Drain()
	Holds(t, strings.Join(bare.Heard, ""), "sect_create", "!campaign.")
	Holds(t, strings.Join(page.Heard, ""), hidden)

	all := func() string {
		b, m := Call[world.Briefing](ann.Client, "GET /world/general", nil), Call[JSON](ann.Client, "GET /world/map", nil)
		return fmt.Sprint(b.Turn, b.NextMonthAt, b.General, len(b.Journal), m["cities"],
			ann.Want("GET /world/nation", nil, 200).Body, ann.Want("GET /world/sieges/1", nil, 200).Body)
	}
	before := all()
	f.restart(ann.Client)
	if after := all(); after != before {
		t.Errorf("a restart changed\n%s\ninto\n%s", before, after)
	}
}

func TestAListThatTheContentLeavesOutIsServedEmpty(t *testing.T) {
	f := start(t, withContent(t, `{"duels": {"prize": null}, "exploration": {"finds": [
		{"event": "mist", "name": {"en": "Mist", "zh": "雾"}, "description": {"en": "Mist.", "zh": "雾。"}, "weight": 1}]}}`))
	f.stranger().Want("GET /world/content", nil, 200, `"prize":[]`, `"rewards":[]`, "!null", `!"charges":0`)
}
