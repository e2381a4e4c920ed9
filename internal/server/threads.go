package server

import (
	"runtime"
	"sync"
)

// editingThreads is how many may be busy checking rules as they are written. With two,
// one author's slow check holds up nobody else's.
const editingThreads = 2

// threads says how many may be busy with bots' moves, and how many with checking and
// playtesting rules. It goes by the cores, and not by the threads that pools add.
var threads = sync.OnceValues(func() (bots, lab int) {
	cores := runtime.GOMAXPROCS(0)
	return max(cores/2, 1), max(cores/4, 1) + 1
})
