package api

import (
	"github.com/danielgtaylor/huma/v2"

	"github.com/baize-games/baize/internal/motion"
)

// MotionReport is a settled session in full.
type MotionReport struct {
	Session      MotionSession             `json:"session"`
	Attempts     []motion.BaduanjinAttempt `json:"attempts"`
	PreviousBest *int64                    `json:"previousBest,omitempty" doc:"Of the caller's earlier saved, completed sessions under the same rules"`
}

// MotionHistory is a page of results, the newest first.
type MotionHistory struct {
	Sessions []MotionSession `json:"sessions"`
	Next     string          `json:"next,omitempty" doc:"Send it as after; absent on the last page"`
}

// MotionTally sums up saved results of one mode.
type MotionTally struct {
	Sessions         int64    `json:"sessions"`
	Completed        int64    `json:"completed"`
	ActiveDurationMs int64    `json:"activeDurationMs"`
	BestScore        *int64   `json:"bestScore,omitempty" doc:"Of the completed sessions, if they have scores"`
	MeanScore        *float64 `json:"meanScore,omitempty" doc:"Likewise"`
}

func wireMotionTally(mode motion.Mode, t motion.Tally) MotionTally {
	tally := MotionTally{Sessions: t.Sessions, Completed: t.Completed, ActiveDurationMs: t.ActiveMs}
	if mode.Scored() && t.Completed > 0 {
		tally.BestScore, tally.MeanScore = new(t.BestScore), new(float64(t.TotalScore)/float64(t.Completed))
	}
	return tally
}

// MotionDay is the tally of 24 hours.
type MotionDay struct {
	Start int64 `json:"start" doc:"A whole number of days after the start of the range"`
	MotionTally
}

// MotionModeStats is the tally of one mode.
type MotionModeStats struct {
	Mode motion.Mode `json:"mode" enum:"ball,fruit,baduanjin"`
	MotionTally
	Days []MotionDay `json:"days" doc:"Those with a result, the oldest first"`
}

func wireMotionModeStats(m motion.ModeStatistics) MotionModeStats {
	return MotionModeStats{m.Mode, wireMotionTally(m.Mode, m.Tally), each(m.Days, func(d motion.Day) MotionDay {
		return MotionDay{d.Start, wireMotionTally(m.Mode, d.Tally)}
	})}
}

// MotionStats sum up a range of the caller's history.
type MotionStats struct {
	From  int64             `json:"from"`
	To    int64             `json:"to"`
	Modes []MotionModeStats `json:"modes" doc:"Those with a result"`
}

// MotionStanding is a place on a leaderboard.
type MotionStanding struct {
	Rank  int   `json:"rank" doc:"From 1, and shared by equals"`
	Score int64 `json:"score"`
}

// MotionLeader is a person on a leaderboard.
type MotionLeader struct {
	Player Player `json:"player"`
	MotionStanding
}

// MotionListing is whether a person has opted in to the leaderboards.
type MotionListing struct {
	Listed bool `json:"listed"`
}

// MotionLeaderboard is the best saved, completed score of each person who has opted in.
type MotionLeaderboard struct {
	Leaders []MotionLeader  `json:"leaders"`
	Own     *MotionStanding `json:"own,omitempty" doc:"The caller's, if they are on it"`
	MotionListing
}

// MotionExport is a range of the caller's history, as a CSV file that is or will be ready.
type MotionExport struct {
	ID string `json:"id"`
	MotionFilter
	State     motion.ExportState `json:"state" enum:"pending,ready,failed"`
	Rows      int                `json:"rows" doc:"How many results have been written"`
	CreatedAt int64              `json:"createdAt"`
	ExpiresAt int64              `json:"expiresAt" doc:"Ten minutes after it became ready"`
}

func wireMotionExport(e motion.Export) MotionExport {
	return MotionExport{e.ID, MotionFilter(e.Filter), e.State, e.Rows, e.CreatedAt, e.ExpiresAt}
}

// MotionFilter picks results by their game, and by when they were settled.
type MotionFilter struct {
	Mode motion.Mode `json:"mode,omitempty" query:"mode" enum:"ball,fruit,baduanjin"`
	From int64       `json:"from,omitempty" query:"from" minimum:"0" doc:"In Unix milliseconds, at most 366 days before to, which is the default"`
	To   int64       `json:"to,omitempty" query:"to" minimum:"0" doc:"The first moment left out; by default the end of today in UTC"`
}

type (
	motionHistoryQuery struct {
		MotionFilter
		Unsaved  bool   `query:"unsaved" doc:"List the results that are still to be saved instead"`
		After    string `query:"after" doc:"The next of the page before"`
		PageSize int    `query:"pageSize" minimum:"1" maximum:"100" default:"20"`
	}
	motionLeaderboardQuery struct {
		Mode     motion.Mode `query:"mode" enum:"ball,fruit" required:"true"`
		PageSize int         `query:"pageSize" minimum:"1" maximum:"100" default:"20"`
	}
)

