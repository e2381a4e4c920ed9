package main

import (
	"log/slog"
	"net"
	"regexp"
	"strings"
	"testing"

	"github.com/baize-games/baize/internal/api"
	"github.com/baize-games/baize/internal/server"
	"github.com/baize-games/baize/internal/server/servertest"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/store/storetest"
)

const holds = "The log holds"

// host runs a server in this process until the test ends.
func host(t *testing.T) (url, dir string) {
	t.Helper()
	dir = t.TempDir()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	s, err := server.Open(t.Context(), server.Config{Data: dir, Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	served := make(chan error)
	go func() { served <- s.Serve(t.Context(), listener) }()
	t.Cleanup(func() {
		if err := <-served; err != nil {
			t.Error(err)
		}
	})
	return "http://" + listener.Addr().String(), dir
}

// duel shuffles, rolls and keeps secrets.
const duel = `game("Duel", players = 2)
deck = zone(cards(rank = ["J", "Q", "K"]), seen_by = NOBODY)
player(hand = zone(seen_by = OWNER), score = 0)
def main():
    shuffle(deck)
    deal(deck, 1)
    for p in players:
        p.score = ask(p, "Dare", action("dare", amount = number(1, 3))).amount + roll(6)
`

const duelLog = `{"rule": "Duel", "players": 2, "deck": ["K", "J", "Q"], "dice": [6, 2], "steps": [
	{"seat": 0, "action": "dare", "values": {"amount": 1}},
	{"seat": 1, "action": "dare", "values": {"amount": 3}}], "results": [7, 5], "winners": [0]}`

func TestReplayTellsALogInPlainWords(t *testing.T) {
	inFolder(t, map[string]string{"duel.star": duel, "log.jsonl": "\ufeff\r\n" + strings.ReplaceAll(duelLog, "\n", "\r\n") + "\r\n\r\n"})
	want := `Duel

0. Set-up
  Shuffled: deck
  From deck to Seat 0's hand: K
  From deck to Seat 1's hand: J
1. Seat 0: dare 1
  Dice: 6
2. Seat 1: dare 3
  Dice: 2

Won by Seat 0.
  1.  Seat 0  score: 7
  2.  Seat 1  score: 5
The log holds: every step follows from the rules.
`
	if got := baize("replay duel.star log.jsonl").succeeds(t); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	baize("replay duel.star log.jsonl --language zh").succeeds(t, "0号位 获胜", "记录无误")
	baize("replay duel.star log.jsonl --language xx").fails(t, `no translation to "xx"`)
	baize("replay log.jsonl").fails(t, "baize replay RULES log.jsonl")
	baize("replay duel.star").fails(t, "duel.star", "line 1")
	baize("replay missing").fails(t, "--data")
	baize("replay --data . ID").fails(t, "data folder")
	baize("replay").fails(t, "name one log")
}

func TestAnAlteredLogFailsWithThePlace(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{`"amount": 3`, `"amount": 4`, "step 2: the move is refused"},
		{`{"seat": 1`, `{"seat": 0`, "step 2: the move is refused (not_your_turn)"},
		{`"amount": 3`, `"amount": 2`, "results is [7 4], but should be [7 5]"},
		{`[6, 2]`, `[6, 7]`, "step 2: a die with 6 sides cannot show 7"},
		{`[6, 2], "steps"`, `[6], "steps"`, "step 2: the rules roll a die, but the log has no more"},
		{`[6, 2]`, `[6, 2, 2]`, "left over"},
		{`"J", "Q"]`, `"J"]`, "step 0: the rules shuffle 3 cards"},
		{`"J", "Q"]`, `"J", "J"]`, "more often than the game does"},
		{`"winners": [0]`, `"winners": [1]`, "winners is [0], but should be [1]"},
		{`, "winners": [0]`, ``, "does not give its results"},
	} {
		inFolder(t, map[string]string{"duel.star": duel, "log.jsonl": "\n" + strings.Replace(duelLog, c.old, c.new, 1)})
		baize("replay duel.star log.jsonl").fails(t, "log.jsonl:2: ", c.want, "!"+holds)
	}
}

func TestReplayReadsWhatTheServerExportsAndStores(t *testing.T) {
	url, dir := host(t)
	table := servertest.Guest(t, url, "Ann").Gather("kuhn-poker", 0).Start()
	stored := baize("replay --data", dir, table.MatchID)
	hand := regexp.MustCompile(`Ann's hand: [JQK]`)
	if running := stored.succeeds(t, "Ann's hand: 1 card", "has not ended", holds); hand.MatchString(running) {
		t.Errorf("a running match shows a hand:\n%s", running)
	}
	table.Finish()
	if finished := stored.succeeds(t, "Kuhn Poker", "Players: Ann", "Won by", holds); !hand.MatchString(finished) {
		t.Errorf("a finished match hides a hand:\n%s", finished)
	}
	baize("replay --data", dir, "NOSUCHMATCH").fails(t, "NOSUCHMATCH")

	file := servertest.Call[api.ScenarioFile](table.Players[0], "GET /replays/"+table.MatchID+"/scenario", nil)
	inFolder(t, map[string]string{file.FileName: file.Content})
	baize("replay", file.FileName).succeeds(t, "Kuhn Poker", "Won by Seat", holds)

	db, err := store.Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	storetest.Unpage(t, db)
	for _, c := range []struct{ change, want string }{
		{`UPDATE match_seats SET score = 99 WHERE seat = 1`, "seat 1 is stored as score 99"},
		{`DELETE FROM match_log WHERE number = (SELECT MAX(number) FROM match_log)`, "stored as completed"},
		{`UPDATE match_log SET entry = '{"move": {"seat": 0, "action": "cheat"}}' WHERE number = 1`, "log entry 1: the move is refused"},
		{`UPDATE match_log SET entry = '{' WHERE number = 1`, "log entry 1: "},
		{`DELETE FROM match_log WHERE number = 0`, "log entry 0 is missing"},
	} {
		if err := db.Exec(t.Context(), c.change); err != nil {
			t.Fatal(err)
		}
		stored.fails(t, c.want, "!"+holds)
	}
}
