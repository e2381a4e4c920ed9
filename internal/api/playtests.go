package api

import (
	"bytes"

	"github.com/baize-games/baize/internal/lab"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/playtest"
	"github.com/baize-games/baize/rules"
)

// reportPolicy gives a report, which quotes its author's rules, no script, no
// network and an origin of its own. Only this site may frame it.
const reportPolicy = "sandbox; default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'self'"

var errNoReport = refusal.New(refusal.Conflict, "no_report", "This playtest has no report.")

// Playtest is a job that has bots play a game many times.
type Playtest struct {
	ID        string     `json:"id"`
	DraftID   string     `json:"draftId,omitempty"`
	RuleID    string     `json:"ruleId,omitempty"`
	RuleName  string     `json:"ruleName"`
	Status    lab.Status `json:"status" enum:"queued,running,done,cancelled,interrupted,failed" doc:"Interrupted means that the server stopped. A fault in the rules is part of a report; failed is the server's"`
	Progress  float64    `json:"progress" doc:"From 0 to 1"`
	CreatedAt int64      `json:"createdAt"`
	EndedAt   int64      `json:"endedAt,omitempty"`
	ReportURL string     `json:"reportUrl,omitempty" doc:"Of the reports as one HTML page, once there are any"`

	Reports     []playtest.Report  `json:"reports,omitempty" doc:"Once it is over: one, or one for each compared value. A list of jobs leaves them out"`
	Differences []playtest.Finding `json:"differences,omitempty" doc:"How the later reports surely differ from the first"`
}

func wireJob(j lab.Job) Playtest {
	p := Playtest{
		ID: j.ID, DraftID: j.DraftID, RuleID: j.GameID, RuleName: j.GameName,
		Status: j.Status, Progress: j.Progress, CreatedAt: j.CreatedAt, EndedAt: j.EndedAt,
	}
	if j.Reported {
		p.ReportURL = "/api/playtests/" + j.ID + "/report.html"
	}
	return p
}

func jobResult(j lab.Job, err error) (Playtest, error) {
	p := wireJob(j)
	if p.Reports = j.Reports; len(j.Reports) > 1 {
		p.Differences = playtest.Differences(j.Reports)
	}
	return p, err
}

type playtestForm struct {
	DraftID     string            `json:"draftId,omitempty" doc:"One of the caller's drafts, as last saved. Give this or ruleId"`
	RuleID      string            `json:"ruleId,omitempty" doc:"A game that the caller can host"`
	PlayerCount int               `json:"playerCount,omitempty" doc:"By default, the usual number"`
	Options     map[string]string `json:"options,omitempty" doc:"Values for the game's options, by name; the rest take their defaults"`
	Compare     string            `json:"compare,omitempty" doc:"Plays every value of this option or, for \"players\", every number of players"`
	Games       int               `json:"games,omitempty" minimum:"0" doc:"At most 100,000. By default 10,000, or as many as take a few seconds"`
	Bots        []string          `json:"bots,omitempty" maxItems:"12" doc:"random, easy, medium, hard or search:N up to 10,000; one for each seat, or one for all. By default, random"`
	Seed        *uint64           `json:"seed,omitempty" maximum:"9007199254740991" doc:"The same seed plays the same games. By default, 1"`
	Skill       bool              `json:"skill,omitempty" doc:"Also measures a search bot against random play"`
}

func (a *API) playtestRoutes() {
	route(a, endpoint{pattern: "POST /playtests", id: "startPlaytest", summary: "Start a playtest"}, a.startPlaytest)
	route(a, endpoint{pattern: "GET /playtests", id: "listPlaytests", summary: "List the caller's playtests, the newest first"}, a.listPlaytests)
	route(a, endpoint{pattern: "GET /playtests/{id}", id: "getPlaytest", summary: "Get a playtest's progress, and then its reports"}, a.getPlaytest)
	route(a, endpoint{pattern: "POST /playtests/{id}/cancel", id: "cancelPlaytest", summary: "Stop a playtest, keeping what it has found"}, a.cancelPlaytest)
	routeWhole(a, endpoint{pattern: "GET /playtests/{id}/report.html", id: "playtestPage", summary: "Get a playtest's reports as one HTML page", html: true}, a.playtestPage)
	a.testTableRoutes()
}

func (a *API) startPlaytest(c *call, in *body[playtestForm]) (Playtest, error) {
	if err := a.payForWork(c); err != nil {
		return Playtest{}, err
	}
	form := in.Body
	request := lab.Request{
		DraftID: form.DraftID, GameID: form.RuleID, Setup: rules.Setup{Players: form.PlayerCount, Options: form.Options},
		Compare: form.Compare, Games: form.Games, Bots: form.Bots, Seed: 1, Skill: form.Skill,
	}
	if form.Seed != nil {
		request.Seed = *form.Seed
	}
	return jobResult(a.Lab.Start(c, c.User.ID, request))
}

func (a *API) listPlaytests(c *call, _ *none) ([]Playtest, error) {
	jobs, err := a.Lab.List(c, c.User.ID)
	return each(jobs, wireJob), err
}

func (a *API) getPlaytest(c *call, in *byID) (Playtest, error) {
	return jobResult(a.Lab.Get(c, c.User.ID, in.ID))
}

func (a *API) cancelPlaytest(c *call, in *byID) (Playtest, error) {
	return jobResult(a.Lab.Cancel(c, c.User.ID, in.ID))
}

func (a *API) playtestPage(c *call, in *byID) ([]byte, error) {
	if err := a.payForWork(c); err != nil {
		return nil, err
	}
	job, err := a.Lab.Get(c, c.User.ID, in.ID)
	switch {
	case err != nil:
		return nil, err
	case job.Reports == nil:
		return nil, errNoReport
	}
	var page bytes.Buffer
	if err := playtest.WriteHTML(&page, job.Reports...); err != nil {
		return nil, err
	}
	c.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	c.w.Header().Set("Content-Security-Policy", reportPolicy)
	return page.Bytes(), nil
}
