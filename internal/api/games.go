package api

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/catalog"
	"github.com/baize-games/baize/rules"
)

// Rule is a game that the caller can host.
type Rule struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Description string `json:"description"`
	PlayerCount int    `json:"playerCount" doc:"The usual number"`
	MinPlayers  int    `json:"minPlayers"`
	MaxPlayers  int    `json:"maxPlayers"`
	Version     int    `json:"version"`
	Bundled     bool   `json:"bundled"`

	Translations catalog.Labels `json:"translations" doc:"Of the name, the description and the options, by language and original"`
}

func wireRule(g catalog.Game) Rule {
	return Rule{
		ID: g.ID, Name: g.Name, Description: g.Description, PlayerCount: g.PlayerCount,
		MinPlayers: g.Players.Min, MaxPlayers: g.Players.Max, Version: g.Version, Bundled: g.Bundled(), Translations: g.Labels,
	}
}

// RuleOption is something that a host chooses for a room.
type RuleOption struct {
	Name    string   `json:"name"`
	Label   string   `json:"label"`
	Values  []string `json:"values"`
	Default string   `json:"default"`
}

// HowToPlay explains a game to its players.
type HowToPlay struct {
	Text     string `json:"text" doc:"It may be empty"`
	Markdown bool   `json:"markdown" doc:"True for a bundled game, or if its author says so. Any other text is to be shown as typed"`
}

// RoomRule is the game of a room as its author sent it.
type RoomRule struct {
	RoomID string          `json:"room_id"`
	Rule   json.RawMessage `json:"rule" doc:"The design with name and player_count added; rule text is under source"`
}

type (
	byRule struct {
		RuleID   string `query:"ruleId" required:"true"`
		Language string `query:"language" default:"en"`
	}
	byRuleAndSeats struct {
		RuleID      string `query:"ruleId" required:"true"`
		PlayerCount int    `query:"playerCount" doc:"By default, the usual number"`
	}
	byRoomOrOwn struct {
		Room string `query:"room_id" doc:"A room's id or code; by default, the caller's room"`
	}
)

func (a *API) gameRoutes() {
	route(a, endpoint{pattern: "GET /room/rules", id: "listRules", summary: "List the games that the caller can host"}, a.listRules)
	route(a, endpoint{pattern: "GET /rules/options", id: "listRuleOptions", summary: "The same as /room/rules"}, a.listRules)
	route(a, endpoint{pattern: "GET /rules/setup", id: "ruleSetup", summary: "List a game's options for a number of players", public: true}, a.ruleSetup)
	route(a, endpoint{pattern: "GET /rules/how-to-play", id: "howToPlay", summary: "Get a game's explanation", public: true}, a.howToPlay)
	route(a, endpoint{pattern: "GET /room/rule/get", id: "roomRule", summary: "Get the rules of a room"}, a.roomRule)
	a.galleryRoutes()
}

func (a *API) listRules(c *call, _ *none) ([]Rule, error) {
	list, err := a.Games.List(c, c.User.ID)
	return each(list, wireRule), err
}

func (a *API) ruleSetup(c *call, in *byRuleAndSeats) ([]RuleOption, error) {
	if err := pay(charge{a.limits.heavyWork, cmp.Or(c.User.ID, c.address())}); err != nil {
		return nil, err
	}
	game, err := a.Games.Hostable(c, c.User.ID, in.RuleID)
	if err != nil {
		return nil, err
	}
	compiled, err := a.Games.Try(c, game, rules.Setup{Players: cmp.Or(in.PlayerCount, game.PlayerCount)})
	if err != nil {
		return nil, err
	}
	return each(compiled.Options(), func(o engine.Option) RuleOption { return RuleOption{o.Name, o.Label, o.Values, o.Default} }), nil
}

// readable returns the version of a game that the caller may read: the one in
// their room, or else the one that they could host.
func (a *API) readable(c *call, gameID string) (catalog.Ref, error) {
	if own, err := a.Rooms.Of(c, c.User.ID); err == nil && own.Game.ID == gameID {
		return own.Game, nil
	}
	game, err := a.Games.Hostable(c, c.User.ID, gameID)
	return game.Ref, err
}

func (a *API) howToPlay(c *call, in *byRule) (HowToPlay, error) {
	ref, err := a.readable(c, in.RuleID)
	if err != nil {
		return HowToPlay{}, err
	}
	guide, err := a.Games.Guide(c, ref)
	return HowToPlay{guide.In(in.Language), guide.Markdown}, err
}

func (a *API) roomRule(c *call, in *byRoomOrOwn) (RoomRule, error) {
	r, err := a.findRoom(c, in.Room)
	if err != nil {
		return RoomRule{}, err
	}
	// A code alone must not open a game that its author has kept unlisted.
	if _, err := a.readable(c, r.Game.ID); err != nil {
		return RoomRule{}, err
	}
	source, err := a.Games.Source(c, r.Game)
	if err != nil {
		return RoomRule{}, err
	}
	rule, err := describeRule(source, r.GameName, r.Seats)
	return RoomRule{r.ID, rule}, err
}

// describeRule adds to a published source, which as an object is never empty.
// Only the top level is touched, since the order of the keys below it matters.
func describeRule(source catalog.Source, name string, players int) (json.RawMessage, error) {
	if source.IsText() {
		source = fmt.Appendf(nil, `{"source":%s}`, source)
	}
	quoted, err := json.Marshal(name)
	return fmt.Appendf(nil, `%s,"name":%s,"player_count":%d}`, bytes.TrimSuffix(source, []byte("}")), quoted, players), err
}
