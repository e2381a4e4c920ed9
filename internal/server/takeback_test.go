package server

import (
	"fmt"
	"testing"
	"time"

	. "github.com/baize-games/baize/internal/server/servertest"
	"github.com/baize-games/baize/internal/store"
)

var allow, decline = JSON{"agree": true}, JSON{"agree": false}

// takeBack returns the requests that ask for a move back, and that answer that.
func takeBack(table *Table, move int) (ask, answer string) {
	ask = fmt.Sprint("POST /games/", table.MatchID, "/take-backs/", move)
	return ask, ask + "/answer"
}

func reason(code string) string { return `"reason":"` + code + `"` }

// rounds has each player in turn lay a card face up or draw one. The deck is shuffled before the last round.
func rounds(players int) string {
	return fmt.Sprintf(`
game("Rounds", players = %d)
deck = zone(cards(rank = range(60)), seen_by = NOBODY)
table = zone(seen_by = EVERYONE)
player(hand = zone(seen_by = OWNER))

def main():
    shuffle(deck)
    deal(deck, 9)
    for _ in range(8):
        for p in players:
            answer = ask(p, "Play", action("play", card = pick(p.hand)), action("pass"), action("draw"), action("mix"))
            if answer.action == "play":
                move(answer.card, table)
            elif answer.action != "pass":
                if answer.action == "mix":
                    shuffle(deck)
                move(deck[0], p.hand)
`, players)
}

func act(table *Table, seat int, action string) Snapshot {
	player := table.Players[seat]
	player.T.Helper()
	return Call[Snapshot](player, player.Look(table.MatchID).Answer().Request, JSON{"action": action})
}

// crash returns a server that runs on what a kill would leave of another's files, and a table on it.
func (f *fixture) crash(t *testing.T, table *Table) *Table {
	crashed := start(t, f.remains)
	recovered := &Table{Code: table.Code, MatchID: table.MatchID}
	for _, player := range table.Players {
		moved := *player
		moved.URL = crashed.url
		recovered.Players = append(recovered.Players, &moved)
	}
	return recovered
}

func TestATakeBackNeedsEveryonesConsent(t *testing.T) {
	t.Parallel()
	f := start(t, onSQLite(t))
	table := f.play(rounds(3))
	ann, bob, cy := table.Players[0], table.Players[1], table.Players[2]
	before, look := ann.Look(table.MatchID), "GET /games/"+table.MatchID
	old := before.Answer()
	table.Move(0)
	act(table, 1, "pass")
	socket := cy.Connect("sessionId=" + table.MatchID)
	ask, answer := takeBack(table, 1)
	follow(t, []step{
		{ann, look, nil, 200, has(`"takeBack":{"move":1,"canAsk":true}`)},
		{cy, ask, nil, 409, has(reason("nothing_to_take_back"))},
		{bob, ask, nil, 409, has(reason("stale_take_back"))},
		{f.guest("Eve"), ask, nil, 403, has(reason("not_seated"))},
		{bob, answer, allow, 409, has(reason("stale_take_back"))},
		{ann, ask, nil, 200, has(`"status":"pending"`, `"moves":2`, `"version":2,`)},
		{ann, ask, nil, 200, has(`"status":"pending"`)},
		{ann, answer, allow, 200, has(`"agreedIds":[]`)},
		{bob, look, nil, 200, has(reason("take_back_pending"))},
		{bob, answer, JSON{}, 400, nil},
		{bob, answer, allow, 200, has(`"agreedIds":["`+bob.ID+`"]`, `"awaitedIds":["`+cy.ID+`"]`, `"takenBack":0`)},
	})
	socket.Await("game.updated", `"status":"pending"`)

	f.restart(table.Players...)
	follow(t, []step{
		{cy, answer, allow, 200, has(`"status":"granted"`, `"takenBack":1`, `"version":3,`)},
		{cy, answer, allow, 200, has(`"version":3,`)},
		{ann, ask, nil, 200, has(`"version":3,`)},
		{cy, answer, decline, 409, has(reason("stale_take_back"))},
	})
	table = f.crash(t, table)
	ann = table.Players[0]
	ann.Want(old.Request, old.Body, 409, reason("stale_action"))
	ann.Want(look+"/history", nil, 200, `"number":0`, `!"number":1`)
	if now := ann.Look(table.MatchID); fmt.Sprint(now.HandCards) != fmt.Sprint(before.HandCards) || table.Move(0).Version != 4 {
		t.Errorf("the hand was %v, and after the take-back the match is %+v", before.HandCards, now)
	}
}

