package terminal_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"unicode"

	"github.com/baize-games/baize/bot"
	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/games"
	"github.com/baize-games/baize/internal/terminal"
)

func TestEveryBundledGameCanBePlayedToItsEnd(t *testing.T) {
	for _, name := range games.Names() {
		t.Run(name, func(t *testing.T) {
			m := match(t, name)
			m.Seat, m.Language = engine.Seat(m.Game.Players()-1), "zh"
			// Both are typed, as there may be only one move, and either may want a number.
			out, state := play(t, m, strings.Repeat("m2;back;m1;2;back;", 3000))
			if outcome, over := state.Outcome(); !over || outcome.Fault != nil {
				t.Fatalf("it stops at\n%s", out[max(len(out)-2000, 0):])
			}
			holds(t, out, "!{", "!%!", "!Seat ", "  1.  ")
		})
	}
}

const showcase = `
game("Showcase", players = 2, teams = 2, description = "A bit of everything.")
FAST = option("Fast", [True, False])
deck = zone(
    cards(title = "Apple", picture = "🍎", text = "Keeps the doctor away.", worth = [1, 2]),
    cards(title = "Secret", text = "Hush."), cards(title = "Peeked"), seen_by = NOBODY)
board = grid(2, 2, mark = None)
path = track(["Start", "Bridge", "Home"])
player(hand = zone(seen_by = OWNER), plan = variable(0, seen_by = OWNER), pawn = path[0], score = 0)
team(level = 2)
Mark = enum("X", "O")
is_open = True
off_table = variable(55, layout = "none")

def main():
    me, bot = players[0], players[1]
    move(deck[:2], me.hand)
    move(deck[0], bot.hand)
    reveal(deck[0], to = bot)
    me.plan, bot.plan, bot.pawn = 41, 97, path[1]
    board[0, 1].mark = Mark[0]
    announce("whisper", "Only for the bot", to = bot)
    announce("news", "{who} holds {cards}, {who}: {open} {note}", who = me, cards = me.hand, open = is_open, note = "{who}")
    ask(bot, "Choose", action("scheme", amount = number(73, 73)), secret = True)
    ask(me, "Wait {n} for {who}", action("wait"), n = me.plan + 1, who = bot)
    me.score, bot.score = 3, 5

translate("zh", {"Apple": "苹果", "Wait {n} for {who}": "请等{who} {n} 秒", "wait": "等", "is_open": "开着"})
`

func TestThePersonSeesTheirOwnViewInPlainWords(t *testing.T) {
	out, _ := play(t, match(t, showcase), "table;wait")
	holds(t, out,
		"Showcase\nA bit of everything.\nFast: yes",
		"From deck to your hand: 🍎 Apple (worth 1), 🍎 Apple (worth 2)",
		"From deck to Seat 1's hand: 1 card",
		"Seat 0 (you) holds 🍎 Apple (worth 1), 🍎 Apple (worth 2), Seat 0 (you): yes {who}",
		"Seat 1: has chosen",
		"     a  b\n  1  .  X\n  2  .  .",
		"path | Start [your pawn] - Bridge [Seat 1's pawn] - Home",
		"Table | deck: 1 card | is open: yes\n", "Team 2 | level: 2", "plan: 41", "Keeps the doctor away.",
		"Wait 42 for Seat 1", "> ", "off table: 55",
		"You lose.\n  1.  Seat 1        score: 5\n  2.  Seat 0 (you)  score: 3",
		"!Secret", "!Hush", "!Peeked", "!97", "!73", "!scheme", "!Only for the bot")
}

func TestAnotherSeatAndLanguage(t *testing.T) {
	m := match(t, showcase)
	m.Language = "zh"
	out, _ := play(t, m, "等")
	holds(t, out, "从牌堆到你的手牌：🍎 苹果", "开着：是", "请等1号位 42 秒", "0号位（你）：等", "你输了。")

	m.Seat, m.Language = 1, ""
	out, _ = play(t, m, "73")
	holds(t, out, "Secret", "Shown in deck: Peeked", "Only for the bot", "plan: 97", "You win!", "!41")
}

func TestCheck(t *testing.T) {
	m := match(t, showcase)
	for want, change := range map[string]func(*terminal.Match){
		"<nil>": func(m *terminal.Match) { m.Seat, m.Language = 1, "en" },
		"there is no seat 2; the seats are 0 to 1":                func(m *terminal.Match) { m.Seat = 2 },
		"there is no seat -3; the seats are 0 to 1":               func(m *terminal.Match) { m.Seat = engine.Referee },
		`Showcase has no translation to "fr"; choose from en, zh`: func(m *terminal.Match) { m.Language = "fr" },
	} {
		changed := m
		if change(&changed); fmt.Sprint(changed.Check()) != want {
			t.Errorf("got %v, want %s", changed.Check(), want)
		}
	}
}

