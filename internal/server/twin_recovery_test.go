package server

import (
	"fmt"
	"slices"
	"testing"
	"time"

	. "github.com/baize-games/baize/internal/server/servertest"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/twin"
	"github.com/baize-games/baize/internal/twin/paper"
	"github.com/baize-games/baize/internal/twin/papertest"
)

func TestPoint6ACorruptCheckpointIsReportedAndAnEarlierOneUsed(t *testing.T) {
	t.Parallel()
	f, sample := start(t), papertest.Sample()
	p := f.sampleTwin(5)
	p.play(saveCheckpoint, sample[5], sample[6], saveCheckpoint, sample[7])
	sound := p.reconnect(0)
	damage := func(version int, from, to, want string) {
		t.Helper()
		f.exec(`UPDATE twin_checkpoints SET checkpoint = REPLACE(checkpoint, $1, $2) WHERE version >= $3`, from, to, version)
		got := p.reconnect(0)
		summary := fmt.Sprint("from ", got.Recovery.Checkpoint)
		for _, d := range got.Recovery.Discarded {
			summary += fmt.Sprint(", not ", d.Version, " ", d.Code)
		}
		if summary != want || got.Hash != sound.Hash {
			t.Errorf("got %s, want %s; the state is %+v", summary, want, got.State)
		}
		if mended := p.reconnect(0).Recovery; mended.Checkpoint != 8 || len(mended.Discarded) > 0 {
			t.Errorf("the next recovery is %+v", mended)
		}
	}
	if sound.Recovery.Checkpoint != 7 || sound.Recovery.Applied != 1 {
		t.Errorf("the recovery is %+v", sound.Recovery)
	}
	damage(7, `"p1":3`, `"p1":7`, "from 5, not 7 CORRUPT_CHECKPOINT")
	damage(8, `"version":1,`, `"version":2,`, "from 5, not 8 INCOMPATIBLE_RULES")
	damage(1, `{`, `?`, "from 0, not 8 CORRUPT_CHECKPOINT, not 5 CORRUPT_CHECKPOINT")
	if got := fmt.Sprint(p.rejections()); got != "[CORRUPT_CHECKPOINT INCOMPATIBLE_RULES CORRUPT_CHECKPOINT CORRUPT_CHECKPOINT]" {
		t.Errorf("the reports are %s", got)
	}

	// One that is sound in itself is still of no use if it is another twin's.
	other := f.sampleTwin(6)
	other.play(papertest.Move("p2", 3), sample[7], saveCheckpoint)
	f.exec(`UPDATE twin_checkpoints SET checkpoint = (SELECT checkpoint FROM twin_checkpoints WHERE twin_id = $1) WHERE twin_id = $2`, other.SessionID, p.SessionID)
	Holds(t, p.play(sample[8:]...), "Ann wins")
	if p.state().Positions["p2"] != 5 {
		t.Errorf("the twin is at %+v", p.state())
	}
	Holds(t, f.log.take(), "discarding a twin's checkpoint", "!level=ERROR")
}

func TestCheckpointsThatWereAskedForDoNotPileUp(t *testing.T) {
	t.Parallel()
	f := start(t)
	p := f.sampleTwin(3)
	for turn := range 20 {
		player := fmt.Sprint("p", 1+turn%2)
		p.play(papertest.Move(player, 1), papertest.Act("END_TURN", player), saveCheckpoint)
	}
	kept, err := store.Select(t.Context(), f.db, store.Column[int], `SELECT version FROM twin_checkpoints ORDER BY version`)
	if want := []int{16, 27, 29, 31, 32, 33, 35, 37, 39, 41, 43}; err != nil || !slices.Equal(kept, want) {
		t.Errorf("got %v, %v", kept, err)
	}
}

func TestPoint6OtherRulesAreRefusedAndADamagedLogIsNotPlayedOn(t *testing.T) {
	t.Parallel()
	f := start(t)
	p := f.sampleTwin(8)
	stuck := func(code string) {
		t.Helper()
		p.Socket = p.dial(p.FacilitatorToken, 0)
		p.Await("REJECTED", code)
		p.refused(code, papertest.Move("p1", 2))
		f.stranger().Want("GET /twin/sessions/"+p.SessionID+"/table", nil, 409)
	}
	f.exec(`UPDATE match_log SET entry = REPLACE(entry, '"to":3', '"to":4')`)
	stuck("CORRUPT_LOG")
	f.exec(`UPDATE match_log SET entry = REPLACE(entry, '"to":4', '"to":3')`)
	p.reconnect(0)

	f.exec(`UPDATE game_versions SET design = REPLACE(design, 'number(1, 3', 'number(1, 4') WHERE game_id = 'library-walk'`)
	f.restart()
	stuck("INCOMPATIBLE_RULES")
}

