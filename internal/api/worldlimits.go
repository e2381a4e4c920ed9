package api

import (
	"slices"
	"time"

	"github.com/baize-games/baize/internal/limit"
)

// worldLimits are the world's rate limits; the zero value has none.
type worldLimits struct {
	commands   *limit.Limiter // per user
	loud       *limit.Limiter // listings and challenges, which lead to events for all, per user
	lines      *limit.Limiter // of chat, per user
	worldLines *limit.Limiter // of world chat, from everyone together
}

func defaultWorldLimits() worldLimits {
	return worldLimits{
		commands:   limit.New(200, 200*time.Millisecond),
		loud:       limit.New(50, 3*time.Second),
		lines:      limit.New(10, 2*time.Second),
		worldLines: limit.New(200, 100*time.Millisecond),
	}
}

// What an event for all costs the server grows with its audience. So against the limit
// that everyone shares, it counts once more for each so many connections.
const (
	joinAudience = 500
	chatAudience = 4000
)

// toll returns the charges for one event against a shared limit.
func toll(shared *limit.Limiter, extra int) []charge {
	return slices.Repeat([]charge{{shared, ""}}, 1+extra)
}

// loudly runs a command that costs nothing in the game, but that everyone will hear of.
func (a *API) loudly[T any](c *call, do func() (T, error)) (T, error) {
	return ifDone([]charge{{a.live.limits.loud, c.User.ID}}, do)
}

// ifDone runs an attempt, and charges for it only if it succeeds.
func ifDone[T any](charges []charge, attempt func() (T, error)) (result T, err error) {
	if err := pay(charges...); err != nil {
		return result, err
	}
	if result, err = attempt(); err != nil {
		refund(charges)
	}
	return result, err
}
