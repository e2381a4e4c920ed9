package api

import (
	"cmp"
	"math"
	"strings"

	"github.com/baize-games/baize/internal/twin"
	"github.com/baize-games/baize/internal/twin/paper"
)

// usualTwin is the game that is meant where none is named.
const usualTwin = "library-walk"

// TwinKeys open a twin: the id to watch it, and both to run it.
type TwinKeys struct {
	SessionID        string `json:"sessionId"`
	FacilitatorToken string `json:"facilitatorToken" doc:"It is given only once"`
}

// TwinFitness says whether a game can be twinned.
type TwinFitness struct {
	Possible bool        `json:"possible"`
	Reason   string      `json:"reason,omitzero" enum:"hidden_zones,ambiguous_actions"`
	Words    paper.Words `json:"words,omitzero" doc:"Why not"`
}

// TwinTable is a twin at one version, to be drawn.
type TwinTable struct {
	Version  int               `json:"version"`
	State    paper.State       `json:"state"`
	Pieces   []paper.Piece     `json:"pieces"`
	Snapshot Written[Snapshot] `json:"snapshot,omitzero" doc:"Absent before the start. Its players' ids are those of the twin"`
}

// TwinLogFile is a twin's log, for baize replay.
type TwinLogFile struct {
	FileName string `json:"fileName"`
	Content  string `json:"content"`
}

// ByTwin is part of every request about one twin. It is exported because huma passes over
// embedded fields that are not.
type ByTwin struct {
	SessionID string `path:"sessionId"`
	Token     string `query:"token" doc:"The facilitator's. It may be sent as the bearer token instead, which keeps it out of a proxy's log"`
}

func (in *ByTwin) keys() (id, token string) { return in.SessionID, in.Token }

type (
	twinForm struct {
		RuleID  string            `json:"ruleId,omitempty" doc:"By default, library-walk"`
		Options map[string]string `json:"options,omitempty" doc:"Values by name; the rest take their defaults"`
	}
	twinGame struct {
		RuleID string `query:"ruleId" doc:"By default, library-walk"`
	}
	twinEvents struct {
		ByTwin
		Since int `query:"since" minimum:"0" doc:"Only the events after this version"`
	}
	twinTable struct {
		ByTwin
		Version  int    `query:"version" minimum:"-1" default:"-1" doc:"By default, the latest"`
		PlayerID string `query:"playerId" doc:"Whose view the facilitator wants, in place of a spectator's"`
	}
	twinNext struct {
		ByTwin
		Propose bool `query:"propose"`
	}
	twinRejections struct {
		ByTwin
		Before int `query:"before" minimum:"0" doc:"Only those with a lower number"`
		Limit  int `query:"limit" minimum:"1" maximum:"200" default:"50"`
	}
)

func (a *API) twinRoutes() {
	open := func(pattern, id, summary string) endpoint {
		return endpoint{pattern: pattern, id: id, summary: summary, public: true}
	}
	const one = "GET /twin/sessions/{sessionId}"
	route(a, open("POST /twin/sessions", "openTwin", "Make the digital copy of a match that is played on paper"), a.openTwin)
	route(a, open("GET /twin/games/{id}", "getTwinFitness", "Say whether a game can be twinned"), a.getTwinFitness)
	route(a, open("GET /twin/schema", "getTwinGameSchema", "Get the JSON Schema of a game's commands"), a.getTwinGameSchema)
	route(a, open(one+"/schema", "getTwinSchema", "Get the JSON Schema of a twin's commands"), withPass(a, a.getTwinSchema))
	route(a, open(one, "getTwin", "Describe a twin"), withPass(a, a.getTwin))
	route(a, open(one+"/events", "listTwinEvents", "Get a twin's state, with a page of its events"), withPass(a, a.listTwinEvents))
	route(a, open(one+"/table", "getTwinTable", "Show a twin at any version"), withPass(a, a.getTwinTable))
	route(a, open(one+"/next", "getTwinNext", "List the legal moves for the facilitator, and propose one"), withPass(a, a.getTwinNext))
	route(a, open(one+"/rejections", "listTwinRejections", "List what the facilitator was refused"), withPass(a, a.listTwinRejections))
	route(a, open(one+"/checkpoint", "getTwinCheckpoint", "Give the facilitator the latest checkpoint"), withPass(a, a.getTwinCheckpoint))
	route(a, open(one+"/log", "exportTwin", "Give the facilitator the log as a file"), withPass(a, a.exportTwin))
}