func TestATwinKeepsItsRulesWhenItsGameChanges(t *testing.T) {
	t.Parallel()
	f := start(t)
	p := f.sampleTwin(8)
	f.exec(`UPDATE game_versions SET source = '""' WHERE game_id = 'library-walk'`) // as an earlier release left it
	f.restart()
	p.reconnect(0)
	Holds(t, p.play(papertest.Sample()[8:]...), "Ann wins")
	if was, now := p.log().Rules, f.sampleTwin(0).log().Rules; was.Version != 1 || now.Version != 2 {
		t.Errorf("the rules were %+v, and are %+v", was, now)
	}
}

func TestPoint7TheServerShowsATwinAtEveryVersion(t *testing.T) {
	t.Parallel()
	f := start(t)
	p := f.sampleTwin(3)
	for turn := range 30 { // for long enough that tables come by way of checkpoints
		player := fmt.Sprint("p", 1+turn%2)
		p.play(papertest.Move(player, 1+turn%3), papertest.Act("END_TURN", player))
	}
	type table struct {
		State    paper.State
		Snapshot *struct {
			Version int
			Recent  []struct{ Number int }
		}
	}
	for _, event := range p.reconnect(0).Events {
		got := Call[table](f.stranger(), fmt.Sprint("GET /twin/sessions/", p.SessionID, "/table?version=", event.Number), nil)
		if paper.Hash(got.State) != event.Hash || (got.Snapshot == nil) != (event.Number < 3) {
			t.Fatalf("version %d is %+v", event.Number, got)
		}
		if s := got.Snapshot; s != nil && (s.Version != event.Number || len(s.Recent) != min(event.Number-2, 12) || s.Recent[len(s.Recent)-1].Number != event.Number-3) {
			t.Errorf("version %d has the snapshot %+v", event.Number, s)
		}
	}
	f.stranger().Want("GET /twin/sessions/"+p.SessionID+"/table?version=64", nil, 404, "unknown_version")
	if recovery := p.synced.Recovery; recovery.Checkpoint != 48 || recovery.Applied != 15 {
		t.Errorf("the recovery is %+v", recovery)
	}
}

func TestACommandThatCannotBeSavedLeavesNothingAndCanBeSentAgain(t *testing.T) {
	t.Parallel()
	f := start(t)
	p := f.sampleTwin(3)
	move := p.envelop(papertest.Move("p1", 2))
	mend := f.failOn("INSERT ON twin_replies")
	p.refused("RESEND", move)
	Holds(t, f.log.take(), "the disk is full")
	mend()
	p.want(move, `"type":"ACK"`, `"version":4`)
}

func TestOnlyTheLatestRejectionsAreKeptAndALogHasAnEnd(t *testing.T) {
	t.Parallel()
	f := start(t)
	p := f.sampleTwin(2)
	begin := p.envelop(papertest.Opening()[2])
	ack := p.want(begin)
	p.refused("NOT_YOUR_TURN", papertest.Move("p2", 1))
	p.refused("ILLEGAL_STEPS", papertest.Move("p1", 0))
	f.exec(`UPDATE twin_replies SET number = 1000 WHERE number = 2`)
	p.refused("UNKNOWN_PLAYER", papertest.Move("p3", 1))
	if got := p.rejections(); !slices.Equal(got, []string{"ILLEGAL_STEPS", "UNKNOWN_PLAYER"}) || p.want(begin) != ack {
		t.Errorf("the rejections are %v", got)
	}
	if page := Call[[]twin.Refused](p.get("/rejections?before=1001")); len(page) != 1 || page[0].Number != 1000 {
		t.Errorf("the page is %+v", page)
	}

	_, ruleID := f.unvetted("game(\"Dice\", players = 1)\ndef main():\n    ask(players[0], \"Go\", action(\"go\"))\n    for i in range(20000):\n        roll(6)\n")
	f.exec(`UPDATE games SET listed = TRUE WHERE id = $1`, ruleID)
	p = f.openTwin(JSON{"ruleId": ruleID})
	p.play(papertest.Opening()[0], papertest.Opening()[2])
	p.refused("LOG_FULL", papertest.Act("GO", "p1"))
}

func TestAbandonedTwinsExpire(t *testing.T) {
	t.Parallel()
	f := start(t)
	twins := []*phone{f.sampleTwin(2), f.sampleTwin(17), f.sampleTwin(23)}
	for gone, days := range []int{6, 8, 61, 366} {
		if err := f.api.Twins.Sweep(t.Context(), time.Now().AddDate(0, 0, days)); err != nil {
			t.Fatal(err)
		}
		for i, p := range twins {
			f.stranger().Want("GET /twin/sessions/"+p.SessionID, nil, map[bool]int{true: 404, false: 200}[i < gone])
		}
	}
	twins[1].want(twins[1].envelop(saveCheckpoint), "UNKNOWN_SESSION")
	for _, table := range []string{"matches", "match_log", "twins", "twin_replies", "twin_checkpoints"} {
		if left, err := store.Exists(t.Context(), f.db, `SELECT 1 FROM `+table); left || err != nil {
			t.Errorf("%s has rows left: %v", table, err)
		}
	}
}
