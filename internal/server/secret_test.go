package server

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/baize-games/baize/internal/api"
	. "github.com/baize-games/baize/internal/server/servertest"
	"github.com/baize-games/baize/internal/store/storetest"
)

// overhear returns all that a player can fetch of a match as it stands: the
// snapshots, the history, the replay, the room, a refusal and a new connection's.
func overhear(table *Table, seat int) string {
	c, match := table.Players[seat], "/games/"+table.MatchID
	var heard []string
	for _, request := range []string{
		"GET " + match, "GET /games/current", "GET " + match + "/history", "GET /replays/" + table.MatchID,
		"GET /replays/history", "GET /room/current", "GET /room/rule/get", "POST " + match + "/actions/none/skip",
	} {
		reply, err := c.Try(request, nil)
		if err != nil {
			c.T.Fatal(err)
		}
		heard = append(heard, reply.Body)
	}
	socket := c.Connect("roomCode=" + table.Code + "&sessionId=" + table.MatchID)
	heard = append(heard, socket.Drain())
	_ = socket.CloseNow()
	return strings.Join(heard, "\n")
}

var (
	times = regexp.MustCompile(`\b\d{13}\b`)
	ids   = regexp.MustCompile(`"((bot-)?[A-Z2-7]{26}|[A-Z2-9]{6}|[A-Z2-7]{8}-\d+|[0-9a-f]{16})"`)
)

// numberIDs takes out what differs between any two matches. Ids are numbered, not
// erased, so that it would show if they recurred differently.
func numberIDs(heard string) string {
	numbers := map[string]int{}
	return ids.ReplaceAllStringFunc(times.ReplaceAllString(heard, "0"), func(id string) string {
		if numbers[id] == 0 {
			numbers[id] = len(numbers) + 1
		}
		return fmt.Sprint(numbers[id])
	})
}

// faceDown always deals seat 0 the same cards, and shows it no others.
const faceDown = `
game("Face Down", players = 2)
known = zone(cards(rank = range(3)), seen_by = NOBODY)
deck = zone(cards(rank = range(100, 140)), seen_by = NOBODY)
buried = zone(seen_by = NOBODY)
player(hand = zone(seen_by = OWNER), noted = variable(0, seen_by = OWNER))

def main():
    move(known, players[0].hand)
    shuffle(deck)
    for _ in range(5):
        move(deck[0], players[1].hand)
    while players[0].hand:
        for p in players:
            card = ask_card(p, p.hand, "Bury a card")
            p.noted = card.rank
            move(card, buried)
`

func TestPitfall1HiddenCardsChangeNothingThatOthersReceive(t *testing.T) {
	t.Parallel()
	f := start(t)
	transcript := func() (seen string, hidden []api.Card) {
		table := f.play(faceDown)
		ann, bob := table.Players[0], table.Players[1]
		hidden = bob.Look(table.MatchID).HandCards
		socket := ann.Connect("roomCode=" + table.Code)
		socket.Drain()
		for _, card := range hidden[:2] {
			seen += ann.Want(ann.Look(table.MatchID).Answer().Request+"/play-cards", JSON{"cardIds": []string{card.ID}}, 422).Body
			table.Move(0)
			table.Move(1)
			seen += overhear(table, 0)
		}
		socket.Drain()
		seen += strings.Join(socket.Heard, "\n")
		for _, card := range hidden {
			Holds(t, seen, "!"+card.ID)
		}
		return numberIDs(seen), hidden
	}
	first, firstHand := transcript()
	second, secondHand := transcript()
	if first != second {
		t.Errorf("against %v a player received\n%s\nbut against %v\n%s", firstHand, first, secondHand, second)
	}
	Holds(t, first, `"rank":"2"`, `"name":"buried"`, "cards_not_in_hand", "game.updated", "room.snapshot")
}

