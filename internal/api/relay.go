package api

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/baize-games/baize/internal/pool"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

// errandThreads bounds the queries that news from other nodes sets off at once: the
// death of one is news of thousands of people, and must not hold up moves.
const errandThreads = 4

// relays bring what concerns people's connections to the other nodes.
type relays struct {
	room      func(roomNews)
	rejection func(rejection)
	signOut   func(signOut)

	errands *pool.Pool
	// serving says that the API is whole. Until then it has no connections, so news is of no use.
	serving atomic.Bool
	// unmended says that a gap waits to be put right.
	unmended atomic.Bool
	// mended has, by code, a digest of each room that has not been shown since it was last put right.
	mended sync.Map
}

// listenToNodes has the API tell other nodes of what happens here, and hear from them.
func (a *API) listenToNodes() {
	a.relays.errands = pool.New(errandThreads)
	a.relays.room = a.relay("room", a.hearOfRoom)
	a.relays.rejection = a.relay("rejection", a.showRejection)
	a.relays.signOut = a.relay("sign-out", a.closeConns)
	a.Node.OnGap(func() {
		if a.relays.serving.Load() && !a.relays.unmended.Swap(true) {
			a.later("mend", a.mend)
		}
	})
}

// relay has hear called with the other nodes' messages on a subject, and returns the way to send them one.
func (a *API) relay[T any](subject string, hear func(T)) (tell func(T)) {
	if !a.Node.HasPeers() {
		return func(T) {}
	}
	a.Node.Listen(subject, func(data []byte) {
		var message T
		if err := json.Unmarshal(data, &message); err != nil {
			a.missed("cannot read another node's message", err)
		} else if a.relays.serving.Load() {
			hear(message)
		}
	})
	return func(message T) {
		data, _ := json.Marshal(message) // of strings and numbers
		a.Node.Tell(subject, data)
	}
}

// later runs an errand for this node's connections in the background, after any other with its key.
func (a *API) later(key string, errand func(context.Context)) {
	if !a.relays.serving.Load() {
		return
	}
	go func() {
		ctx := context.Background()
		_ = a.relays.errands.Do(ctx, key, func() error { // which fails only if they do
			if !a.closing.Load() {
				errand(ctx)
			}
			return nil
		})
	}()
}

// mend reads again whatever a lost message may have left stale. Gaps go on coming for as
// long as the trouble lasts, so it then rests for as long as it took.
func (a *API) mend(ctx context.Context) {
	a.relays.unmended.Store(false)
	began := time.Now()
	if err := errors.Join(a.CloseExpired(ctx), a.mendRooms(ctx)); err != nil {
		a.missed("cannot catch up with the other nodes", err)
	}
	time.Sleep(time.Since(began))
}

// missed reports a failure to keep connections up to date, which a cluster then puts right.
func (a *API) missed(what string, err error) {
	if a.closing.Load() {
		return
	}
	level := slog.LevelError
	if r, refused := errors.AsType[*refusal.Error](err); refused && r.Kind == refusal.Unavailable || errors.Is(err, store.ErrUnavailable) {
		level = slog.LevelWarn
	}
	a.log.Log(context.Background(), level, what, "err", err)
	a.Node.Missed()
}
