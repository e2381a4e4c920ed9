package server

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/internal/pool"
	. "github.com/baize-games/baize/internal/server/servertest"
)

// occupy takes every slot of a pool, as slow work would, until it is told to let go.
func occupy(t *testing.T, p *pool.Pool) (release func()) {
	ctx, cancel := context.WithCancel(t.Context())
	var holding sync.WaitGroup
	for slot := range p.Size() {
		holding.Add(1)
		go func() {
			_ = p.Do(ctx, fmt.Sprint("slot ", slot), func() error { holding.Done(); <-ctx.Done(); return nil })
		}()
	}
	holding.Wait()
	return cancel
}

// against starts a match of the given rule text between a new guest and bots.
func (f *fixture) against(text string) (*Client, *Table) {
	f.t.Helper()
	ann := f.guest("Ann")
	_, ruleID := ann.Publish(text, 2)
	return ann, ann.PlayNow(JSON{"ruleId": ruleID})
}

// awaitMove waits for a move to be on disk, without touching its match.
func (f *fixture) awaitMove(matchID string, number int) {
	f.t.Helper()
	Eventually(f.t, fmt.Sprint("move ", number, " is made"), func() bool {
		audit, err := match.Examine(f.t.Context(), f.db, f.api.Games, matchID)
		return err == nil && audit.State.Moves() >= number
	})
}

func pausing(pause time.Duration) func(*Config) { return func(c *Config) { c.BotPause = pause } }

// greed asks seat 1 ten times for a number, of which the highest is best.
const greed = `
game("Greed", players = 2)
player(score = 0)

def main():
    for _ in range(10):
        players[1].score += ask(players[1], "Take", action("take", n = number(1, 3))).n
        shuffle(deck)
    ask(players[0], "Finish", action("go"))

deck = zone(cards(rank = range(2)), seen_by = NOBODY)
`

func TestBotsResumeAfterARestartWithNobodyConnected(t *testing.T) {
	t.Parallel()
	f := start(t, pausing(time.Hour))
	ann, table := f.against(greed)
	f.cfg.BotPause = 0
	f.restart(ann)
	f.awaitMove(table.MatchID, 10)
	if end := table.Move(0); end.Version != 11 || end.Players[1].Score != 30 {
		t.Errorf("in %d moves the bot scored %d, want 30 in 11", end.Version, end.Players[1].Score)
	}
}

func TestABotCatchesUpWithAMatchInProgress(t *testing.T) {
	t.Parallel()
	f := start(t, func(c *Config) { c.Idle = 20 * time.Millisecond })
	ann := f.guest("Ann")
	table := ann.PlayNow(JSON{"ruleId": "hearts", "strength": "easy"})
	view := ann.AwaitTurn(table.MatchID)
	for turn := 1; view.Status == "playing"; turn++ {
		if turn == 4 {
			Eventually(t, "the match leaves memory", func() bool { return f.api.Matches.Loaded() == 0 })
		}
		prompt, _ := view.Own()
		ann.Want("POST /games/"+table.MatchID+"/actions/"+prompt.ActionID, ann.Hints(view).Moves[0], 200)
		if turn%5 == 0 {
			f.restart(ann)
		}
		view = ann.AwaitTurn(table.MatchID)
	}
	if view.Ending.Reason != "completed" || view.Version != 4+52 {
		t.Errorf("after %d moves the match ended with %+v", view.Version, view.Ending)
	}
}

func TestPeopleAreServedWhileThePoolsAreFull(t *testing.T) {
	t.Parallel()
	f := start(t)
	people := f.play(highCard)
	release := occupy(t, f.botPool)
	ann, table := f.against(together)
	defer occupy(t, f.labPool)()

	if end := people.Finish(); end.Ending.Reason != "completed" {
		t.Errorf("the match between people ended with %+v", end.Ending)
	}
	if view := table.Move(0); view.Version != 1 {
		t.Errorf("with no room to think, the match got to move %d", view.Version)
	}
	Eventually(t, "three bots wait in one place", func() bool { return f.botPool.Load() == f.botPool.Size()+1 })
	release()
	if view := ann.AwaitTurn(table.MatchID); view.Version < 4 {
		t.Errorf("the next round began at move %d", view.Version)
	}
}

