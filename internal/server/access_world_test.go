package server

import (
	"fmt"
	"strings"
	"uuid"

	"github.com/baize-games/baize/internal/api"
	. "github.com/baize-games/baize/internal/server/servertest"
	"github.com/baize-games/baize/internal/world"
)

func (v *visit) motion() {
	id := uuid.New().String()
	v.owner.Want("POST /motion/sessions", JSON{"sessionId": id, "mode": "ball"}, 200)
	session := "/motion/sessions/" + id
	export := "/motion/exports/" + Call[api.MotionExport](v.owner, "POST /motion/exports", JSON{}).ID
	Eventually(v.t, "the export is ready", func() bool { return !strings.Contains(v.owner.Want("GET "+export, nil, 200).Body, "pending") })
	v.try([]access{
		{"GET /motion/games", nil, public},
		{"POST /motion/sessions", JSON{"sessionId": id, "mode": "ball"}, unseen},
		{"GET " + session, nil, unseen},
		{"PUT " + session + "/consent", JSON{"camera": true, "save": true}, unseen},
		{"POST " + session + "/start", nil, unseen},
		{"POST " + session + "/results/ball", ballResult(100, 5, true, 0), unseen},
		{"POST " + startMotion(v.owner, "fruit") + "/results/fruit", fruitResult(100, 10, 0, 1), unseen},
		{"POST " + startMotion(v.owner, "baduanjin") + "/results/baduanjin", exerciseResult(4, 4, wholeExercise...), unseen},
		{"POST " + session + "/save", nil, unseen},
		{"GET " + session + "/report", nil, unseen},
		{"GET /motion/history", nil, signedIn},
		{"GET /motion/stats", nil, signedIn},
		{"PUT /motion/leaderboard", JSON{"listed": true}, members},
		{"GET /motion/leaderboard?mode=ball", nil, public},
		{"POST /motion/exports", JSON{}, members},
		{"GET " + export, nil, unseen},
		{"GET " + export + "/file", nil, unseen},
	})
}

// In the world the guest has no character, and the other user has one of their own.
var withCharacter = outcome{401, 403, 200, 200}

func (v *visit) characters() {
	owner, other, rival := incarnate(v.owner, "Owner"), incarnate(v.other, "Other"), v.cultivator("Rival")
	for _, c := range []cultivator{owner, other} {
		v.set(c, "hp = 1, level = 100")
	}
	lot := func() JSON {
		return JSON{"listingId": Call[world.Listing](v.owner, "POST /world/market/list", JSON{"itemKey": "rice", "quantity": 1, "price": 1}).ID}
	}
	rival.Want("POST /world/chat", JSON{"channel": "private", "toPlayerId": owner.id, "content": ownersSecret}, 200)
	v.try([]access{
		{"GET /world/content", nil, public},
		{"POST /world/player/create", JSON{"name": "Owner"}, outcome{401, 409, 409, 409}},
		{"POST /world/player/choose", JSON{"playerId": owner.id}, unseen},
		{"GET /world/player", nil, withCharacter},
		{fmt.Sprint("GET /world/player/", owner.id), nil, signedIn},
		{"GET /world/players", nil, signedIn},
		{"GET /world/rank", nil, signedIn},
		{"GET /world/notices", nil, signedIn},
		{"GET /world/inventory", nil, withCharacter},
		{"POST /world/item/use", JSON{"itemKey": "healing_pill"}, outcome{401, 403, 409, 409}}, // this content gives them none
		{"POST /world/heal", nil, withCharacter},
		{"POST /world/cultivate/start", nil, withCharacter},
		{"POST /world/cultivate/stop", nil, withCharacter},
		{"POST /world/realm/breakthrough", nil, outcome{401, 403, 409, 409}},
		{"POST /world/exploration", nil, withCharacter},

		{"POST /world/chat", JSON{"content": "Hello"}, withCharacter},
		{"GET /world/chat/world", nil, withCharacter},
		{"GET /world/chat/private", nil, withCharacter},
		{fmt.Sprint("GET /world/chat/private/", rival.id), nil, withCharacter},

		{"GET /world/market", nil, signedIn},
		{"POST /world/market/list", JSON{"itemKey": "rice", "quantity": 1, "price": 1}, withCharacter},
		{"POST /world/market/cancel", lot(), barred},
		{"POST /world/market/buy", lot(), outcome{401, 403, 200, 404}},
	})

	answer, notTheirs := JSON{"challengerId": rival.id}, outcome{401, 403, 404, 200}
	for _, route := range []string{"POST /world/pvp/reject", "POST /world/pvp/accept"} {
		rival.Want("POST /world/pvp/challenge", JSON{"targetPlayerId": owner.id}, 200)
		v.try([]access{{route, answer, notTheirs}})
	}
	v.try([]access{
		{"GET /world/pvp/1", nil, notTheirs},
		{"GET /world/pvp/history", nil, withCharacter},
		{"POST /world/pvp/challenge", JSON{"targetPlayerId": rival.id}, withCharacter},

		{"GET /world/map", nil, signedIn},
		{"GET /world/general", nil, withCharacter},
		{"POST /world/general/traits", JSON{"domesticSpeciality": "builder", "warSpeciality": "", "personality": ""}, withCharacter},
		{"POST /world/general/defence", JSON{"threshold": 999}, withCharacter},
		{"POST /world/general/orders", JSON{"orders": []JSON{}}, withCharacter},
		{"POST /world/general/act", JSON{"action": "siege", "city": 2}, withCharacter},
		{"GET /world/sieges", nil, signedIn},
		{"GET /world/sieges/1", nil, signedIn},
		{"GET /world/simulator", nil, signedIn},
		{simulate, Call[api.Simulator](v.owner, "GET /world/simulator", nil).Example, signedIn},
	})
}

func (v *visit) sects() {
	sect := Call[world.Sect](v.owner, "POST /world/sect/create", JSON{"name": "Pine"})
	join := fmt.Sprint("POST /world/sect/join/", sect.ID)
	novice := v.cultivator("Novice")
	apply := func(c *Client) int64 { return Call[world.Application](c, join, nil).ID }
	v.try([]access{
		{"GET /world/sect/list", nil, signedIn},
		{"POST /world/sect/create", JSON{"name": "Pine"}, outcome{401, 403, 409, 409}},
		{"GET /world/sect/members", nil, barred},
		{"GET /world/nation", nil, barred},
		{"POST /world/nation/donate", JSON{"itemKey": "rice", "quantity": 2}, barred},
		{fmt.Sprint("POST /world/sect/reject/", apply(novice.Client)), nil, barred},
		{join, nil, outcome{401, 403, 200, 409}},
	})

	// From here the other user is a member, but not the leader.
	v.owner.Want(fmt.Sprint("POST /world/sect/approve/", Call[[]world.Application](v.owner, "GET /world/sect/applications", nil)[0].ID), nil, 200)
	v.try([]access{
		{"GET /world/sect/applications", nil, barred},
		{fmt.Sprint("POST /world/sect/approve/", apply(novice.Client)), nil, barred},
		{"POST /world/nation/type", JSON{"type": "mohist"}, barred},
		{"POST /world/nation/appoint", JSON{"playerId": novice.id, "office": "marshal"}, barred},
		{"POST /world/nation/grant", JSON{"playerId": novice.id, "itemKey": "rice", "quantity": 1}, barred},
		{fmt.Sprint("POST /world/sect/kick/", novice.id), nil, barred},
		{"POST /world/sect/leave", nil, withCharacter},
	})
}
