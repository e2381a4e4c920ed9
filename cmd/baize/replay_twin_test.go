package main

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/baize-games/baize/internal/catalog"
	"github.com/baize-games/baize/internal/cluster"
	"github.com/baize-games/baize/internal/pool"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/twin"
	"github.com/baize-games/baize/internal/twin/paper"
	"github.com/baize-games/baize/internal/twin/papertest"
)

// facilitate plays Library Walk as a twin in a new data folder.
func facilitate(t *testing.T, commands []papertest.Command) (dir string, log *paper.Log) {
	t.Helper()
	ctx, dir := t.Context(), t.TempDir()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	db, err := store.Open(ctx, dir)
	must(err)
	defer db.Close()
	games := catalog.New(db, pool.New(1))
	must(games.InstallBundled(ctx))
	twins := twin.New(db, cluster.Alone(), games, pool.New(1), slog.New(slog.DiscardHandler))
	id, token, err := twins.Open(ctx, "", "library-walk", nil)
	must(err)
	pass, err := twins.Admit(ctx, id, token)
	must(err)
	for version, command := range commands {
		maps.Copy(command, papertest.Command{"protocolVersion": 1, "sessionId": id, "commandId": fmt.Sprint("c", version), "expectedVersion": version})
		message, _ := json.Marshal(command)
		must(twins.Submit(ctx, pass, message, func(reply twin.Reply, _ bool) {
			if reply.Type != twin.Ack {
				t.Errorf("%s gets %+v", message, reply)
			}
		}))
	}
	log, err = twins.Log(ctx, pass)
	must(err)
	return dir, log
}

func TestReplayTellsATwinsLog(t *testing.T) {
	// Ann's piece is found a cell ahead after the first round, and is moved there and back.
	repairs := []papertest.Command{
		papertest.Verify(4, 2), papertest.Correct("p1", 4, "She counted the Gate"), papertest.Correct("p1", 3, "No, she did not"), papertest.Verify(3, 2),
	}
	dir, log := facilitate(t, slices.Insert(papertest.Sample(), 8, repairs...))
	file := string(log.Encode())
	lines := strings.SplitAfter(file, "\n")
	log.Design = nil
	inFolder(t, map[string]string{
		"twin.jsonl":    "\ufeff" + strings.ReplaceAll(file, "\n", "\r\n\r\n"),
		"bare.jsonl":    string(log.Encode()),
		"early.jsonl":   strings.Join(lines[:2], ""),
		"gap.jsonl":     strings.Join(slices.Delete(slices.Clone(lines), 5, 6), ""),
		"altered.jsonl": strings.Replace(file, `"steps":3`, `"steps":1`, 1),
	})

	told := baize("replay twin.jsonl").succeeds(t, "Library Walk", "Players: Ann, Bo", "Round 5", "27. Ann", "She counted the Gate", "Won by Ann.", holds)
	for _, same := range []call{baize("replay bare.jsonl"), baize("replay --data", dir, log.SessionID)} {
		if got := same.succeeds(t); got != told {
			t.Errorf("%v tells\n%s\nbut the file\n%s", same.args, got, told)
		}
	}
	baize("replay twin.jsonl --language zh").succeeds(t, "图书馆漫步", "第 5 轮", "花园")
	baize("replay early.jsonl").succeeds(t, "1. Ann", "has not ended", holds)
	baize("replay gap.jsonl").fails(t, "gap.jsonl: ", "Event 5", "!"+holds)
	baize("replay altered.jsonl").fails(t, "22. ", "!23. ", "altered.jsonl: ", "Event 23", "!"+holds)
	baize("replay tic-tac-toe twin.jsonl").fails(t, "rules", "!Round")
}
