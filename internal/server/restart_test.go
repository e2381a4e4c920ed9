package server

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/baize-games/baize/internal/api"
	. "github.com/baize-games/baize/internal/server/servertest"
)

// The kill itself is tested on the real program, in cmd/baize.
func TestPitfall11LaterDrawsEqualThoseOfAnUninterruptedRun(t *testing.T) {
	t.Parallel()
	f := start(t, onSQLite(t))
	table := f.play(redraw)
	table.Move(0)

	crashed := start(t, f.remains)
	ann := *table.Players[0]
	ann.URL = crashed.url
	recovered := &Table{Players: []*Client{&ann}, MatchID: table.MatchID}
	for range 2 {
		if got, want := recovered.Move(0).HandCards, table.Move(0).HandCards; len(got) != 10 || fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("after the crash the hand is %v, but without it %v", got, want)
		}
	}
}

func copyFile(t testing.TB, from, to string) {
	content, err := os.ReadFile(from)
	if err == nil {
		err = os.WriteFile(to, content, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// timed gives seat 0 two seconds for one move, and then waits for good.
const timed = `
game("Timed", players = 2)
deck = zone(cards(rank = range(2)), seen_by = NOBODY)
player(score = 0)

def main():
    ask(players[0], "Hurry", action("bet", amount = number(1, 5)), action("pass"), seconds = 2)
    ask(players[1], "Take your time", action("go"))
`

func TestPitfall12ADeadlineOutlivesARestartAndFiresOnce(t *testing.T) {
	t.Parallel()
	f := start(t)
	began := time.Now()
	table := f.play(timed)
	f.stop()
	used := time.Since(began)
	time.Sleep(2 * time.Second) // by the wall, the deadline passes

	restarted := time.Now()
	f.restart(table.Players...)
	// Nobody may touch the match until it has moved by itself.
	f.awaitMove(table.MatchID, 1)
	f.restart(table.Players...)
	view := table.Players[0].Look(table.MatchID)
	last := view.Recent[len(view.Recent)-1]
	if view.Version != 1 || !last.TimedOut || last.Action != "pass" {
		t.Fatalf("the match is at move %d, which was %+v", view.Version, last)
	}
	if given := used + time.UnixMilli(last.MadeAt+2).Sub(restarted); given < 2*time.Second {
		t.Errorf("the player had at most %v of their two seconds", given)
	}
}

func TestAMatchThatEveryoneLeavesPlaysItselfOut(t *testing.T) {
	t.Parallel()
	table := Play(t, start(t).url, highCard, 1)
	ann := table.Players[0]
	var end Snapshot
	Eventually(t, "the match ends", func() bool {
		if end = ann.Look(table.MatchID); end.DeadlineAt != nil {
			if left := *end.DeadlineAt - end.ServerTime; left < 0 || left > 1000 {
				t.Errorf("%d ms are left of one second", left)
			}
		}
		return end.Status == "finished"
	})
	if end.Ending.Reason != "completed" || !end.Recent[1].TimedOut || len(end.Table.PlayedCards) != 2 {
		t.Errorf("the match ended as %+v", end)
	}
	ann.Want("GET /room/current", nil, 200, `"status":"waiting"`)
}

func TestTimeRunsOutInAWildCardGame(t *testing.T) {
	t.Parallel()
	ann := start(t).guest("Ann")
	table := ann.Gather(publishWar(ann), 1).Start()
	Eventually(t, "both players have run out of time", func() bool { return ann.Look(table.MatchID).Version >= 2 })
	for _, step := range ann.Look(table.MatchID).Recent[1:] {
		if !step.TimedOut || len(step.Cards) != 1 {
			t.Errorf("with no skip allowed, the server's move was %+v", step)
		}
	}
}

func TestAPromptWithNoLegalMoveIsAFault(t *testing.T) {
	t.Parallel()
	f := start(t)
	impossible := strings.Replace(together, `action("say",`, `action("say", require(lambda n: n < 0, "never", "No."),`, 1)
	f.playUnvetted(impossible, 0).Players[0].Want("GET /replays/history", nil, 200, `"result":"draw"`, `"reason":"fault"`, "has no legal move")

	// With too many moves to try, that shows only once time runs out.
	table := f.playUnvetted(strings.Replace(impossible, "number(1, 9)", "number(1, 1000000000)", 1), 1)
	Eventually(t, "the match ends", func() bool { return table.Players[0].Look(table.MatchID).Status == "finished" })
	table.Players[0].Want("GET /replays/history", nil, 200, `"reason":"fault"`, "ran out of time")
}

func TestOptionsAndDiceSurviveARestart(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann := f.guest("Ann")
	_, ruleID := ann.Publish(diceRace, 2)
	table := ann.GatherFor(JSON{"ruleId": ruleID, "playerCount": 3, "options": JSON{"SIDES": "1000"}})
	f.restart(table.Players...)
	table.Start()
	for seat := range 2 {
		// A client has no say in what it rolls.
		player := table.Players[seat]
		player.Want(player.Look(table.MatchID).Answer().Request, JSON{"action": "roll", "dice": []int{1001}}, 200)
	}
	history := "GET /games/" + table.MatchID + "/history"
	before := ann.Want(history, nil, 200, `"name":"face"`, `!"label":"1001"`).Body

	f.restart(table.Players...)
	if after := ann.Want(history, nil, 200).Body; after != before {
		t.Errorf("the history was\n%s\nbut is now\n%s", before, after)
	}
	end := table.Finish()
	for seat, p := range end.Players {
		if rolled := end.Recent[seat+1].Events[0].Fields[1].Value; p.Score != 1000*10+rolled {
			t.Errorf("seat %d rolled %d and scored %d", seat, rolled, p.Score)
		}
	}
	f.restart(table.Players...)
	ann.Want("GET /replays/"+table.MatchID, nil, 200, `"options":{"BONUS":"True","SIDES":"1000"}`, `"frameCount":4`,
		fmt.Sprintf(`"name":"score","type":"number","value":%d`, end.Players[2].Score))
}

func TestPitfall13AMatchKeepsItsVersion(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann := f.guest("Ann")
	id, ruleID := ann.Publish(highCard, 2)
	table := ann.Gather(ruleID, 0).Start()
	table.Move(0) // the lowest card

	stricter := strings.Replace(highCard, "p.hand, ", "[c for c in p.hand if c.rank > 2], ", 1)
	ann.Want("PUT /rules/drafts/"+id, JSON{"design": stricter}, 200)
	ann.Want("POST /rules/drafts/"+id+"/submit-review", nil, 200, `"version":2`)
	f.restart(table.Players...)
	table.Finish()
	f.guest("Cat").Want("POST /room/create", JSON{"ruleId": ruleID}, 200, `"ruleVersion":2`)
	ann.Gather(ruleID, 0).Start().Finish()
	ann.Want("DELETE /rules/drafts/"+id, nil, 200)

	records := Call[[]api.Record](ann, "GET /replays/history", nil)
	if got := fmt.Sprint(records[1].Scores, records[0].Scores); got != "[1 2] [3 4]" {
		t.Errorf("the old and the new match scored %s", got)
	}
	f.restart(ann)
	ann.Want("GET /replays/"+table.MatchID, nil, 200, `"frameCount":3`)
}

func TestPitfall13AMatchThatCannotLoadCanBeClosed(t *testing.T) {
	t.Parallel()
	for _, damage := range []string{
		`UPDATE match_log SET entry = '{"move": {"seat": 1, "action": "cheat"}}' WHERE match_id = $1 AND number = 1`,
		`UPDATE game_versions SET design = '{}' WHERE game_id = (SELECT game_id FROM matches WHERE id = $1)`,
	} {
		f := start(t)
		broken, sound := f.play(highCard), f.play(highCard)
		broken.Move(0)
		f.exec(damage, broken.MatchID)
		f.restart(append(sound.Players, broken.Players...)...)
		ann, bob := broken.Players[0], broken.Players[1]
		follow(t, []step{
			{ann, "GET /games/" + broken.MatchID, nil, 409, has("match_broken")},
			{ann, "POST /room/leave", nil, 200, nil},
			{bob, "GET /room/current", nil, 200, has(`"status":"waiting"`)},
			{bob, "GET /games/current", nil, 200, has(`"status":"finished"`, "could not load")},
			{bob, "GET /replays/history", nil, 200, has(`"result":"draw"`)},
		})
		if end := sound.Finish(); end.Ending.Reason != "completed" {
			t.Errorf("the other match ended with %+v", end.Ending)
		}
		Holds(t, f.log.take(), "cannot load a match", broken.MatchID)
	}
}
