package api

import (
	"github.com/baize-games/baize/internal/career"
	"github.com/baize-games/baize/internal/catalog"
)

// Rating is how strong a person is at a game.
type Rating struct {
	Points      int64 `json:"points"`
	Matches     int   `json:"matches" doc:"The rated ones that it rests on"`
	Provisional bool  `json:"provisional"`
}

// Standing is a rating with its place on the leaderboard.
type Standing struct {
	Rating
	Rank int `json:"rank,omitempty" doc:"From 1, and shared by equals; absent while the rating is provisional"`
}

// RatingChange is a rating after a match.
type RatingChange struct {
	Rating
	Gain int64 `json:"gain" doc:"What the match added; negative if it cost points"`
}

func wireRating(r career.Rating) Rating { return Rating{r.Points, r.Matches, r.Provisional()} }

func wireStanding(s career.Standing) *Standing {
	if s.Matches == 0 {
		return nil
	}
	return &Standing{wireRating(s.Rating), s.Rank}
}

// Leaderboard is the best players of a game.
type Leaderboard struct {
	Leaders     []Leader  `json:"leaders" doc:"The ranked, and then the provisional as far as there is room"`
	Own         *Standing `json:"own,omitempty" doc:"The caller's, if they have a rating"`
	RankedAfter int       `json:"rankedAfter" doc:"How many rated matches it takes to be ranked"`
}

// Leader is a person on a leaderboard.
type Leader struct {
	Player Player `json:"player"`
	Standing
}

// PlayerResult is what a match was to one person.
type PlayerResult struct {
	PlayerID string         `json:"playerId"`
	Outcome  career.Outcome `json:"outcome" enum:"win,lose,draw,forfeit,unfinished"`
	Rating   *RatingChange  `json:"rating,omitempty" doc:"Absent if the match was not rated"`
}

func wirePlayerResult(r career.Result) PlayerResult {
	result := PlayerResult{PlayerID: r.UserID, Outcome: r.Outcome}
	if r.Change.Matches > 0 {
		result.Rating = &RatingChange{wireRating(r.Change.Rating), r.Change.Gain}
	}
	return result
}

// PastMatches is a page of a person's history, newest first.
type PastMatches struct {
	Matches []PastMatch `json:"matches" doc:"With a filter there may be few or none, even if a page follows"`
	Next    string      `json:"next,omitempty" doc:"Send it as after; absent on the last page"`
}

// PastMatch is a match in a person's history.
type PastMatch struct {
	Record Record `json:"record"`
	PlayerResult
}

// GameStatistics sum up a person's matches of one game.
type GameStatistics struct {
	RuleID       string         `json:"ruleId"`
	RuleName     string         `json:"ruleName"`
	Translations catalog.Labels `json:"translations" doc:"Of the name, by language and original"`
	Played       int            `json:"played" doc:"Forfeits count, and unfinished matches do not"`
	Won          int            `json:"won"`
	Drawn        int            `json:"drawn"`
	MeanScore    *float64       `json:"meanScore,omitempty" doc:"Of the matches played to their end"`
	Streak       int            `json:"streak" doc:"Wins in a row, up to now"`
	Standing     *Standing      `json:"standing,omitempty"`
	Course       []int64        `json:"course,omitempty" doc:"The rating before and after each of the last 50 rated matches"`
}

func wireStatistics(s career.Statistics) GameStatistics {
	return GameStatistics{
		RuleID: s.Latest.Game.ID, RuleName: s.Latest.GameName, Translations: s.Latest.Labels,
		Played: s.Played, Won: s.Won, Drawn: s.Drawn, MeanScore: s.MeanScore, Streak: s.Streak,
		Standing: wireStanding(s.Standing), Course: s.Course,
	}
}

type (
	leaderboardQuery struct {
		ID    string `path:"id"`
		Limit int    `query:"limit" minimum:"1" maximum:"100" default:"10"`
	}
	historyQuery struct {
		RuleID  string `query:"ruleId"`
		Outcome string `query:"outcome" enum:"win,lose,draw,forfeit,unfinished" doc:"lose takes in forfeit"`
		With    string `query:"with" doc:"The id of another person who was at the table"`
		After   string `query:"after" doc:"The next of the page before"`
		Limit   int    `query:"limit" minimum:"1" maximum:"100" default:"20"`
	}
	resultsQuery struct {
		ID string `path:"id"`
	}
)

func (a *API) careerRoutes() {
	route(a, endpoint{pattern: "GET /leaderboards/{id}", id: "getLeaderboard", summary: "List the best players of a game", public: true}, a.getLeaderboard)
	route(a, endpoint{pattern: "GET /history", id: "listHistory", summary: "Page through the caller's finished matches"}, a.listHistory)
	route(a, endpoint{pattern: "GET /history/{id}", id: "getResults", summary: "Show what a match did to its people's ratings"}, a.getResults)
	route(a, endpoint{pattern: "GET /statistics", id: "getStatistics", summary: "Sum up the caller's matches by game"}, a.getStatistics)
}

func (a *API) getLeaderboard(c *call, in *leaderboardQuery) (Leaderboard, error) {
	// Those who have played a game keep its leaderboard, even if they cannot find the game.
	played, err := a.Careers.HasPlayed(c, c.User.ID, in.ID)
	if err == nil && !played {
		_, err = a.Games.Exhibit(c, c.User.ID, in.ID)
	}
	if err != nil {
		return Leaderboard{}, err
	}
	board, err := a.Careers.Leaderboard(c, in.ID, c.User.ID, in.Limit)
	leaders := each(board.Leaders, func(l career.Leader) Leader {
		return Leader{Player{ID: l.User.ID, Username: l.User.Name, Avatar: l.User.Avatar}, Standing{wireRating(l.Rating), l.Rank}}
	})
	return Leaderboard{leaders, wireStanding(board.Own), career.Established}, err
}

func (a *API) listHistory(c *call, in *historyQuery) (PastMatches, error) {
	page, err := a.Careers.History(c, c.User.ID, career.Query{
		GameID: in.RuleID, Outcome: career.Outcome(in.Outcome), With: in.With, After: in.After, Limit: in.Limit,
	})
	matches := each(page.Entries, func(e career.Entry) PastMatch {
		return PastMatch{wireRecord(e.Match, c.User.ID), wirePlayerResult(e.Result)}
	})
	return PastMatches{matches, page.Next}, err
}

func (a *API) getResults(c *call, in *resultsQuery) ([]PlayerResult, error) {
	results, err := a.Careers.Results(c, in.ID, c.User.ID)
	return each(results, wirePlayerResult), err
}

func (a *API) getStatistics(c *call, _ *none) ([]GameStatistics, error) {
	games, err := a.Careers.Statistics(c, c.User.ID)
	return each(games, wireStatistics), err
}
