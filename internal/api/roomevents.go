package api

import (
	"context"
	"errors"
	"hash/maphash"
	"slices"
	"sync"

	"github.com/baize-games/baize/internal/hub"
	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/room"
)

// The events that are more than a Snapshot or a Pending.
type (
	roomUpdated struct {
		Room Room `json:"room"`
	}
	roomSnapshot struct {
		Room Room       `json:"room"`
		Game *Snapshot  `json:"game"`
		Chat []ChatLine `json:"chat"`
	}
	roomDismissed struct {
		Code   string `json:"code"`
		Reason string `json:"reason"`
	}
	actionRejected struct {
		SessionID string `json:"sessionId"`
		ActionID  string `json:"actionId"`
		Reason    string `json:"reason"`
		Message   string `json:"message"`
	}
)

// stripes is a lock for each key, where a few keys share one.
type stripes [64]sync.Mutex

func (s *stripes) lock(key string) (unlock func()) {
	mu := &s[maphash.String(digestSeed, key)%uint64(len(s))]
	mu.Lock()
	return mu.Unlock
}

// listenToRooms has the rooms tell the API of their events, and ask it who is there.
func (a *API) listenToRooms() {
	a.Rooms.OnChange, a.Rooms.OnLine, a.Rooms.Present = a.publishRoom, a.publishLine, a.online
}

// publishRoom shows a room to its subscribers. It reads the room anew, one caller
// at a time, so that the last event is the room as it is in whatever order two
// changes get here. Whoever has left hears of that, and then no more.
func (a *API) publishRoom(code string) {
	defer a.roomTurn.lock(code)()
	members, spectators := a.hub.Subscribers(roomTopic(code)), a.hub.Subscribers(watchTopic(code))
	if len(members)+len(spectators) == 0 {
		return
	}
	ctx := context.Background()
	r, err := a.Rooms.Find(ctx, code)
	if err != nil && !errors.Is(err, room.ErrUnknown) {
		a.log.Error("cannot publish a room", "err", err)
		return
	}
	spectators = slices.DeleteFunc(spectators, func(c *hub.Conn) bool { return a.dismissSpectator(c, code, r) })
	if err == nil {
		a.hub.Send(append(spectators, members...), "room.updated", roomUpdated{a.wireRoom(r)})
	}
	for _, c := range members {
		if r.Has(c.User) {
			continue
		}
		c.Unsubscribe(roomTopic(code))
		reason := "left"
		if r.ID == "" {
			reason = "closed"
		} else if removed, _ := a.Rooms.Removed(ctx, r, c.User); removed { // on an error, they learn of it when they come back
			reason = "removed"
		}
		c.Send("room.dismissed", roomDismissed{code, reason})
	}
}

// tellRefusal repeats the refusal of a move to its sender's connections, for
// clients that act over HTTP but show only what they hear.
func (a *API) tellRefusal(userID, matchID string, cmd match.Command, err error) {
	if r, ok := errors.AsType[*refusal.Error](err); ok {
		a.hub.SendUser(userID, "game.action_rejected", actionRejected{matchID, cmd.Prompt, r.Reason, r.Message})
	}
}
