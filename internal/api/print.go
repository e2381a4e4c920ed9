package api

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/kit"
	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/internal/pool"
	"github.com/baize-games/baize/rules"
)

// Kit is all that there is to print of a game, but for its explanation.
type Kit struct {
	Players   []Player            `json:"players" doc:"One for each seat, named by its number from 1"`
	Options   []Setting           `json:"options"`
	Cards     []Face              `json:"cards" doc:"Every card, in the order of the rules"`
	FaceDown  bool                `json:"faceDown" doc:"Some zone keeps its cards from someone"`
	Zones     Written[[]Zone]     `json:"zones" doc:"Those that start every match with the same number of cards; no card is listed"`
	Boards    Written[[]Board]    `json:"boards" doc:"With the values that every match starts with"`
	Variables Written[[]Variable] `json:"variables" doc:"Those that every match starts with, and everyone sees"`
	Pieces    []KitPiece          `json:"pieces"`
	Dice      []KitDice           `json:"dice"`
	Stack     int64               `json:"stack" doc:"The most chips that a variable starts with; 0 in a game with no chips"`
	Texts     map[string]string   `json:"texts,omitempty" doc:"The game's texts in the language, by their originals"`
	Assets    json.RawMessage     `json:"assets,omitempty"`
}

// Setting is the value that an option has.
type Setting struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

// KitPiece is one kind of thing to put on a board.
type KitPiece struct {
	Variable Written[Variable] `json:"variable"`
	Shape    kit.Shape         `json:"shape" enum:"pawn,mark,counter" doc:"A pawn stands on the cell that its variable holds. A mark is one value of a cell's variable, and counters make up its number"`
	Count    int               `json:"count" doc:"The most that some random matches used at once"`
}

// KitDice are as many dice of one kind as a move rolls.
type KitDice struct {
	Sides int64 `json:"sides"`
	Count int   `json:"count"`
}

type kitQuery struct {
	RuleID      string   `query:"ruleId" required:"true"`
	PlayerCount int      `query:"playerCount" doc:"By default, the usual number"`
	Options     []string `query:"option,explode" maxItems:"100" doc:"NAME=VALUE; an option that is left out has its default"`
	Language    string   `query:"language" default:"en"`
}

func (a *API) printRoutes() {
	// Counting pieces plays matches, which must not take every core from those being played.
	thread := pool.New(1)
	route(a, endpoint{pattern: "GET /rules/kit", id: "getKit", summary: "List a game's cards, boards and pieces, for printing", public: true},
		func(c *call, in *kitQuery) (Kit, error) { return a.getKit(c, thread, in) })
}

func (a *API) getKit(c *call, thread *pool.Pool, in *kitQuery) (Kit, error) {
	caller := cmp.Or(c.User.ID, c.address())
	if err := pay(charge{a.limits.heavyWork, caller}); err != nil {
		return Kit{}, err
	}
	game, err := a.Games.Hostable(c, c.User.ID, in.RuleID)
	if err != nil {
		return Kit{}, err
	}
	setup := rules.Setup{Players: cmp.Or(in.PlayerCount, game.PlayerCount), Options: map[string]string{}}
	for _, option := range in.Options {
		name, value, _ := strings.Cut(option, "=")
		setup.Options[name] = value
	}
	if _, err := a.Games.Try(c, game, setup); err != nil {
		return Kit{}, err
	}
	playable, err := a.Games.Load(c, game.Ref, setup)
	if err != nil {
		return Kit{}, err
	}
	var things kit.Kit
	err = thread.Do(c, caller, func() error {
		things = kit.Of(c, playable.Engine)
		return c.Err()
	})
	wire := wireKit(playable.Engine, things)
	wire.Texts, wire.Assets = playable.Engine.Translation(in.Language), playable.Assets
	return wire, err
}

func wireKit(game *engine.Game, k kit.Kit) Kit {
	seats := seating{faces: game.Faces()}
	for seat := range game.Players() {
		number := strconv.Itoa(seat + 1)
		seats.seats = append(seats.seats, match.Seat{UserID: number, Name: number})
	}
	return Kit{
		Players:   each(seats.seats, wirePlayer),
		Options:   each(game.Options(), func(o engine.Option) Setting { return Setting{o.Label, o.Chosen} }),
		Cards:     each(game.Faces(), func(f engine.Face) Face { return wireFace(&f) }),
		FaceDown:  k.FaceDown,
		Stack:     k.Stack,
		Zones:     seats.tellEach[Zone](k.Zones, (*teller).zone),
		Boards:    seats.tellEach[Board](k.Boards, (*teller).board),
		Variables: seats.tellEach[Variable](k.Variables, (*teller).variable),
		Pieces: each(k.Pieces, func(p kit.Piece) KitPiece {
			return KitPiece{seats.tell[Variable](&p.Variable, (*teller).variable), p.Shape, p.Count}
		}),
		Dice: each(k.Dice, func(d kit.Dice) KitDice { return KitDice(d) }),
	}
}
