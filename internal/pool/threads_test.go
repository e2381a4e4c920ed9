package pool

import (
	"runtime"
	"testing"
	"testing/synctest"
	"time"
)

func TestOneThreadIsAlwaysFreeAndExtraOnesAreGivenUp(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	synctest.Test(t, func(t *testing.T) {
		var count threadCount
		wait := func() { time.Sleep(spareTime + time.Second) }
		for i, step := range []struct {
			do   func()
			want int
		}{
			{count.take, 2}, {count.take, 3}, {count.take, 4}, {count.give, 4}, {wait, 4}, {count.give, 4}, {wait, 2}, {count.give, 2},
		} {
			if step.do(); runtime.GOMAXPROCS(0) != step.want {
				t.Fatalf("after step %d there are %d threads, want %d", i, runtime.GOMAXPROCS(0), step.want)
			}
		}
	})
}
