package server

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"

	. "github.com/baize-games/baize/internal/server/servertest"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/twin"
	"github.com/baize-games/baize/internal/twin/papertest"
)

var saveCheckpoint = JSON{"type": "CHECKPOINT"}

// plus returns a command with one more field, or with another value for one of the envelope's.
func plus(command JSON, field string, value any) JSON {
	changed := maps.Clone(command)
	changed[field] = value
	return changed
}

func TestPoint1ATwinIsRestoredMidwayWithEveryRejectionExplained(t *testing.T) {
	t.Parallel()
	f, sample := start(t), papertest.Sample()
	p := f.sampleTwin(8)
	screen := p.dial("", 6)
	screen.Await("SYNC", `"version":8`, `"number":7`, `!"number":6`, `"facilitator":false`)
	p.refused("NOT_YOUR_TURN", papertest.Move("p2", 1), "It is not Bo's turn, but Ann's.")
	p.refused("ILLEGAL_STEPS", papertest.Move("p1", 4), "A move is 1 to 3 steps.", "每次只能走 1 到 3 步。")
	p.refused("STALE_VERSION", plus(sample[8], "expectedVersion", 7))

	p.Send(p.envelop(sample[8]))
	heard := screen.Await("EVENT", `"version":9`, `"type":"MOVED"`)
	restored := p.reconnect(8) // without having read the acknowledgement
	if restored.Hash != decode[twin.Reply](t, heard).Hash || len(restored.Events) != 1 || restored.State.Positions["p1"] != 5 {
		t.Errorf("got %+v after %s", restored, heard)
	}
	Holds(t, p.play(sample[9:]...), `"version":23`, `"round":5`, "Ann wins")
	p.refused("GAME_OVER", papertest.Move("p2", 1))
	if got := fmt.Sprint(p.rejections()); got != "[NOT_YOUR_TURN ILLEGAL_STEPS STALE_VERSION GAME_OVER]" {
		t.Errorf("the rejections are %s", got)
	}
	if seen := screen.Drain(); strings.Count(seen, `"type":"EVENT"`) != 14 || strings.Contains(seen, "REJECTED") {
		t.Errorf("the screen heard %s", seen)
	}

	// It is an ordinary match, with the ordinary log.
	ended, err := store.Exists(t.Context(), f.db, `SELECT 1 FROM matches JOIN match_log ON id = match_id WHERE id = $1 AND ending = 'completed' AND number = 23`, p.SessionID)
	if log := p.log(); !ended || err != nil {
		t.Errorf("the match has not ended: %v", err)
	} else if again, err := log.Verify(log.Design, nil); err != nil || again.Hash() != p.reconnect(0).Hash {
		t.Errorf("its log does not verify: %v", err)
	}
	f.guest("Cy").Want("GET /games/"+p.SessionID, nil, 404, "unknown_match")
}

func TestPoint3ARepeatGetsTheSameReplyAlsoAfterARestart(t *testing.T) {
	t.Parallel()
	f := start(t)
	p := f.sampleTwin(8)
	move, early := p.envelop(papertest.Move("p1", 2)), p.envelop(plus(papertest.Act("END_TURN", "p1"), "expectedVersion", 9))
	stale := p.want(early, "STALE_VERSION")
	ack := p.want(move, `"type":"ACK"`, `"version":9`, `"from":3`, `"to":5`)
	for range 2 {
		if again := p.want(move); again != ack || p.want(early) != stale {
			t.Errorf("got %s, and then %s", ack, again)
		}
		p.want(plus(move, "steps", 3), "COMMAND_ID_REUSED")
		f.restart()
		p.reconnect(9)
	}
	// Neither the order of its keys nor the spelling of a number makes it another command.
	respelled := fmt.Sprintf(`{"type":"MOVE", "steps":2.0, "sessionId":%q, "protocolVersion":1, "playerId":"p1", "expectedVersion":8, "commandId":%q}`,
		p.SessionID, move["commandId"])
	if p.sendText(respelled); p.Await("ACK") != ack || p.synced.Version != 9 || p.state().Positions["p1"] != 5 {
		t.Errorf("the twin is at %+v", p.state())
	}
}

func (p *phone) sendText(text string) {
	p.f.t.Helper()
	if err := p.Write(p.f.t.Context(), websocket.MessageText, []byte(text)); err != nil {
		p.f.t.Fatal(err)
	}
}

