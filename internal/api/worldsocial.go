package api

import (
	"context"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/world"
)

type (
	worldListForm struct {
		WorldCommand
		world.Goods
		Price int64 `json:"price" doc:"In spirit stones, for the whole lot"`
	}
	worldListingForm struct {
		WorldCommand
		ListingID int64 `json:"listingId"`
	}
	worldMarketQuery struct {
		ItemKey string `query:"itemKey" maxLength:"64" doc:"With it, the cheapest for each unit come first; without, the newest"`
		Mine    bool   `query:"mine" doc:"All of the caller's own, whatever else is asked"`
		WorldPage
	}
	worldTarget struct {
		ID   int64 `path:"id" minimum:"1"`
		Body *WorldCommand
	}
	worldChatForm struct {
		WorldCommand
		Channel    string `json:"channel,omitempty" enum:"world,private" doc:"world, if left out"`
		ToPlayerID int64  `json:"toPlayerId,omitempty" doc:"For the private channel"`
		Content    string `json:"content"`
	}
	worldNoticeForm struct {
		WorldCommand
		world.Notice
	}
)

func (a *API) marketRoutes() {
	route(a, endpoint{pattern: "GET /world/market", id: "getMarket", summary: "Page through what is for sale"},
		func(c *call, in *worldMarketQuery) (world.MarketPage, error) {
			if in.Mine {
				return a.World.OwnListings(c, c.User.ID)
			}
			return a.World.Market(c, in.ItemKey, in.Offset, in.Limit)
		})
	commandRoute(a, endpoint{pattern: "POST /world/market/list", id: "listGoods", summary: "Put goods up for sale"},
		func(c *call, cmd world.Command, f worldListForm) (world.Listing, error) {
			return a.loudly(c, func() (world.Listing, error) { return a.World.List(c, cmd, f.Goods, f.Price) })
		})
	commandRoute(a, endpoint{pattern: "POST /world/market/buy", id: "buyListing", summary: "Buy a lot"},
		func(c *call, cmd world.Command, f worldListingForm) (world.Sale, error) {
			return a.World.Buy(c, cmd, f.ListingID)
		})
	commandRoute(a, endpoint{pattern: "POST /world/market/cancel", id: "cancelListing", summary: "Take a lot back"},
		func(c *call, cmd world.Command, f worldListingForm) (world.Listing, error) {
			return a.World.Cancel(c, cmd, f.ListingID)
		})
}

func (a *API) sectRoutes() {
	route(a, endpoint{pattern: "GET /world/sect/list", id: "listSects", summary: "Page through the sects, the largest first"},
		func(c *call, in *WorldPage) (world.SectPage, error) { return a.World.Sects(c, in.Offset, in.Limit) })
	ownRoute(a, endpoint{pattern: "GET /world/sect/members", id: "listSectMembers", summary: "List the members of the caller's sect"}, (*world.Service).Members)
	ownRoute(a, endpoint{pattern: "GET /world/sect/applications", id: "listSectApplications", summary: "List who asks to join the sect that the caller leads"}, (*world.Service).Applications)
	commandRoute(a, endpoint{pattern: "POST /world/sect/create", id: "foundSect", summary: "Found a sect"},
		func(c *call, cmd world.Command, f worldNameForm) (world.Sect, error) {
			return a.World.Found(c, cmd, f.Name)
		})
	targetRoute(a, endpoint{pattern: "POST /world/sect/join/{id}", id: "applyToSect", summary: "Ask to join a sect"}, (*world.Service).Apply)
	targetRoute(a, endpoint{pattern: "POST /world/sect/approve/{id}", id: "approveApplication", summary: "Approve an application"}, (*world.Service).Approve)
	targetRoute(a, endpoint{pattern: "POST /world/sect/reject/{id}", id: "rejectApplication", summary: "Reject an application, or withdraw one's own"}, (*world.Service).Reject)
	targetRoute(a, endpoint{pattern: "POST /world/sect/kick/{id}", id: "kickFromSect", summary: "Put a player out of the caller's sect"}, (*world.Service).Kick)
	bareRoute(a, endpoint{pattern: "POST /world/sect/leave", id: "leaveSect", summary: "Leave the sect"}, (*world.Service).Leave)
}

// targetRoute declares a command whose one argument is the id in its path.
func targetRoute[Data any](a *API, e endpoint, do func(*world.Service, context.Context, world.Command, int64) (Data, error)) {
	route(a, e, func(c *call, in *worldTarget) (Data, error) {
		return a.runCommand(c, (&optional[WorldCommand]{in.Body}).form(), func(c *call, cmd world.Command, _ WorldCommand) (Data, error) {
			return do(a.World, c, cmd, in.ID)
		})
	})
}

func (a *API) worldChatRoutes() {
	route(a, endpoint{pattern: "POST /world/chat", id: "sayInWorld", summary: "Say something to the world, or to one player"},
		func(c *call, in *body[worldChatForm]) (world.Line, error) { return a.sayInWorld(c, c.User.ID, in.Body) })
	route(a, endpoint{pattern: "GET /world/chat/world", id: "readWorldChat", summary: "Get the last lines said to the world"},
		func(c *call, _ *none) ([]world.Line, error) { return a.World.Chat(c, c.User.ID, 0) })
	route(a, endpoint{pattern: "GET /world/chat/private/{id}", id: "readPrivateChat", summary: "Get the last lines exchanged with a player"},
		func(c *call, in *worldID) ([]world.Line, error) { return a.World.Chat(c, c.User.ID, in.ID) })
	ownRoute(a, endpoint{pattern: "GET /world/chat/private", id: "listConversations", summary: "List the caller's last 50 conversations"}, (*world.Service).Conversations)

	route(a, endpoint{pattern: "POST /world/notice", id: "postNotice", summary: "Give notice to the whole world"},
		forAdmin(func(c *call, in *body[worldNoticeForm]) (world.PostedNotice, error) {
			return a.World.Post(c, world.Command{UserID: c.User.ID, ID: in.Body.CommandID}, in.Body.Notice)
		}))
	route(a, endpoint{pattern: "GET /world/notices", id: "listNotices", summary: "List the last 20 notices"},
		func(c *call, _ *none) ([]world.PostedNotice, error) { return a.World.Notices(c) })
}

var errChannel = refusal.New(refusal.Malformed, "invalid_channel",
	"The channel must be private with a toPlayerId, or else world without one.")

func (a *API) sayInWorld(ctx context.Context, userID string, f worldChatForm) (line world.Line, err error) {
	private := f.Channel == "private"
	// A line that names a player is never taken for the world's, which would publish it.
	if private != (f.ToPlayerID != 0) || !private && f.Channel != "" && f.Channel != "world" {
		return line, errChannel
	}
	if err := pay(charge{a.live.limits.lines, userID}); err != nil {
		return line, err
	}
	var shared []charge
	if !private {
		shared = toll(a.live.limits.worldLines, a.live.size()/chatAudience)
	}
	return ifDone(shared, func() (world.Line, error) {
		return a.World.Say(ctx, world.Command{UserID: userID, ID: f.CommandID}, f.ToPlayerID, f.Content)
	})
}
