package api

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/games"
	"github.com/baize-games/baize/internal/catalog"
	"github.com/baize-games/baize/internal/match"
)

// Record is a finished match.
type Record struct {
	ID        string    `json:"id"`
	SessionID string    `json:"sessionId"`
	RoomCode  string    `json:"roomCode"`
	RuleID    string    `json:"ruleId"`
	RuleName  string    `json:"ruleName"`
	StartedAt time.Time `json:"startedAt"`
	EndedAt   time.Time `json:"endedAt"`
	Result    string    `json:"result" enum:"win,lose,draw" doc:"The caller's"`
	Players   []Player  `json:"players"`
	Scores    []int64   `json:"scores" doc:"In the order of players"`
	Places    []int     `json:"places" doc:"Likewise, from 1; 0 unless the match was completed"`
	WinnerIDs []string  `json:"winnerIds"`
	Ending    Ending    `json:"ending"`

	Options      map[string]string `json:"options" doc:"The value of each of the game's options, by name"`
	Translations catalog.Labels    `json:"translations" doc:"Of the name, by language and original"`
}

func wireRecord(r match.Record, viewerID string) Record {
	record := Record{
		ID: r.ID, SessionID: r.ID, RoomCode: r.RoomCode, RuleID: r.Game.ID, RuleName: r.GameName,
		StartedAt: time.UnixMilli(r.StartedAt).UTC(), EndedAt: time.UnixMilli(r.EndedAt).UTC(), Result: "draw",
		Players: each(r.Seats, wirePlayer), Scores: each(r.Seats, func(s match.Seat) int64 { return s.Score }),
		Places: each(r.Seats, func(s match.Seat) int { return s.Place }), WinnerIDs: winnerIDs(r.Seats),
		Ending: Ending{r.Ending, r.Message}, Options: r.Options, Translations: r.Labels,
	}
	switch seat, seated := r.SeatOf(viewerID); {
	case seated && r.Seats[seat].Won:
		record.Result = "win"
	case len(record.WinnerIDs) > 0:
		record.Result = "lose"
	}
	return record
}

// Replay is a stretch of a finished match, in one view.
type Replay struct {
	Record     Record           `json:"record"`
	Frames     Written[[]Frame] `json:"frames"`
	FrameCount int              `json:"frameCount" doc:"Of the whole match"`
	ViewerID   string           `json:"viewerId" doc:"Whose view it is; empty for the open and the public one"`
	Assets     json.RawMessage  `json:"assets,omitempty"`
}

// Frame is a match after one step. Frame 0 is the deal.
type Frame struct {
	Index           int                `json:"index"`
	ElapsedSeconds  int64              `json:"elapsedSeconds"`
	CurrentPlayerID string             `json:"currentPlayerId"`
	Hands           map[string][]Card  `json:"hands"`
	TableCards      []Card             `json:"tableCards"`
	Action          orNull[LastAction] `json:"action"`
	Step            Step               `json:"step"`
	Zones           []Zone             `json:"zones"`
	Variables       []Variable         `json:"variables"`
	Boards          []Board            `json:"boards"`
	Prompts         []Prompt           `json:"prompts" doc:"Those that were open after the step, with no deadlines"`
}

func (t *teller) frame(f *match.Frame, startedAt int64) {
	current := engine.Table
	if len(f.Prompts) > 0 {
		current = f.Prompts[0].Seat
	}
	t.number(`{"index":`, f.Step.Number)
	t.number(`,"elapsedSeconds":`, max(f.Step.MadeAt-startedAt, 0)/1000)
	t.quote(`,"currentPlayerId":`, t.id(current))
	before := `,"hands":{`
	for seat := range engine.Seat(len(t.seats)) {
		hand, _ := handOf(f.Zones, seat)
		t.quote(before, t.id(seat))
		t.list(`:`, hand, t.card)
		before = `,`
	}
	t.list(`},"tableCards":`, tableCards(f.Zones), t.card)
	t.put(`,"action":`)
	t.lastAction(&f.Step)
	t.put(`,"step":`)
	t.step(&f.Step)
	t.list(`,"zones":`, f.Zones, t.zone)
	t.list(`,"variables":`, f.Variables, t.variable)
	t.list(`,"boards":`, f.Boards, t.board)
	t.list(`,"prompts":`, f.Prompts, t.prompt)
	t.put(`}`)
}

