package server

import (
	"runtime"
	"sync"
)

// editingThreads is how many may be busy checking rules as they are written. With two,
// one author's slow check holds up nobody else's.
const editingThreads = 2

// threads says how many may be busy with bots' moves, and how many with checking
// and playtesting rules.
//
// Go lets a busy goroutine run for 10 ms or more before one that was waiting for
// the network gets its thread, and a move waits several times. So on a small
// machine the process is given enough threads that one is always free for people,
// and the system, which favours threads that sleep, shares out the cores.
var threads = sync.OnceValues(func() (bots, lab int) {
	cores := runtime.GOMAXPROCS(0)
	bots, lab = max(cores/2, 1), max(cores/4, 1)+1
	if needed := bots + lab + editingThreads + 1; cores < needed {
		runtime.GOMAXPROCS(needed)
	}
	return bots, lab
})