func TestPoint5BadCommandsAreRefusedInOrderWithTheLogUnchanged(t *testing.T) {
	t.Parallel()
	f, move := start(t), papertest.Move("p1", 2)
	earlier, p := f.sampleTwin(3), f.sampleTwin(3)
	worst := plus(plus(plus(papertest.Move("p2", -1), "expectedVersion", 2), "commandId", "c1"), "sessionId", earlier.SessionID)
	var codes []string
	for _, c := range []struct {
		code    string
		command JSON
	}{
		// Each of these has all the faults of the next, and one more.
		{"TOO_LARGE", plus(plus(worst, "protocolVersion", 2), "note", strings.Repeat("x", 4096))},
		{"UNSUPPORTED_PROTOCOL", plus(plus(worst, "protocolVersion", 2), "note", "x")},
		{"BAD_MESSAGE", plus(worst, "note", "x")},
		{"WRONG_SESSION", worst},
		{"COMMAND_ID_REUSED", plus(worst, "sessionId", p.SessionID)},
		{"STALE_VERSION", plus(papertest.Move("p2", -1), "expectedVersion", 2)},
		{"NOT_YOUR_TURN", papertest.Move("p2", -1)},
		{"ILLEGAL_STEPS", papertest.Move("p1", -1)},

		{"WRONG_SESSION", earlier.envelop(move)},
		{"STALE_VERSION", plus(move, "expectedVersion", 99)},
		{"UNKNOWN_PLAYER", papertest.Move("p3", 1)},
		{"ILLEGAL_ACTION", papertest.Act("ROLL", "p1")},
		{"BAD_MESSAGE", plus(move, "steps", "2")},
		{"BAD_MESSAGE", plus(move, "steps", 1.5)},
		{"BAD_MESSAGE", plus(move, "steps", 1e30)},
		{"BAD_MESSAGE", plus(move, "steps", nil)},
		{"BAD_MESSAGE", plus(move, "value", 2)},
		{"BAD_MESSAGE", plus(move, "type", "FLY")},
		{"BAD_MESSAGE", plus(move, "type", 7)},
		{"BAD_MESSAGE", plus(move, "protocolVersion", "1")},
		{"BAD_MESSAGE", plus(move, "commandId", "")},
		{"BAD_MESSAGE", plus(move, "timestamp", "now")},
		{"BAD_MESSAGE", papertest.Act("MOVE", "p1")},
		{"BAD_MESSAGE", papertest.Correct("p1", 2, "  ")},
		{"BAD_MESSAGE", JSON{"type": "ADD_PLAYER", "playerId": "p3", "name": "two\nlines"}},
	} {
		p.refused(c.code, c.command)
		codes = append(codes, c.code)
	}
	for _, text := range []string{"", "null", "[]", "{", "{}", `{"type":"START","type":"START"}`, "{\"commandId\":\"\x00\"}"} {
		p.sendText(text)
		p.Await("REJECTED", "BAD_MESSAGE")
		codes = append(codes, "BAD_MESSAGE")
	}
	if got := p.rejections(); !slices.Equal(got, codes) || earlier.state().Moves != 0 {
		t.Errorf("the rejections are %v, want %v", got, codes)
	}
	// A malformed command has not used up its id.
	p.refused("BAD_MESSAGE", plus(plus(move, "commandId", "mine"), "speed", 1), `"commandId":"mine"`, "speed")
	p.play(plus(move, "commandId", "mine"))
}

func TestPoint9AMismatchPausesUntilPaperOrScreenIsPutRight(t *testing.T) {
	t.Parallel()
	f := start(t)
	p := f.sampleTwin(8)
	before := p.file()
	Holds(t, p.play(papertest.Verify(3, 2)), `"type":"VERIFIED"`)

	// The paper is wrong.
	Holds(t, p.play(papertest.Verify(7, 2)), `"type":"PAUSED"`, `"positions":{"p1":7,"p2":2}`, "Bridge (7) on paper, but at Garden (3) on screen")
	p.refused("PAUSED", papertest.Move("p1", 1))
	Holds(t, p.play(papertest.Verify(3, 2)), `"type":"VERIFIED"`)
	p.refused("ILLEGAL_ACTION", papertest.Correct("p1", 4, "It is not paused"))

	// The screen is wrong, and the server is restarted during the pause.
	p.play(papertest.Move("p1", 1), papertest.Verify(5, 2), saveCheckpoint)
	f.restart()
	if state := p.reconnect(0).State; state.Status != "paused" || state.Reported["p1"] != 5 {
		t.Errorf("the twin is at %+v", state)
	}
	Holds(t, p.play(papertest.Correct("p1", 5, "I tapped 1 for 2")), `"type":"CORRECTED"`, `"from":4`, `"to":5`, `"reason":"I tapped 1 for 2"`)
	p.refused("PAUSED", papertest.Act("COLLECT_CARD", "p1"))
	Holds(t, p.play(papertest.Verify(5, 2), papertest.Act("COLLECT_CARD", "p1")), `"cell":5`)
	Holds(t, p.play(papertest.Sample()[10:14]...), `"from":5`, `"to":7`)

	log := p.log()
	if _, err := log.Verify(log.Design, nil); err != nil || !strings.HasPrefix(p.file(), before) {
		t.Errorf("earlier events changed, or %v", err)
	}
}

