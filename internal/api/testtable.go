package api

import (
	"context"
	"fmt"
	"unicode/utf8"

	"github.com/baize-games/baize/bot"
	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/rehearsal"
	"github.com/baize-games/baize/rules"
)

const (
	// maxRunBytes leaves room for the longest run, or a scenario of it.
	maxRunBytes = 4 << 20
	// testSteps is how much of its history the test table shows.
	testSteps = 40
	// maxSeatName keeps short what a view may repeat for each of its values.
	maxSeatName = 32
)

// TestTable is a run at the test table, after its last move.
type TestTable struct {
	Snapshot Written[Snapshot] `json:"snapshot" doc:"Just what the seat would get in a real match"`
	Steps    Written[[]Step]   `json:"steps" doc:"The last 40 at most: with secrets, as they really were, and otherwise as the seat saw them"`
	Secrets  *Secrets          `json:"secrets,omitempty"`
	Played   int               `json:"played" doc:"How many of the run's moves were made"`
	Refused  *RefusedTurn      `json:"refused,omitempty" doc:"Why the next of them was not. No other move is made then"`
	Added    []rehearsal.Turn  `json:"added" doc:"The moves that were made after those, to add to the run"`
	At       *rules.Place      `json:"at,omitempty" doc:"Where the rules wait, or met their fault"`
	Fault    string            `json:"fault,omitempty"`
	Deal     *rehearsal.Deal   `json:"deal,omitempty" doc:"The latest step that shuffled"`
	Rolled   int               `json:"rolled" doc:"How many rolls came before those in rolls"`
	Rolls    []int64           `json:"rolls,omitempty" doc:"The faces that the latest step rolled: its last 200 at most"`
}

// Secrets is all that lies on a test table, whoever may see it.
type Secrets struct {
	Zones     Written[[]Zone]     `json:"zones" doc:"A pile has its top card first"`
	Variables Written[[]Variable] `json:"variables"`
	Boards    Written[[]Board]    `json:"boards"`
	Frames    []Holder            `json:"frames" doc:"The function in which the rules wait, and then its callers"`
	Cards     []Holder            `json:"cards" doc:"The cards whose own variables have changed"`
}

// Holder is a function or a card, with its own variables.
type Holder struct {
	Name   string           `json:"name"`
	Values Written[[]Value] `json:"values"`
}

// RefusedTurn is why a move of a run is not legal.
type RefusedTurn struct {
	Reason  string `json:"reason"`
	Message string `json:"message"`
}

// TestSetup is what a draft's rules offer, in one setup.
type TestSetup struct {
	PlayerCount  int                          `json:"playerCount"`
	MinPlayers   int                          `json:"minPlayers"`
	MaxPlayers   int                          `json:"maxPlayers"`
	Options      []RuleOption                 `json:"options"`
	Dice         bool                         `json:"dice" doc:"Whether the rules ever roll"`
	Cards        []NamedCard                  `json:"cards"`
	Translations map[string]map[string]string `json:"translations" doc:"By language, and then by original"`
}

// NamedCard is a card, with what a run calls it.
type NamedCard struct {
	Name string `json:"name"`
	Face
}

type (
	// atTable is the input of a route of the test table.
	atTable[Form any] struct {
		ID   string `path:"id"`
		Body Form
	}
	testSetupForm struct {
		PlayerCount int               `json:"playerCount,omitempty" doc:"As in a run"`
		Options     map[string]string `json:"options,omitempty"`
	}
	testStepForm struct {
		Run       rehearsal.Run `json:"run"`
		Move      *testMove     `json:"move,omitempty" doc:"To make after the run's"`
		Bots      []string      `json:"bots,omitempty" maxItems:"12" enum:"none,random,easy,medium" doc:"For each seat"`
		BotMoves  int           `json:"botMoves,omitempty" minimum:"0" maximum:"1000" doc:"The most that bots then make"`
		EverySeat bool          `json:"everySeat,omitempty" doc:"For those moves, a random bot takes each seat that has none"`
		Seat      *int          `json:"seat,omitempty" minimum:"0" doc:"Whose view to give. By default, that of a seat with no bot: one that is asked, or else the last to move"`
		Names     []string      `json:"names,omitempty" maxItems:"12" doc:"For each seat"`
		Secrets   bool          `json:"secrets,omitempty"`
	}
	testMove struct {
		Seat engine.Seat `json:"seat"`
		Move
	}
	testHintsForm struct {
		Run  rehearsal.Run `json:"run"`
		Seat engine.Seat   `json:"seat"`
	}
)