func (a *API) motionRecordRoutes() {
	route(a, endpoint{pattern: "GET /motion/sessions/{id}/report", id: "getMotionReport", summary: "Get a settled session in full"}, a.getMotionReport)
	route(a, endpoint{pattern: "GET /motion/history", id: "listMotionHistory", summary: "Page through the caller's results"}, a.listMotionHistory)
	route(a, endpoint{pattern: "GET /motion/stats", id: "getMotionStats", summary: "Sum up the caller's saved results"}, a.getMotionStats)
	route(a, endpoint{pattern: "GET /motion/leaderboard", id: "getMotionLeaderboard", summary: "List the best scores of a camera game", public: true}, a.getMotionLeaderboard)
	route(a, endpoint{pattern: "PUT /motion/leaderboard", id: "setMotionListing", summary: "Opt in to the leaderboards, or out"}, a.setMotionListing)
	route(a, endpoint{pattern: "POST /motion/exports", id: "startMotionExport", summary: "Begin to export the caller's saved results"}, a.startMotionExport)
	route(a, endpoint{pattern: "GET /motion/exports/{id}", id: "getMotionExport", summary: "See whether an export is ready"}, a.getMotionExport)
	routeWhole(a, endpoint{pattern: "GET /motion/exports/{id}/file", id: "downloadMotionExport", summary: "Download an export"}, a.downloadMotionExport)
	a.rest.OpenAPI().Paths[motionPrefix+"exports/{id}/file"].Get.Responses["200"].Content = map[string]*huma.MediaType{
		"text/csv": {Schema: &huma.Schema{Type: huma.TypeString}},
	}
}

func (a *API) getMotionReport(c *call, in *motionID) (MotionReport, error) {
	report, err := a.Motion.Report(c, c.User.ID, in.ID)
	return MotionReport{wireMotionSession(report.Session), report.Attempts, report.PreviousBest}, err
}

func (a *API) listMotionHistory(c *call, in *motionHistoryQuery) (MotionHistory, error) {
	page, err := a.Motion.History(c, c.User.ID, motion.Query{
		Filter: motion.Filter(in.MotionFilter), Unsaved: in.Unsaved, After: in.After, Limit: in.PageSize,
	})
	return MotionHistory{each(page.Sessions, wireMotionSession), page.Next}, err
}

func (a *API) getMotionStats(c *call, in *MotionFilter) (MotionStats, error) {
	if err := a.payForWork(c); err != nil {
		return MotionStats{}, err
	}
	stats, err := a.Motion.Statistics(c, c.User.ID, motion.Filter(*in))
	return MotionStats{stats.From, stats.To, each(stats.Modes, wireMotionModeStats)}, err
}

func (a *API) getMotionLeaderboard(c *call, in *motionLeaderboardQuery) (MotionLeaderboard, error) {
	found, err := a.Motion.Leaderboard(c, in.Mode, c.User.ID, in.PageSize)
	board := MotionLeaderboard{MotionListing: MotionListing{found.Listed}, Leaders: each(found.Leaders, func(l motion.Leader) MotionLeader {
		return MotionLeader{Player{ID: l.User.ID, Username: l.User.Name, Avatar: l.User.Avatar}, MotionStanding{l.Rank, l.Score}}
	})}
	if found.Own.Rank > 0 {
		board.Own = &MotionStanding{found.Own.Rank, found.Own.Score}
	}
	return board, err
}

func (a *API) setMotionListing(c *call, in *motionPost[MotionListing]) (MotionListing, error) {
	if err := a.payForWork(c); err != nil {
		return MotionListing{}, err
	}
	return in.Body, a.Motion.SetListed(c, c.User.ID, in.Body.Listed)
}

func (a *API) startMotionExport(c *call, in *motionPost[MotionFilter]) (MotionExport, error) {
	if err := a.payForWork(c); err != nil {
		return MotionExport{}, err
	}
	export, err := a.Motion.StartExport(c, c.User.ID, motion.Filter(in.Body))
	return wireMotionExport(export), err
}

func (a *API) getMotionExport(c *call, in *motionID) (MotionExport, error) {
	export, err := a.Motion.Export(c, c.User.ID, in.ID)
	return wireMotionExport(export), err
}

func (a *API) downloadMotionExport(c *call, in *motionID) ([]byte, error) {
	if err := a.payForWork(c); err != nil {
		return nil, err
	}
	file, err := a.Motion.ExportFile(c, c.User.ID, in.ID)
	if err == nil {
		c.w.Header().Set("Content-Type", "text/csv; charset=utf-8")
		c.w.Header().Set("Content-Disposition", `attachment; filename="baize-motion.csv"`)
	}
	return file, err
}
