package pool

import (
	"runtime"
	"testing"
)

func TestOneThreadIsAlwaysFreeAndExtraOnesAreGivenUp(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	var count threadCount
	for i, step := range []struct {
		do   func()
		want int
	}{
		{count.take, 2}, {count.take, 3}, {count.take, 4}, {count.give, 4}, {count.shed, 4}, {count.give, 4}, {count.shed, 2}, {count.give, 2},
	} {
		if step.do(); runtime.GOMAXPROCS(0) != step.want {
			t.Fatalf("after step %d there are %d threads, want %d", i, runtime.GOMAXPROCS(0), step.want)
		}
	}
	count.timer.Stop()
}