func TestControlCharactersDoNotReachTheTerminal(t *testing.T) {
	const bad = `\x1b[2J\x07\r\n\u009b\u202e`
	out, _ := play(t, match(t, strings.ReplaceAll(`
game("A@", players = 1, description = "B@")
O = option("C@", ["D@", "other"])
deck = zone(cards(title = "E@", text = "F@"), seen_by = EVERYONE)
def main():
    announce("x", "G@ {what}", what = "H@")
    ask(players[0], "I@", action("go", require(lambda way: way == "on", "no", "J@"), way = one_of("K@", "on")))
`, "@", bad)), "1;\x1b[0m;2")
	holds(t, out, "A�[2J", "B�", "C�", "D�", "G�", "H�", "E�", "F�", "I�", "K�", "J�", "!\n�")
	if strings.ContainsFunc(out, func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) }) {
		t.Errorf("got %q", out)
	}
}

const dice = `
game("Dice", players = 2)
player(score = 0)
def main():
    for p in players:
        ask(p, "Roll", action("roll"))
        p.score = roll(6) + roll(20)
`

func TestRealDice(t *testing.T) {
	m := match(t, dice)
	m.RealDice = true
	out, _ := play(t, m, ";7;6;20;2;3")
	holds(t, out, "(you): Roll a die with 6 sides", "Type a number from 1 to 6.", "20 sides", "Seat 1: Roll a die", "score: 26", "score: 5")

	for _, typed := range []string{";6;20;2", ";6;20;2;quit;3"} {
		if out, state := play(t, m, typed); state.Moves() != 1 || state.Awaited() == 0 {
			t.Errorf("a move with a roll that was never given is kept:\n%s", out)
		}
	}
}

func TestASeedDecidesTheMatch(t *testing.T) {
	m := match(t, "hearts")
	m.Bots = []bot.Strength{bot.Easy}
	first, _ := play(t, m, "m1;m1;m1")
	again, _ := play(t, m, "m1;m1;m1")
	m.Seed++
	other, _ := play(t, m, "m1;m1;m1")
	if _, deal, _ := strings.Cut(other, "Shuffled"); first != again || strings.HasSuffix(first, deal) {
		t.Errorf("got\n%s\n%s\n%s", first, again, other)
	}
}

func TestEachOtherSeatGetsItsOwnBot(t *testing.T) {
	m := match(t, `
game("Greed", players = 3)
player(score = 0)
def main():
    for p in players:
        p.score = ask(p, "Take some", action("take", amount = one_of(range(20)))).amount
`)
	m.Seat = 1
	// Only the last amount beats the person's, and only a search is sure to find it.
	for seat, bots := range map[int][]bot.Strength{0: {bot.Medium, bot.Random}, 2: {bot.Random, bot.Medium}} {
		m.Bots = bots
		out, _ := play(t, m, "18")
		holds(t, out, fmt.Sprintf("Seat %d: take 19", seat), fmt.Sprintf("!Seat %d: take 19", 2-seat))
	}
}

// interrupter ends a context once the person is being waited for.
type interrupter func()

func (interrupt interrupter) Write(text []byte) (int, error) {
	if string(text) == "> " {
		interrupt()
	}
	return len(text), nil
}

func TestAnInterruptEndsTheWaitForInput(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	silence, keyboard := io.Pipe()
	defer keyboard.Close()
	if state, err := terminal.Play(ctx, match(t, dice), silence, interrupter(cancel)); err != nil || state.Awaited() == 0 {
		t.Errorf("got %v", err)
	}
}

func TestFailuresComeWithTheMatch(t *testing.T) {
	m := match(t, strings.Replace(dice, "roll(20)", "1 // p.score", 1))
	state, err := terminal.Play(t.Context(), m, strings.NewReader("\n"), io.Discard)
	if fault, is := errors.AsType[*engine.Fault](err); !is || fault.At.Line != 7 || state.Moves() != 1 {
		t.Errorf("a fault gives %v", err)
	}
	state, err = terminal.Play(t.Context(), m, strings.NewReader(strings.Repeat("x", 1<<20)), io.Discard)
	if err == nil || !strings.Contains(err.Error(), "cannot read the input") || state == nil {
		t.Errorf("an endless line gives %v", err)
	}
}