type (
	recordPage struct {
		Before int64 `query:"before" doc:"Only matches that started before this time"`
		Limit  int   `query:"limit" minimum:"1" maximum:"500" default:"100"`
	}
	framePage struct {
		ID    string `path:"id"`
		From  int    `query:"from" minimum:"0" doc:"The first frame's index"`
		Limit int    `query:"limit" minimum:"1" maximum:"2000" default:"2000" doc:"A reply holds fewer if they are large"`
		View  string `query:"view" pattern:"^(open|public|[0-9]{1,2})$" default:"open" doc:"open hides nothing, public is a spectator's, and a number that seat's, from 0"`
	}
	byReplay struct {
		ID string `path:"id"`
	}
)

func (a *API) replayRoutes() {
	route(a, endpoint{pattern: "GET /replays/history", id: "listReplays", summary: "List the caller's finished matches"}, a.listReplays)
	route(a, endpoint{pattern: "GET /replays/{id}", id: "getReplay", summary: "Replay a finished match"}, a.getReplay)
	route(a, endpoint{pattern: "GET /replays/{id}/scenario", id: "exportReplay", summary: "Write down a finished match as a scenario"}, a.exportReplay)
}

func (a *API) listReplays(c *call, in *recordPage) ([]Record, error) {
	records, err := a.Matches.Finished(c, c.User.ID, cmp.Or(in.Before, math.MaxInt64), in.Limit)
	return each(records, func(r match.Record) Record { return wireRecord(r, c.User.ID) }), err
}

func (a *API) getReplay(c *call, in *framePage) (Replay, error) {
	if err := a.payForWork(c); err != nil {
		return Replay{}, err
	}
	viewer := engine.Referee
	if seat, err := strconv.Atoi(in.View); err == nil {
		viewer = engine.Seat(seat)
	} else if in.View == "public" {
		viewer = engine.Spectator
	}
	r, err := a.Matches.Replay(c, in.ID, c.User.ID, viewer, in.From, in.Limit)
	if err != nil {
		return Replay{}, err
	}
	seats := seating{r.Seats, r.Game.Engine.Faces()}
	frames := seats.tellEach[Frame](r.Frames, func(t *teller, f *match.Frame) { t.frame(f, r.StartedAt) })
	return Replay{wireRecord(r.Record, c.User.ID), frames, r.Length, seats.id(viewer), r.Game.Assets}, nil
}

// ScenarioFile is a finished match as a test of its rules.
type ScenarioFile struct {
	FileName string `json:"fileName"`
	Content  string `json:"content"`
	Command  string `json:"command" doc:"That runs it. Unless the game is bundled, RULES stands for its rule file"`
	Bundled  bool   `json:"bundled"`
}

func (a *API) exportReplay(c *call, in *byReplay) (ScenarioFile, error) {
	if err := a.payForWork(c); err != nil {
		return ScenarioFile{}, err
	}
	r, written, err := a.Matches.Export(c, in.ID, c.User.ID)
	if err != nil {
		return ScenarioFile{}, err
	}
	// No name that a user chose goes into what is pasted into a shell.
	file, stem, rules := ScenarioFile{Bundled: slices.Contains(games.Names(), r.Game.ID)}, "match", "RULES"
	if file.Bundled {
		stem, rules = r.Game.ID, r.Game.ID
	}
	file.FileName = fmt.Sprintf("%s-%s.jsonl", stem, strings.ToLower(r.ID[max(len(r.ID)-8, 0):]))
	written.Name = "Played on " + time.UnixMilli(r.StartedAt).UTC().Format(time.DateOnly)
	file.Content, file.Command = string(written.Encode()), fmt.Sprintf("baize test %s %s", rules, file.FileName)
	return file, nil
}
