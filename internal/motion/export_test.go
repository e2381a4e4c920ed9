package motion

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/csv"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/baize-games/baize/internal/motion/motiontest"
)

// work runs the exporter until it has nothing to do.
func (f fixture) work() {
	ctx, stop := context.WithCancel(f.t.Context())
	go f.Run(ctx)
	synctest.Wait()
	stop()
	synctest.Wait()
}

func TestAcceptance7AnExportLastsTenMinutesFromWhenItIsReady(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		f, ctx := open(t), t.Context()
		f.played("ann", fruit(3))
		id := f.must(f.StartExport(ctx, "ann", Filter{})).ID
		time.Sleep(time.Hour)
		want(t, "before it is built", reasonOf(f.ExportFile(ctx, "ann", id)), "export_not_ready")
		f.work()
		time.Sleep(10*time.Minute - moment)
		f.ok(f.Sweep(ctx))
		want(t, "lines", bytes.Count(f.must(f.ExportFile(ctx, "ann", id)), []byte("\r\n")), 2)
		time.Sleep(moment)
		want(t, "the file", reasonOf(f.ExportFile(ctx, "ann", id)), "unknown_export")
		want(t, "the export", reasonOf(f.Export(ctx, "ann", id)), "unknown_export")
		f.ok(f.Sweep(ctx))
		want(t, "rows left", f.count("motion_exports")+f.count("motion_export_parts"), 0)
	})
}

func TestAcceptance7ExportsAreLimited(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		f, ctx := open(t), t.Context()
		for range maxExports {
			f.must(f.StartExport(ctx, "ann", Filter{}))
		}
		f.work()
		want(t, "one more", reasonOf(f.StartExport(ctx, "ann", Filter{})), "too_many_exports")
		time.Sleep(exportLifetime)
		f.mostRows = 3
		motiontest.Fill(t, f.db, 3, time.Minute, "ann")
		f.must(f.StartExport(ctx, "ann", Filter{}))
		f.played("ann", fruit(1))
		want(t, "one result more", reasonOf(f.StartExport(ctx, "ann", Filter{})), "export_too_large")
	})
}

func TestAStalledExporterIsReplacedAndCanWriteNoMore(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		const results = 2*partRows + 1
		f, ctx := open(t), t.Context()
		motiontest.Fill(t, f.db, results, time.Minute, "ann")
		id := f.must(f.StartExport(ctx, "ann", Filter{})).ID
		stalled := f.must(f.claim(ctx))
		time.Sleep(leaseTime - moment)
		f.ok(f.advance(ctx, &stalled))
		time.Sleep(leaseTime - moment)
		f.work()
		want(t, "rows under a renewed lease", f.must(f.Export(ctx, "ann", id)).Rows, partRows)
		want(t, "a part of the file", reasonOf(f.ExportFile(ctx, "ann", id)), "export_not_ready")

		time.Sleep(moment)
		f.work()
		if err := f.advance(ctx, &stalled); !errors.Is(err, sql.ErrNoRows) {
			t.Errorf("writing under a lost lease gave %v", err)
		}
		rows, seen := f.must(csv.NewReader(bytes.NewReader(f.must(f.ExportFile(ctx, "ann", id)))).ReadAll()), map[string]bool{}
		for _, row := range rows {
			seen[row[0]] = true
		}
		want(t, "rows, and different ones", [2]int{len(rows), len(seen)}, [2]int{results + 1, results + 1})
	})
}

func TestAnExportThatKeepsFailingIsGivenUp(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		f, ctx := open(t), t.Context()
		id := f.must(f.StartExport(ctx, "ann", Filter{})).ID
		for range maxLeases {
			f.must(f.claim(ctx))
			time.Sleep(leaseTime)
		}
		f.work()
		want(t, "the state", f.must(f.Export(ctx, "ann", id)).State, Failed)
		want(t, "the file", reasonOf(f.ExportFile(ctx, "ann", id)), "export_not_ready")
	})
}

func TestWithdrawingConsentDeletesTheExportsThatHoldTheResult(t *testing.T) {
	t.Parallel()
	f, ctx := open(t), t.Context()
	id := f.played("ann", fruit(3)).ID
	with, without := f.must(f.StartExport(ctx, "ann", Filter{})), f.must(f.StartExport(ctx, "ann", Filter{Mode: Ball}))
	f.must(f.Consent(ctx, "ann", id, Choices{Save: new(false)}))
	want(t, "the one with it", reasonOf(f.Export(ctx, "ann", with.ID)), "unknown_export")
	want(t, "the one without", reasonOf(f.Export(ctx, "ann", without.ID)), "")
}