func TestATakeBackLapsesAndCannotBeRepeated(t *testing.T) {
	t.Parallel()
	table := start(t).play(rounds(2))
	ann, bob, look := table.Players[0], table.Players[1], "GET /games/"+table.MatchID
	for _, end := range []string{"declined", "withdrawn", "lapsed"} {
		ask, answer := takeBack(table, act(table, 0, "pass").Version)
		ann.Want(ask, nil, 200, `"status":"pending"`)
		switch end {
		case "declined":
			bob.Want(answer, decline, 200)
		case "withdrawn":
			ann.Want(answer, decline, 200)
		}
		act(table, 1, "pass")
		ann.Want(ask, nil, 200, `"status":"`+end+`"`, reason("take_back_asked"))
		bob.Want(answer, allow, 409, reason("stale_take_back"))
	}
	ask, _ := takeBack(table, act(table, 0, "pass").Version)
	ann.Want(ask, nil, 409, reason("take_back_limit"))
	act(table, 1, "pass")
	bob.Want(look, nil, 200, `"canAsk":true`, `"takenBack":0`)
}

func TestPitfall6ADrawCannotBeTakenBackEvenByACrash(t *testing.T) {
	t.Parallel()
	f := start(t, onSQLite(t))
	table := f.play(rounds(2))
	drawn := act(table, 0, "draw")
	ask, _ := takeBack(table, 1)
	for _, table := range []*Table{table, f.crash(t, table)} {
		ann := table.Players[0]
		ann.Want(ask, nil, 409, reason("take_back_reveals"))
		if now := ann.Look(table.MatchID); now.TakeBack.CanAsk || len(now.HandCards) != 10 || fmt.Sprint(now.HandCards) != fmt.Sprint(drawn.HandCards) {
			t.Errorf("the hand was %v, and the match is now %+v", drawn.HandCards, now)
		}
	}

	// Nor can a move after which another player has shown a card.
	ask, _ = takeBack(table, act(table, 1, "pass").Version)
	table.Move(0)
	table.Players[1].Want(ask, nil, 409, reason("take_back_reveals"))
}

func TestATakeBackChangesNoLaterShuffle(t *testing.T) {
	t.Parallel()
	f := start(t, onSQLite(t))
	table := f.play(rounds(2))
	straight := f.crash(t, table)
	ask, answer := takeBack(table, table.Move(0).Version)
	table.Players[0].Want(ask, nil, 200)
	table.Players[1].Want(answer, allow, 200, `"takenBack":1`)
	if got, want := act(table, 0, "mix").HandCards, act(straight, 0, "mix").HandCards; fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("after a take-back the hand is %v, but without it %v", got, want)
	}
}

func TestASealedAnswerCanBeTakenBackUntilAllAreIn(t *testing.T) {
	t.Parallel()
	table := start(t).play(together)
	table.Move(0)
	table.Move(1)
	ask, answer := takeBack(table, 2)
	table.Players[1].Want(ask, nil, 200)
	for _, player := range table.Players {
		player.Want(answer, allow, 200)
	}
	if open := table.Players[0].Look(table.MatchID).Prompts; len(open) != 3 {
		t.Fatalf("the open prompts are %+v", open)
	}
	for seat := 1; seat < 4; seat++ {
		table.Move(seat)
	}
	for _, player := range table.Players {
		player.Want("GET /games/"+table.MatchID, nil, 200, reason("take_back_reveals"))
	}
}

func TestWhatRulesWorkOutFromASecretCannotBeTakenBack(t *testing.T) {
	t.Parallel()
	f := start(t)
	for told, seat := range map[string]int{"players[0]": 0, "players[1]": 1} {
		table := f.play(`
game("Higher", players = 2)
player(higher = variable(0, seen_by = OWNER))

def main():
    secret = roll(9)
    guess = ask(players[0], "Guess", action("guess", n = number(5, 6))).n
    ` + told + `.higher = 1 if secret > guess else 2
    ask(players[1], "Go on", action("go"))
`)
		ann, look := table.Players[0], "GET /games/"+table.MatchID
		ask, answer := takeBack(table, table.Move(0).Version)
		if seat == 0 {
			ann.Want(ask, nil, 409, reason("take_back_reveals"))
			ann.Want(look, nil, 200, reason("take_back_reveals"))
			continue
		}
		ann.Want(ask, nil, 200)
		table.Players[1].Want(answer, allow, 409, reason("take_back_reveals"))
		ann.Want(look, nil, 200, `"status":"declined"`, "!take_back_reveals")
	}
}