func TestABotsCardsChangeNothingThatOthersReceive(t *testing.T) {
	t.Parallel()
	f := start(t)
	transcript := func() string {
		ann := f.guest("Ann")
		_, ruleID := ann.Publish(faceDown, 2)
		table := ann.PlayNow(JSON{"ruleId": ruleID, "botTakeover": true})
		table.Move(0)
		ann.AwaitTurn(table.MatchID)
		return numberIDs(overhear(table, 0) + ann.Want("POST /games/"+table.MatchID+"/return", nil, 200).Body)
	}
	first, second := transcript(), transcript()
	if first != second {
		t.Errorf("a player received\n%s\nbut against other cards\n%s", first, second)
	}
	Holds(t, first, `"byBot":true`, `"name":"buried"`)
}

func TestPitfall2EachPlayerHasTheirOwnHistory(t *testing.T) {
	t.Parallel()
	f := start(t)
	table := f.play(`
game("Gift", players = 3)
deck = zone(cards(rank = [777, 1, 2]), seen_by = NOBODY)
player(hand = zone(seen_by = OWNER))

def main():
    deal(deck, 1)
    move(ask_card(players[0], players[0].hand, "Pass a card"), players[1].hand)
    ask_card(players[2], players[2].hand, "Wait")
`)
	table.Move(0)
	for range 2 {
		for seat, want := range []string{`"rank":"777"`, `"rank":"777"`, `!"777"`} {
			player := table.Players[seat]
			player.Want("GET /games/"+table.MatchID+"/history?from=1", nil, 200, want, `"type":"move"`, `"count":1`)
			Holds(t, overhear(table, seat), want)
		}
		f.restart(table.Players...)
	}
}

// whispers tells four secrets, each a number in its own hundred, to some seats only.
const whispers = `
game("Whispers", players = 4, teams = 2)
peeked = zone(cards(rank = range(70100, 70200)), seen_by = NOBODY)
shared = zone(cards(rank = range(70200, 70300)), seen_by = NOBODY)
held = zone(cards(rank = range(70300, 70400)), seen_by = NOBODY)
team(kitty = zone(seen_by = OWNER), plan = variable(0, seen_by = OWNER))
player(hand = zone(seen_by = TEAM))

def main():
    ask(players[0], "Begin", action("go"))
    shuffle(peeked)
    shuffle(shared)
    shuffle(held)
    reveal(peeked[0], to = players[1])
    move(shared[0], teams[1].kitty)
    teams[1].plan = teams[1].kitty[0].rank
    move(held[0], players[3].hand)
    announce("whisper", "Psst: {word}", word = 70400 + roll(99), to = players[2])
    ask(players[0], "Wait", action("go"))
`

func TestPitfall2PeeksWhispersAndTeamZonesReachOnlyTheirAudience(t *testing.T) {
	t.Parallel()
	f := start(t)
	table := f.play(whispers)
	table.Move(0)
	secrets := regexp.MustCompile(`"(?:rank|label)":"70(\d)\d\d"`)
	for range 2 {
		for seat, want := range []string{"", "123", "4", "23"} {
			heard := overhear(table, seat)
			var hundreds []string
			for _, found := range secrets.FindAllStringSubmatch(heard, -1) {
				hundreds = append(hundreds, found[1])
			}
			slices.Sort(hundreds)
			if got := strings.Join(slices.Compact(hundreds), ""); got != want {
				t.Errorf("seat %d learned the secrets %q, want %q", seat, got, want)
			}
			if strings.Contains(heard, `"type":"reveal"`) != (seat == 1) || strings.Contains(heard, `"type":"announce"`) != (seat == 2) {
				t.Errorf("seat %d was told of the wrong events: %s", seat, heard)
			}
		}
		f.restart(table.Players...)
	}
}

func TestPitfall1OthersSecretsChangeNothingThatASeatReceives(t *testing.T) {
	t.Parallel()
	f := start(t)
	transcript := func() string {
		table := f.play(whispers)
		table.Move(0)
		return numberIDs(overhear(table, 0))
	}
	if first, second := transcript(), transcript(); first != second {
		t.Errorf("a player received\n%s\nbut with other secrets\n%s", first, second)
	}
}

// redraw shows every card, shuffles them all and deals them, three times over.
const redraw = `
game("Redraw", players = 2)
table = zone(cards(rank = range(20)), seen_by = EVERYONE)
deck = zone(seen_by = NOBODY)
player(hand = zone(seen_by = OWNER))

def main():
    for _ in range(3):
        ask(players[0], "Look", action("go"))
        move(all_cards, deck)
        shuffle(deck)
        deal(deck, 10)
`