func (a *API) testTableRoutes() {
	at := func(path, id, summary string) endpoint {
		return endpoint{pattern: "POST /rules/drafts/{id}/test/" + path, id: id, summary: summary, maxBytes: maxRunBytes}
	}
	route(a, at("setup", "testSetup", "Get a draft's numbers of players, options and cards"), a.testSetup)
	route(a, at("step", "testStep", "Play a run at the test table, and perhaps some more moves"), a.testStep)
	route(a, at("hints", "testHints", "List a seat's legal answers at the end of a run"), a.testHints)
	route(a, at("save", "saveRun", "Write a run down as a scenario"), a.saveRun)
	route(a, at("load", "loadRun", "Read a scenario as a run"), a.loadRun)
}

func (a *API) testSetup(c *call, in *atTable[testSetupForm]) (setup TestSetup, err error) {
	asked := rules.Setup{Players: in.Body.PlayerCount, Options: in.Body.Options}
	err = a.Lab.AtTable(c, c.User.ID, in.ID, asked, func(_ context.Context, g *rehearsal.Game) error {
		setup = TestSetup{
			PlayerCount: g.Players(), MinPlayers: g.Design.Players.Min, MaxPlayers: g.Design.Players.Max,
			Options: each(g.Options(), func(o engine.Option) RuleOption { return RuleOption{o.Name, o.Label, o.Values, o.Default} }),
			Dice:    g.HasDice(), Cards: []NamedCard{}, Translations: map[string]map[string]string{},
		}
		for card, face := range g.Faces() {
			setup.Cards = append(setup.Cards, NamedCard{g.Name(engine.Card(card)), wireFace(&face)})
		}
		for _, t := range g.Design.Translations {
			setup.Translations[t.Language] = t.Texts
		}
		return nil
	})
	return setup, err
}

// withRun plays a run on the caller's draft, and hands over the table.
func (a *API) withRun(c *call, draftID string, run rehearsal.Run, work func(context.Context, *rehearsal.Table) error) error {
	return a.Lab.AtTable(c, c.User.ID, draftID, run.Setup(), func(ctx context.Context, g *rehearsal.Game) error {
		table, err := rehearsal.Play(ctx, g, run)
		if err != nil {
			return err
		}
		return work(ctx, table)
	})
}

func (a *API) testStep(c *call, in *atTable[testStepForm]) (shown TestTable, err error) {
	form := in.Body
	err = a.withRun(c, in.ID, form.Run, func(ctx context.Context, t *rehearsal.Table) error {
		played, bots := t.State.Moves(), form.strengths(t.Game.Players())
		if t.Refused == nil {
			if err := form.Move.make(t); err != nil {
				return err
			}
			t.PlayBots(ctx, bots, form.EverySeat, form.BotMoves)
		}
		viewer := t.Viewer(bots)
		if form.Seat != nil && *form.Seat < t.Game.Players() {
			viewer = engine.Seat(*form.Seat)
		}
		shown = showTest(t, sketchOf(t, form.Names...), viewer, form.Secrets)
		shown.Played, shown.Added = played, t.Turns(played)
		return nil
	})
	return shown, err
}