func TestBotsAgreeToATakeBackAndForgetTheMoves(t *testing.T) {
	t.Parallel()
	ann := start(t).guest("Ann")
	table := ann.PlayNow(JSON{"ruleId": "tic-tac-toe", "strength": "medium"})
	// The bot must block each threat on the board that stands, and not on one that it remembers.
	mark := func(square int) Snapshot {
		ann.Want(ann.AwaitTurn(table.MatchID).Answer().Request, JSON{"action": "mark", "values": JSON{"square": square}}, 200)
		return ann.AwaitTurn(table.MatchID)
	}
	undo := func() {
		ask, _ := takeBack(table, ann.Look(table.MatchID).TakeBack.Move)
		ann.Want(ask, nil, 200, `"status":"granted"`)
	}
	taken := func(view Snapshot, square int) bool { return view.Boards[0].Cells[square].Values[0].Label != "" }
	opening, threats := mark(4), 0
	for square := range 9 {
		if taken(opening, square) || taken(opening, 8-square) {
			continue
		}
		if view := mark(square); !taken(view, 8-square) || len(view.Recent) != 5 {
			t.Errorf("the bot let the line through %d be: %+v", square, view.Boards)
		}
		undo()
		threats++
	}
	undo()
	if view := ann.Look(table.MatchID); threats != 6 || len(view.Recent) != 1 || view.Version != 2+3*threats+1 {
		t.Errorf("after %d threats the match is %+v", threats, view)
	}
}

func TestABotsReplyCannotBeProbed(t *testing.T) {
	t.Parallel()
	ann, table := start(t).against(`
game("Bet", players = 2)
deck = zone(cards(rank = range(4)), seen_by = NOBODY)
player(hand = zone(seen_by = OWNER))

def main():
    shuffle(deck)
    deal(deck, 1)
    for p in players:
        ask(p, "Bet", action("bet"), action("check"))
    ask(players[0], "Finish", action("go"))
`)
	ask, _ := takeBack(table, table.Move(0).Version)
	ann.AwaitTurn(table.MatchID)
	ann.Want(ask, nil, 409, reason("take_back_reveals"))
}

func TestOnlyLeavingGivesUpOnesSayInATakeBack(t *testing.T) {
	t.Parallel()
	f := start(t, pausing(time.Hour))
	table, ann, bob := f.playWithTakeover(turns(0))
	f.exec(`UPDATE match_seats SET missed = 2 WHERE user_id = $1`, bob.ID)
	f.restart(ann, bob)
	ask, _ := takeBack(table, table.Move(0).Version)
	ann.Want(ask, nil, 200, stoodIn, `"awaitedIds":["`+bob.ID+`"]`)
	bob.Want("POST /room/leave", JSON{}, 200)
	ann.Want("GET /games/"+table.MatchID, nil, 200, `"status":"granted"`)
}

func TestATakeBackRestartsTheClockWhichThenRunsOut(t *testing.T) {
	t.Parallel()
	f := start(t)
	table := f.play(timed)
	ann, bob := table.Players[0], table.Players[1]
	ask, answer := takeBack(table, table.Move(0).Version)
	ann.Want(ask, nil, 200)
	Eventually(t, "the first deadline has been put away", func() bool {
		idle, _ := store.Exists(t.Context(), f.db, `SELECT 1 FROM matches WHERE due IS NULL`)
		return idle
	})
	if view := Call[Snapshot](bob, answer, allow); *view.DeadlineAt <= view.ServerTime {
		t.Errorf("at %d the deadline is %d", view.ServerTime, *view.DeadlineAt)
	}
	f.restart(ann, bob)
	f.awaitMove(table.MatchID, 1)
	ann.Want("GET /games/"+table.MatchID, nil, 200, `"timedOut":true`, `"version":3,`, reason("nothing_to_take_back"))
}
