package pool

import (
	"runtime"
	"sync"
	"time"
)

// spareTime is how long extra threads are kept, as to change their number stops the world.
const spareTime = 10 * time.Second

// threads keeps one of Go's threads free of the work of all pools.
//
// Go lets a busy goroutine run for 10 ms or more before one that was waiting for the network
// gets its thread, and a move waits several times. With more threads than cores it is the system
// that shares those out, and it favours threads that sleep. They are not kept for longer than
// they are needed, because the garbage collector would use them all, and hold moves up itself.
var threads threadCount

type threadCount struct {
	mu    sync.Mutex
	busy  int
	usual int // what to go back to; 0 while there are no extra threads
	uses  int // of the extra threads, so far
}

func (t *threadCount) take() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.busy++
	if now := runtime.GOMAXPROCS(0); t.busy >= now {
		if runtime.GOMAXPROCS(t.busy + 1); t.usual == 0 {
			t.usual = now
		}
	}
}

func (t *threadCount) give() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.usual != 0 && t.busy >= t.usual {
		t.uses++
		use := t.uses
		time.AfterFunc(spareTime, func() { t.shed(use) })
	}
	t.busy--
}

// shed gives up the extra threads, unless they have been needed since a use.
func (t *threadCount) shed(use int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.uses == use && t.busy < t.usual {
		runtime.GOMAXPROCS(t.usual)
		t.usual = 0
	}
}