// withPass makes a handler of one that needs to know what the caller may do with a twin.
func withPass[In interface{ keys() (id, token string) }, Out any](a *API, handle func(*call, twin.Pass, In) (Out, error)) func(*call, In) (Out, error) {
	return func(c *call, in In) (out Out, err error) {
		id, token := in.keys()
		pass, err := a.admit(c, id, cmp.Or(token, bearer(c.r)))
		if err != nil {
			return out, err
		}
		return handle(c, pass, in)
	}
}

// admit finds a caller's pass, and charges for a read. Facilitators have an allowance of their
// own, so that the watchers who share their address cannot hold up play.
func (a *API) admit(c *call, id, token string) (twin.Pass, error) {
	pass, err := a.Twins.Admit(c, id, token)
	if pass.Facilitator {
		return pass, pay(charge{a.limits.roomLists, "facilitator " + c.address()})
	}
	return pass, cmp.Or(a.payToLook(c), err)
}

// payToLook charges a stranger's read. It is loose, as a whole class may watch from one address.
func (a *API) payToLook(c *call) error { return pay(charge{a.limits.roomLists, "twin " + c.address()}) }

// payAsStranger is payForWork for one who need not be signed in.
func (a *API) payAsStranger(c *call) error {
	return pay(charge{a.limits.heavyWork, "twin " + c.address()})
}

func (a *API) openTwin(c *call, in *body[*twinForm]) (keys TwinKeys, err error) {
	if err := a.payAsStranger(c); err != nil {
		return keys, err
	}
	form := cmp.Or(in.Body, &twinForm{})
	keys.SessionID, keys.FacilitatorToken, err = a.Twins.Open(c, c.User.ID, cmp.Or(form.RuleID, usualTwin), form.Options)
	return keys, err
}

func (a *API) getTwinFitness(c *call, in *byID) (TwinFitness, error) {
	if err := a.payToLook(c); err != nil {
		return TwinFitness{}, err
	}
	obstacle, err := a.Twins.Obstacle(c, c.User.ID, in.ID)
	if obstacle == nil {
		return TwinFitness{Possible: true}, err
	}
	return TwinFitness{Reason: strings.ToLower(obstacle.Code), Words: obstacle.Words}, nil
}

func (a *API) getTwinGameSchema(c *call, in *twinGame) (twin.Schema, error) {
	if err := a.payToLook(c); err != nil {
		return nil, err
	}
	return a.Twins.GameSchema(c, c.User.ID, cmp.Or(in.RuleID, usualTwin))
}

func (a *API) getTwinSchema(c *call, pass twin.Pass, _ *ByTwin) (twin.Schema, error) {
	return a.Twins.Schema(c, pass)
}

func (a *API) getTwin(c *call, pass twin.Pass, _ *ByTwin) (twin.Session, error) {
	return a.Twins.Session(c, pass)
}

func (a *API) listTwinEvents(c *call, pass twin.Pass, in *twinEvents) (twin.Sync, error) {
	return a.Twins.Events(c, pass, in.Since)
}

func (a *API) getTwinTable(c *call, pass twin.Pass, in *twinTable) (TwinTable, error) {
	t, err := a.Twins.Table(c, pass, in.Version, in.PlayerID)
	table := TwinTable{Version: t.Version, State: t.State, Pieces: t.Pieces}
	if t.View != nil {
		table.Snapshot = writeSnapshot(t.View, alwaysOnline)
	}
	return table, err
}

func (a *API) getTwinNext(c *call, pass twin.Pass, in *twinNext) (twin.Next, error) {
	return a.Twins.Next(c, pass, in.Propose)
}

func (a *API) listTwinRejections(c *call, pass twin.Pass, in *twinRejections) ([]twin.Refused, error) {
	refused, err := a.Twins.Rejections(c, pass, cmp.Or(in.Before, math.MaxInt), in.Limit)
	return append([]twin.Refused{}, refused...), err
}

func (a *API) getTwinCheckpoint(c *call, pass twin.Pass, _ *ByTwin) (paper.Checkpoint, error) {
	return a.Twins.Checkpoint(c, pass)
}

func (a *API) exportTwin(c *call, pass twin.Pass, _ *ByTwin) (TwinLogFile, error) {
	if err := a.payAsStranger(c); err != nil {
		return TwinLogFile{}, err
	}
	log, err := a.Twins.Log(c, pass)
	if err != nil {
		return TwinLogFile{}, err
	}
	return TwinLogFile{"twin-" + pass.ID[:8] + ".jsonl", string(log.Encode())}, nil
}