func TestPitfall3CardIDsDoNotSurviveAShuffle(t *testing.T) {
	t.Parallel()
	f := start(t)
	seen := map[string]bool{}
	note := func(cards []api.Card) {
		for _, card := range cards {
			if seen[card.ID] {
				t.Errorf("%+v has an id that was used before", card)
			}
			seen[card.ID] = true
		}
	}
	for range 2 { // nor does one match tell of the next
		table := f.play(redraw)
		note(table.Players[0].Look(table.MatchID).Table.PlayedCards)
		for range 3 {
			note(table.Move(0).HandCards)
			note(table.Players[1].Look(table.MatchID).HandCards)
		}
	}
	if len(seen) != 2*4*20 {
		t.Errorf("saw %d ids, want 160", len(seen))
	}
}

func TestPitfall4TheSeedNeverLeavesTheServer(t *testing.T) {
	t.Parallel()
	f := start(t)
	table := f.play(redraw)
	table.Move(0)
	f.restart(table.Players...) // which leaves the move in the log
	var (
		secret [32]byte
		stored []byte
		entry  struct{ Shuffles []json.RawMessage }
		line   []byte
	)
	storetest.Unpage(t, f.db)
	if err := f.db.QueryRowContext(t.Context(), `SELECT secret, entry FROM matches JOIN match_log ON id = match_id WHERE number = 1`).
		Scan(&stored, &line); err != nil || json.Unmarshal(line, &entry) != nil || copy(secret[:], stored) != 32 || secret == [32]byte{} {
		t.Fatalf("the secret is %x and the entry %s: %v", stored, line, err)
	}
	asList, _ := json.Marshal(secret)
	Holds(t, overhear(table, 0)+overhear(table, 1)+f.log.take(), `"type":"shuffle"`,
		"!"+hex.EncodeToString(stored[:8]), "!"+base64.StdEncoding.EncodeToString(stored[:9]), "!"+string(asList), "!"+string(entry.Shuffles[0]))
}

func TestPitfall5AnOnlookerGetsNothing(t *testing.T) {
	t.Parallel()
	f := start(t)
	table := f.play(highCard)
	eve := f.guest("Eve")
	socket := eve.Connect("roomCode=" + table.Code)
	socket.Await("error", `"code":403`)
	socket.Send(JSON{"type": "game.subscribe", "data": JSON{"sessionId": table.MatchID}})
	socket.Await("error", `"code":403`)
	follow(t, []step{
		{eve, "POST /room/join", JSON{"code": table.Code}, 409, nil},
		{eve, "GET /games/" + table.MatchID, nil, 403, has("not_seated")},
		{eve, "GET /games/" + table.MatchID + "/history", nil, 403, nil},
		{eve, "POST /games/" + table.MatchID + "/return", nil, 403, has("not_seated")},
		{eve, "GET /games/current?roomCode=" + table.Code, nil, 403, nil},
	})
	table.Players[0].Connect("roomCode="+table.Code).Await("room.snapshot", `"handCards":[{`)
	table.Finish()
	if heard := socket.Drain(); heard != "" {
		t.Errorf("the onlooker heard %s", heard)
	}
}

func TestPitfall9IDsDoNotReclaimASeat(t *testing.T) {
	t.Parallel()
	f := start(t)
	table := f.play(highCard)
	ann, bob := table.Players[0], table.Players[1]
	move := ann.Look(table.MatchID).Answer()
	Holds(t, overhear(table, 1), ann.ID, "!"+ann.Token, "!"+bob.Token)

	move.Body["playerId"] = ann.ID
	follow(t, []step{
		{f.stranger().With("Authorization", "Bearer "+ann.ID), move.Request, move.Body, 401, nil},
		{f.guest(ann.Username).With("x-player-id", ann.ID), move.Request, move.Body, 403, has("not_seated")},
		{bob.With("x-player-id", ann.ID), move.Request, move.Body, 403, has("not_your_turn")},
		{bob, "GET /games/" + table.MatchID + "?playerId=" + ann.ID, nil, 200, has(`"viewerId":"`+bob.ID, `"version":0`)},
	})
}
