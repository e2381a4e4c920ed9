package api

import (
	"encoding/json"
	"net/http"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/catalog"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/builtin"
	"github.com/baize-games/baize/rules/check"
	"github.com/baize-games/baize/rules/edit"
	"github.com/baize-games/baize/rules/load"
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

// Formed is what some cards can be played as.
type Formed struct {
	Readings []engine.Reading `json:"readings" doc:"None if the cards form nothing"`
	Problems []rules.Problem  `json:"problems" doc:"Mistakes in the declarations, which leave the question open"`
}

type checkForm struct {
	SourceForm
	Thorough bool `json:"thorough,omitempty" doc:"Check every number of players and each value of each option"`
}

type comboForm struct {
	SourceForm
	Family string `json:"family" doc:"The name of the combos"`
	Cards  []int  `json:"cards" maxItems:"512" doc:"Positions in the cards that check gives"`
}

func (a *API) studioRoutes() {
	route(a, endpoint{pattern: "GET /studio/builtins", id: "listBuiltins", summary: "Describe the built-ins and declarations", public: true}, listBuiltins)
	route(a, endpoint{pattern: "POST /studio/check", id: "checkRules", summary: "Check rules that may be unfinished", maxBytes: maxDraftBytes}, a.checkRules)
	route(a, endpoint{pattern: "POST /studio/graph", id: "rulesAsGraph", summary: "Turn any rules into a graph", maxBytes: maxDraftBytes}, todo[SourceForm, edit.Graph])
	route(a, endpoint{pattern: "POST /studio/text", id: "rulesAsText", summary: "Print rules as text", maxBytes: maxDraftBytes}, todo[SourceForm, RuleText])
	route(a, endpoint{pattern: "POST /studio/combo", id: "tryCombo", summary: "Say what some cards form", maxBytes: maxDraftBytes}, todo[comboForm, Formed])
}

func todo[In, Out any](*call, *body[In]) (out Out, err error) { return out, http.ErrNotSupported }

func listBuiltins(*call, *none) ([]builtin.Entry, error) { return builtin.All(), nil }

func (a *API) checkRules(c *call, in *body[checkForm]) (Check, error) {
	f, err := edit.Check(c, catalog.Source(in.Body.Source).File(), load.About{Name: in.Body.Name, Players: in.Body.PlayerCount}, in.Body.Thorough)
	return Check{Problems: append([]rules.Problem{}, f.Problems...), Outline: f.Outline, Cards: []DeclaredCard{}, Complete: f.Complete}, err
}
