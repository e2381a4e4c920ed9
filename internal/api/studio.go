package api

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/catalog"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/builtin"
	"github.com/baize-games/baize/rules/check"
	"github.com/baize-games/baize/rules/edit"
	"github.com/baize-games/baize/rules/load"
)

const (
	// editingTime bounds a request about unfinished rules, with its wait for a turn.
	editingTime = 10 * time.Second
	// A user may make editBurst such requests, and one more in each editInterval: a check and
	// a graph for every key of a quick typist.
	editBurst, editInterval = 600, 50 * time.Millisecond
)

// SourceForm is rules as a draft holds them.
type SourceForm struct {
	Source      json.RawMessage `json:"source" doc:"A design, a WildCard export, or a string of rule text"`
	Name        string          `json:"name,omitempty" doc:"For a WildCard export, which does not say"`
	PlayerCount int             `json:"playerCount,omitempty" doc:"Likewise"`
}

// Check is what the checker finds in rules, and what it knows of them.
type Check struct {
	Problems []rules.Problem `json:"problems"`
	check.Outline
	Cards    []DeclaredCard `json:"cards" doc:"In the order of their numbers; none while their declarations have a mistake"`
	Complete bool           `json:"complete" doc:"False if a thorough check has more set-ups to try"`
}

// DeclaredCard is a card of a design.
type DeclaredCard struct {
	Face
	Zone  string `json:"zone" doc:"Where it starts"`
	Group int    `json:"group" doc:"Which of that zone's cards declares it"`
}

// RuleText is a design as text.
type RuleText struct {
	Text     string          `json:"text"`
	Problems []rules.Problem `json:"problems" doc:"What text cannot say. If any is not a warning, there is no text"`
}

type checkForm struct {
	SourceForm
	Thorough bool `json:"thorough,omitempty" doc:"Check every number of players and each value of each option"`
}

type comboForm struct {
	SourceForm
	Family string        `json:"family" doc:"The name of the combos"`
	Cards  []engine.Card `json:"cards" maxItems:"512" doc:"Positions in the cards that check gives"`
}

func (a *API) studioRoutes() {
	route(a, endpoint{pattern: "GET /studio/builtins", id: "listBuiltins", summary: "Describe the built-ins and declarations", public: true}, listBuiltins)
	route(a, endpoint{pattern: "POST /studio/check", id: "checkRules", summary: "Check rules that may be unfinished", maxBytes: maxDraftBytes}, a.checkRules)
	route(a, endpoint{pattern: "POST /studio/graph", id: "rulesAsGraph", summary: "Turn any rules into a graph", maxBytes: maxDraftBytes}, a.rulesAsGraph)
	route(a, endpoint{pattern: "POST /studio/text", id: "rulesAsText", summary: "Print rules as text", maxBytes: maxDraftBytes}, a.rulesAsText)
	route(a, endpoint{pattern: "POST /studio/combo", id: "tryCombo", summary: "Say what some cards form", maxBytes: maxDraftBytes}, a.tryCombo)
}

func listBuiltins(*call, *none) ([]builtin.Entry, error) { return builtin.All(), nil }

// editing does some work on a form's rules, in the caller's turn and for a limited time.
func editing[T any](a *API, c *call, form SourceForm, work func(context.Context, []byte, load.About) (T, error)) (result T, err error) {
	source := catalog.Source(form.Source)
	if !source.IsText() && !bytes.HasPrefix(source, []byte("{")) {
		return result, refusal.New(refusal.Malformed, "invalid_design", "The source must be a JSON object, or a string of rule text.")
	}
	if err := pay(charge{a.edits, c.User.ID}); err != nil {
		return result, err
	}
	ctx, cancel := context.WithTimeout(c, editingTime)
	defer cancel()
	err = a.Editing.Do(ctx, c.User.ID, func() (err error) {
		result, err = work(ctx, source.File(), load.About{Name: form.Name, Players: form.PlayerCount})
		return err
	})
	if errors.Is(err, context.DeadlineExceeded) {
		err = refusal.New(refusal.Unavailable, "studio_busy", "The rules could not be checked in time. Try again in a moment.")
	}
	return result, err
}

func (a *API) checkRules(c *call, in *body[checkForm]) (Check, error) {
	return editing(a, c, in.Body.SourceForm, func(ctx context.Context, source []byte, about load.About) (Check, error) {
		f, err := edit.Check(ctx, source, about, in.Body.Thorough)
		cards := each(f.Cards, func(card edit.Card) DeclaredCard { return DeclaredCard{wireFace(&card.Face), card.Zone, card.Group} })
		return Check{append([]rules.Problem{}, f.Problems...), f.Outline, cards, f.Complete}, err
	})
}

func (a *API) rulesAsGraph(c *call, in *body[SourceForm]) (edit.Graph, error) {
	return editing(a, c, in.Body, func(_ context.Context, source []byte, about load.About) (edit.Graph, error) {
		return edit.AsGraph(source, about), nil
	})
}

func (a *API) rulesAsText(c *call, in *body[SourceForm]) (RuleText, error) {
	return editing(a, c, in.Body, func(_ context.Context, source []byte, about load.About) (RuleText, error) {
		text, problems := edit.AsText(source, about)
		return RuleText{text, append([]rules.Problem{}, problems...)}, nil
	})
}

func (a *API) tryCombo(c *call, in *body[comboForm]) (edit.Formed, error) {
	return editing(a, c, in.Body.SourceForm, func(ctx context.Context, source []byte, about load.About) (edit.Formed, error) {
		return edit.Form(ctx, source, about, in.Body.Family, in.Body.Cards)
	})
}