func TestPoint10TheSessionIDAloneGivesNoRights(t *testing.T) {
	t.Parallel()
	f := start(t)
	other, p := f.sampleTwin(0), f.sampleTwin(3)
	if len(p.SessionID) != 32 || len(p.FacilitatorToken) != 32 || p.SessionID == other.SessionID {
		t.Errorf("the keys are %+v", p.TwinKeys)
	}
	accepted := plus(plus(plus(papertest.Opening()[2], "commandId", "c3"), "expectedVersion", 2), "sessionId", p.SessionID)
	for _, token := range []string{"", "wrong", p.SessionID, other.FacilitatorToken, f.guest("Cy").Token} {
		watcher := p.dial(token, 0)
		watcher.Await("SYNC", `"facilitator":false`, "!"+p.FacilitatorToken)
		for _, command := range []JSON{papertest.Move("p1", 1), saveCheckpoint, accepted} {
			watcher.Send(p.envelop(command))
			watcher.Await("REJECTED", "FORBIDDEN")
		}
		for _, path := range []string{"/next?", "/rejections?", "/checkpoint?", "/log?", "/table?playerId=p1&"} {
			f.stranger().Want("GET /twin/sessions/"+p.SessionID+path+"token="+token, nil, 403, "forbidden")
		}
	}
	if p.reconnect(0).Version != 3 || p.rejections() != nil {
		t.Errorf("a watcher left a mark: %v", p.rejections())
	}
	f.stranger().Connect("sessionId="+strings.Repeat("0", 32)).Await("error", `"code":404`)
}

func TestPoint10SizeAndPendingLimitsHold(t *testing.T) {
	t.Parallel()
	f := start(t, onSQLite(t)) // whose one writer can be held up
	p := f.sampleTwin(3)
	padded := func(id string, size int) string {
		text := fmt.Sprintf(`"protocolVersion":1,"sessionId":%q,"expectedVersion":3,"type":"CHECKPOINT","commandId":%q}`, p.SessionID, id)
		return "{" + strings.Repeat(" ", size-1-len(text)) + text
	}
	p.sendText(padded("fits", 4096))
	p.Await("ACK")
	for _, size := range []int{4097, 1 << 19} {
		p.sendText(padded("large", size))
		p.Await("REJECTED", "TOO_LARGE", `"commandId":"large"`)
	}

	// While the disk is held up, nothing can be answered but the commands that find no room.
	busy, free := make(chan struct{}), make(chan struct{})
	go func() {
		_ = f.db.Write(t.Context(), func(context.Context, *store.Tx) error { close(busy); <-free; return nil })
	}()
	<-busy
	var last JSON
	for range twin.MaxPending + 1 {
		last = p.envelop(saveCheckpoint)
		p.Send(last)
	}
	_, first := p.Next()
	close(free)
	Holds(t, first, "TOO_MANY_PENDING", fmt.Sprintf(`"commandId":%q`, last["commandId"]), `"version":3`)
	for range twin.MaxPending {
		p.Await("ACK")
	}
	p.want(last, `"type":"ACK"`)
}

func TestWatchersCannotCrowdOutTheFacilitator(t *testing.T) {
	t.Parallel()
	f := start(t)
	p := f.sampleTwin(0)
	var watcher *Socket
	for range 199 {
		watcher = p.dial("", 0)
		watcher.Await("SYNC")
	}
	p.dial("", 0).Await("error", `"code":429`)
	Eventually(t, "a watcher's commands are limited", func() (limited bool) {
		for i := 0; i < 700 && !limited; i++ {
			watcher.Send(p.envelop(saveCheckpoint))
			limited = strings.Contains(watcher.Await("REJECTED"), "RATE_LIMITED")
		}
		return limited
	})
	p.reconnect(0)
	p.play(papertest.Opening()...)
	f.openTwin(JSON{})
}
