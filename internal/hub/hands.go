package hub

import "time"

// handIdle is how long a hand waits for more work.
const handIdle = time.Second

// hands run the handling of messages, which takes a deep stack. Done by the connections'
// own readers, it would leave every one of those with such a stack to keep.
type hands chan func()

// do has a waiting hand run f, or else a new one. It does not wait.
func (h hands) do(f func()) {
	select {
	case h <- f:
	default:
		go h.work(f)
	}
}

func (h hands) work(f func()) {
	idle := time.NewTimer(handIdle)
	for {
		f()
		idle.Reset(handIdle)
		select {
		case f = <-h:
		case <-idle.C:
			return
		}
	}
}
