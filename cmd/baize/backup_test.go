package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/baize-games/baize/internal/server/servertest"
	"github.com/baize-games/baize/internal/store"
)

// dataWith returns a new data folder on which a statement has been run.
func dataWith(t *testing.T, statement string) string {
	dir := t.TempDir()
	db, err := store.Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(db.Exec(t.Context(), statement), db.Close()); err != nil {
		t.Fatal(err)
	}
	return dir
}

func newerData(t *testing.T) string {
	return dataWith(t, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, TRUE)`)
}

func (p program) testBackup(t *testing.T) {
	data, file := t.TempDir(), filepath.Join(t.TempDir(), "备份 #1.gz")
	s := p.serve(t, "--data", data)
	c := &counter{Table: servertest.Play(t, s.url, counting, 0)}
	c.view = c.Players[0].Look(c.MatchID)
	var acknowledged atomic.Int64
	var enough atomic.Bool
	played := make(chan struct{})
	go func() {
		defer close(played)
		for !enough.Load() && c.move(t) {
			acknowledged.Add(1)
		}
	}()
	servertest.Eventually(t, "play is under way", func() bool { return acknowledged.Load() >= 10 })
	before := int(acknowledged.Load())
	p.run(t, true, []string{"backup", file, "--data", data}, "Backed up")
	enough.Store(true)
	<-played
	p.run(t, false, []string{"restore", file, "--replace", "--data", data}, "another server is using it")

	// One more move, and a crash that leaves it in SQLite's log, which must not meet the restored database.
	c.move(t)
	_ = s.stop(t, os.Kill)
	p.run(t, false, []string{"restore", file, "BAIZE_DATA=" + data, "BAIZE_REPLACE=true"}, "already holds data", "--replace")
	p.run(t, true, []string{"restore", file, "--replace", "--data", data}, "The earlier data is in", "Restored")
	kept, _ := filepath.Glob(filepath.Join(data, "replaced-*"))
	last := c.view.Version
	for dir, moves := range map[string][2]int{data: {before, last - 1}, kept[0]: {last, last}} {
		url := p.serve(t, "--data", dir).url
		for _, player := range c.Players {
			player.URL = url
		}
		if c.view = c.Players[0].Look(c.MatchID); c.view.Version < moves[0] || c.view.Version > moves[1] {
			t.Errorf("%s is at move %d, want from %d to %d", dir, c.view.Version, moves[0], moves[1])
		}
		if !c.move(t) {
			t.Errorf("the match does not go on in %s", dir)
		}
		c.checkLog(t)
	}
}

func TestABackupOverwritesNothingAndIsPrivate(t *testing.T) {
	data := dataWith(t, `SELECT 1`)
	inFolder(t, map[string]string{"taken": "precious"})
	baize("backup taken --data", data).fails(t, "taken: file already exists")
	baize("backup missing/ --data", data).fails(t, "there is no folder missing/")
	baize("backup").fails(t, "--data")
	baize("backup --data", data).succeeds(t, "to baize-20")
	files, _ := os.ReadDir(".")
	if len(files) != 2 || contentOf(t, "taken") != "precious" {
		t.Fatalf("the folder holds %v", files)
	}
	if info, _ := files[0].Info(); runtime.GOOS != "windows" && info.Mode() != 0o600 {
		t.Errorf("the backup's mode is %v", info.Mode())
	}
	baize("restore --check", files[0].Name()).succeeds(t, "is whole")
	baize("restore", files[0].Name()).succeeds(t, "Restored", "!earlier")
}

func TestABadBackupIsRefusedAndChangesNothing(t *testing.T) {
	data, newer := dataWith(t, `SELECT 1`), newerData(t)
	inFolder(t, nil)
	baize("backup good --data", data).succeeds(t)
	baize("backup newer --data", newer).succeeds(t)
	good, database := contentOf(t, "good"), contentOf(t, filepath.Join(data, store.FileName))
	packed := func(content string) string {
		var out bytes.Buffer
		packer := gzip.NewWriter(&out)
		_, _ = packer.Write([]byte(content))
		_ = packer.Close()
		return out.String()
	}
	// A changed byte of the packed form will not do: one in a hundred unpacks to the same data.
	const trailer = 8 // the checksum and the size
	whole, altered := packed(database), packed(strings.Replace(database, "CREATE TABLE", "create table", 1))
	for _, c := range []struct{ content, want string }{
		{"", "not a backup"},
		{good[:len(good)/2], "it is damaged"},
		{altered[:len(altered)-trailer] + whole[len(whole)-trailer:], "it is damaged"},
		{packed("Dear diary"), "not a database"},
		{packed(""), "not a Baize database"},
		{packed(database[:len(database)-4096] + string(make([]byte, 4096))), "database"},
		{contentOf(t, "newer"), "written by a newer Baize"},
	} {
		if err := os.WriteFile("bad", []byte(c.content), 0o600); err != nil {
			t.Fatal(err)
		}
		baize("restore --check bad").fails(t, c.want)
		baize("restore --replace bad --data", data).fails(t, c.want)
	}
	if files, _ := os.ReadDir(data); len(files) != 2 || contentOf(t, filepath.Join(data, store.FileName)) != database {
		t.Errorf("the data has changed, and its folder holds %v", files)
	}
}
