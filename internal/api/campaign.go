package api

import (
	"github.com/baize-games/baize/internal/world"
	"github.com/baize-games/baize/internal/world/campaign"
)

type (
	campaignActForm struct {
		WorldCommand
		campaign.Order
	}
	campaignOrdersForm struct {
		WorldCommand
		Orders []campaign.Order `json:"orders" maxItems:"120" doc:"The whole list; an empty one cancels all"`
	}
	campaignTraitsForm struct {
		WorldCommand
		campaign.Traits
	}
	campaignDefenceForm struct {
		WorldCommand
		Threshold int `json:"threshold" doc:"From 0 to 100, or 999 for never"`
	}
	campaignTypeForm struct {
		WorldCommand
		Type string `json:"type" doc:"A key of the content's effects.nationTypes"`
	}
	campaignOfficeForm struct {
		WorldCommand
		PlayerID int64  `json:"playerId"`
		Office   string `json:"office" doc:"A key of the content's effects.offices, or empty to dismiss"`
	}
	campaignDonationForm struct {
		WorldCommand
		world.Goods
	}
	campaignGrantForm struct {
		WorldCommand
		PlayerID int64 `json:"playerId"`
		world.Goods
	}
	campaignSiegesQuery struct {
		Before int64 `query:"before" minimum:"0" doc:"The id of the last siege on the page before"`
		Limit  int   `query:"limit" minimum:"1" maximum:"100" default:"30"`
	}
)

func (a *API) campaignRoutes() {
	route(a, endpoint{pattern: "GET /world/map", id: "getWorldMap", summary: "Get the calendar, the cities and the roads"},
		func(c *call, _ *none) (world.Map, error) { return a.World.Map(c) })
	route(a, endpoint{pattern: "GET /world/sieges", id: "listSieges", summary: "List sieges, the latest first"},
		func(c *call, in *campaignSiegesQuery) ([]world.Siege, error) {
			return a.World.Sieges(c, in.Before, in.Limit)
		})
	route(a, endpoint{pattern: "GET /world/sieges/{id}", id: "getSiege", summary: "Get a siege, phase by phase"},
		func(c *call, in *worldID) (world.SiegeReport, error) { return a.World.SiegeReport(c, in.ID) })
	a.generalRoutes()
	a.nationRoutes()
}

func (a *API) generalRoutes() {
	ownRoute(a, endpoint{pattern: "GET /world/general", id: "getGeneral", summary: "Get the caller's general, with its options and its journal"}, (*world.Service).Briefing)
	commandRoute(a, endpoint{pattern: "POST /world/general/act", id: "takeTurn", summary: "Take this month's turn"},
		func(c *call, cmd world.Command, f campaignActForm) (world.JournalEntry, error) {
			return a.World.Act(c, cmd, f.Order)
		})
	commandRoute(a, endpoint{pattern: "POST /world/general/orders", id: "reserveOrders", summary: "Reserve actions for the coming months"},
		func(c *call, cmd world.Command, f campaignOrdersForm) (world.General, error) {
			return a.World.Reserve(c, cmd, f.Orders)
		})
	commandRoute(a, endpoint{pattern: "POST /world/general/traits", id: "chooseTraits", summary: "Choose the general's specialities and personality"},
		func(c *call, cmd world.Command, f campaignTraitsForm) (world.General, error) {
			return a.World.ChooseTraits(c, cmd, f.Traits)
		})
	commandRoute(a, endpoint{pattern: "POST /world/general/defence", id: "setDefence", summary: "Choose when the general defends a city"},
		func(c *call, cmd world.Command, f campaignDefenceForm) (world.General, error) {
			return a.World.SetDefence(c, cmd, f.Threshold)
		})
}

func (a *API) nationRoutes() {
	ownRoute(a, endpoint{pattern: "GET /world/nation", id: "getNation", summary: "Get the treasury, cities and generals of the caller's sect"}, (*world.Service).Nation)
	commandRoute(a, endpoint{pattern: "POST /world/nation/type", id: "chooseNationType", summary: "Choose the sect's type, as its leader"},
		func(c *call, cmd world.Command, f campaignTypeForm) (world.Estate, error) {
			return a.World.ChooseNationType(c, cmd, f.Type)
		})
	commandRoute(a, endpoint{pattern: "POST /world/nation/appoint", id: "appoint", summary: "Give a member an office, as the leader"},
		func(c *call, cmd world.Command, f campaignOfficeForm) (world.Estate, error) {
			return a.World.Appoint(c, cmd, f.PlayerID, f.Office)
		})
	commandRoute(a, endpoint{pattern: "POST /world/nation/donate", id: "donate", summary: "Give stones or rice to the treasury"},
		func(c *call, cmd world.Command, f campaignDonationForm) (world.Estate, error) {
			return a.World.Donate(c, cmd, f.Goods)
		})
	commandRoute(a, endpoint{pattern: "POST /world/nation/grant", id: "grant", summary: "Give a member stones or rice from the treasury, as the leader"},
		func(c *call, cmd world.Command, f campaignGrantForm) (world.Estate, error) {
			return a.World.Grant(c, cmd, f.PlayerID, f.Goods)
		})
}