func TestABotPausesOutsideThePool(t *testing.T) {
	t.Parallel()
	const pause = 300 * time.Millisecond
	ann, table := start(t, pausing(pause)).against(highCard)
	table.Move(0)
	if steps := ann.AwaitTurn(table.MatchID).Recent; steps[2].MadeAt-steps[1].MadeAt < pause.Milliseconds()-2 {
		t.Errorf("the bot moved after %d ms", steps[2].MadeAt-steps[1].MadeAt)
	}

	f := start(t, pausing(time.Hour))
	release := occupy(t, f.botPool)
	f.against(greed)
	Eventually(t, "the bot waits to think", func() bool { return f.botPool.Load() > f.botPool.Size() })
	release()
	Eventually(t, "the pool is free", func() bool { return f.botPool.Load() == 0 })
}

func TestBotsMeetTheirDeadlines(t *testing.T) {
	t.Parallel()
	f := start(t, pausing(time.Hour))
	defer occupy(t, f.botPool)()
	ann, table := f.against(`
game("Hurry", players = 4)

def main():
    for p in together(others(players[0])):
        ask(p, "Say a number", action("say", n = number(1, 9)), seconds = 3)
`)
	for _, step := range ann.AwaitTurn(table.MatchID).Recent[1:4] {
		if step.TimedOut || !step.ByBot {
			t.Errorf("a bot's move was %+v", step)
		}
	}
}

func TestABotWithNoDeadlineDoesNotWaitForEverToThink(t *testing.T) {
	t.Parallel()
	f := start(t, func(c *Config) { c.BotWait = time.Millisecond })
	defer occupy(t, f.botPool)()
	_, table := f.against(greed)
	f.awaitMove(table.MatchID, 10)
}

const grab = `
game("Grab", players = 2)
player(score = 0)

def main():
    for p in first_of(players):
        ask(p, "Grab it?", action("grab"), action("wait", declines = True))
        p.score = 1
`

func TestPeopleHaveAHeadStartInARace(t *testing.T) {
	t.Parallel()
	ann, table := start(t).against(grab)
	steps := ann.Await(table.MatchID, "the bot moves", func(s Snapshot) bool { return s.Version == 1 }).Recent
	if waited := steps[1].MadeAt - steps[0].MadeAt; steps[1].Action != "grab" || waited < 1498 {
		t.Errorf("the bot chose to %s after %d ms", steps[1].Action, waited)
	}
}

func TestThinkingAboutAClosedPromptIsDropped(t *testing.T) {
	t.Parallel()
	f := start(t)
	defer occupy(t, f.botPool)()
	ann, table := f.against(grab + `    ask(players[0], "Finish", action("go"))` + "\n")
	Eventually(t, "the bot waits to think", func() bool { return f.botPool.Load() > f.botPool.Size() })
	table.Move(0)
	Eventually(t, "the bot gives up its place", func() bool { return f.botPool.Load() == f.botPool.Size() })
	ann.Want("GET /games/"+table.MatchID, nil, 200, `"version":1`, `!"byBot":true`)
}

func TestABotWithNoLegalMoveEndsItsMatch(t *testing.T) {
	t.Parallel()
	ann, ruleID := start(t).unvetted(strings.Replace(greed, "n = number(1, 3)", `require(lambda n: n < 0, "never", "No."), n = number(1, 1000000000)`, 1))
	end := ann.AwaitTurn(ann.PlayNow(JSON{"ruleId": ruleID}).MatchID)
	if end.Ending.Reason != "fault" || end.Ending.Message != "No legal move could be found for Bot #1." {
		t.Errorf("the match ended with %+v", end.Ending)
	}
}