func (f *testStepForm) strengths(players int) map[engine.Seat]bot.Strength {
	strengths := map[engine.Seat]bot.Strength{}
	for seat, name := range f.Bots[:min(len(f.Bots), players)] {
		if strength, err := bot.Parse(name); err == nil {
			strengths[engine.Seat(seat)] = strength
		}
	}
	return strengths
}

// make makes the move, if there is one.
func (m *testMove) make(t *rehearsal.Table) error {
	if m == nil {
		return nil
	}
	move, err := sketchOf(t).Resolve(m.Seat, match.Command{Action: m.Action, CardIDs: m.CardIDs, Values: m.Values, Combo: m.Combo})
	if err != nil {
		return err
	}
	return match.Refuse(t.Apply(move))
}

// sketchOf seats players at a table as it stands, with names as far as there are any.
func sketchOf(t *rehearsal.Table, names ...string) match.Sketch {
	seats := make([]match.Seat, t.Game.Players())
	for i := range seats {
		if seats[i] = (match.Seat{UserID: fmt.Sprint("seat-", i), Name: fmt.Sprint("Seat ", i)}); i < len(names) {
			seats[i].Name = string([]rune(names[i])[:min(utf8.RuneCountInString(names[i]), maxSeatName)])
		}
	}
	return match.NewSketch(t.Game.Game, t.State, seats)
}

func showTest(t *rehearsal.Table, sketch match.Sketch, viewer engine.Seat, secrets bool) TestTable {
	view := sketch.View(viewer)
	seats := seating{view.Seats, view.Faces}
	shown := TestTable{Snapshot: writeSnapshot(&view, alwaysOnline), Deal: t.Deal}
	shown.Rolled, shown.Rolls = t.Rolls()
	if secrets {
		viewer = engine.Referee
		shown.Secrets = seats.secrets(t)
	}
	shown.Steps = seats.tellEach[Step](sketch.Latest(viewer, testSteps), (*teller).step)
	if t.Refused != nil {
		shown.Refused = &RefusedTurn{t.Refused.Code, t.Refused.Message}
	}
	if fault := t.Fault(); fault != nil {
		shown.At, shown.Fault = &fault.At, fault.Message
	} else if t.State.Awaited() != 0 {
		shown.At = new(t.State.Place())
	}
	return shown
}

func (s seating) secrets(t *rehearsal.Table) *Secrets {
	all := t.State.View(engine.Referee)
	holder := func(name string, values []engine.Value) Holder {
		return Holder{name, s.tellEach[Value](values, (*teller).value)}
	}
	secrets := &Secrets{
		Zones:     s.tellEach[Zone](all.Zones, (*teller).zone),
		Variables: s.tellEach[Variable](append(all.Variables, t.State.CardHolders()...), (*teller).variable),
		Boards:    s.tellEach[Board](all.Boards, (*teller).board),
		Frames:    each(t.State.Frames(), func(f engine.Frame) Holder { return holder(t.Game.Function(f.Function), f.Variables) }),
		Cards:     []Holder{},
	}
	for card := range engine.Card(len(s.faces)) {
		if marks := t.State.Marks(card); marks != nil {
			secrets.Cards = append(secrets.Cards, holder(t.Game.Name(card), marks))
		}
	}
	return secrets
}

// errRunRefused refuses to go on from a run that cannot be played to its end.
func errRunRefused(t *rehearsal.Table) error {
	return refusal.New(refusal.Conflict, "run_refused", "Move %d of the run is not legal under these rules. %s", t.State.Moves()+1, t.Refused.Message)
}

func (a *API) testHints(c *call, in *atTable[testHintsForm]) (hints Hints, err error) {
	err = a.withRun(c, in.ID, in.Body.Run, func(_ context.Context, t *rehearsal.Table) error {
		if t.Refused != nil {
			return errRunRefused(t)
		}
		found, complete, err := sketchOf(t).Hints(in.Body.Seat)
		hints = wireHints(found, complete)
		return err
	})
	return hints, err
}
