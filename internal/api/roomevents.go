package api

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"hash/maphash"
	"strings"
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

var stripeSeed = maphash.MakeSeed()

func (s *stripes) lock(key string) (unlock func()) {
	mu := &s[maphash.String(stripeSeed, key)%uint64(len(s))]
	mu.Lock()
	return mu.Unlock
}

// roomNews tells other nodes that a room has changed, or that a line was said in it.
type roomNews struct {
	Code string    `json:"code"`
	Line *ChatLine `json:"line,omitempty"`
}

// listenToRooms has the rooms tell the API of their events, and ask it who is there.
func (a *API) listenToRooms() {
	a.Rooms.OnChange, a.Rooms.OnLine, a.Rooms.Present = a.publishRoom, a.publishLine, a.online
	if a.Node.HasPeers() {
		a.Rooms.Lag = presenceLag
	}
	a.spectators = a.Node.Roster("spectators", func(code string, _, _ int) {
		a.later(roomTopic(code), func(context.Context) { a.showRoom(code) })
	})
}

// publishRoom shows a room that has changed to its subscribers on every node.
func (a *API) publishRoom(code string) {
	a.relays.room(roomNews{Code: code})
	a.showRoom(code)
}

func (a *API) hearOfRoom(news roomNews) {
	if news.Line != nil {
		a.showLine(news.Code, *news.Line)
	} else {
		a.showRoom(news.Code)
	}
}

// followed reports whether a room has subscribers on this node.
func (a *API) followed(code string) bool {
	return len(a.hub.Subscribers(roomTopic(code)))+len(a.hub.Subscribers(watchTopic(code))) > 0
}

// showRoom shows a room to its subscribers on this node.
func (a *API) showRoom(code string) {
	if err := a.visitRoom(context.Background(), code, func(r room.Room, members, spectators []*hub.Conn) error {
		a.updateRoom(r, append(spectators, members...))
		return nil
	}); err != nil {
		a.missed("cannot publish a room", err)
	}
}

func (a *API) updateRoom(r room.Room, conns []*hub.Conn) {
	a.relays.mended.Delete(r.Code)
	a.hub.SendJSON(conns, "room.updated", encode(roomUpdated{a.wireRoom(r)}))
}

// visitRoom has show tell a room's subscribers of it. It reads the room anew, one caller
// at a time, so that the last event is the room as it is in whatever order two
// changes get here. Whoever has left hears of that, and then no more.
func (a *API) visitRoom(ctx context.Context, code string, show func(r room.Room, members, spectators []*hub.Conn) error) error {
	defer a.roomTurn.lock(code)()
	members, spectators := a.hub.Subscribers(roomTopic(code)), a.hub.Subscribers(watchTopic(code))
	if len(members)+len(spectators) == 0 {
		return nil
	}
	r, err := a.Rooms.Find(ctx, code)
	if err != nil && !errors.Is(err, room.ErrUnknown) {
		return err
	}
	if spectators, err = a.dismissSpectators(ctx, spectators, code, r); err == nil && r.ID != "" {
		err = show(r, members, spectators)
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
		c.SendJSON("room.dismissed", encode(roomDismissed{code, reason}))
	}
	return err
}

// mendRooms greets the subscribers of each room again, unless it is as it was the last time.
func (a *API) mendRooms(ctx context.Context) (failed error) {
	codes := map[string]bool{}
	for _, c := range a.hub.Subscribers(everyone) {
		for _, topic := range c.Topics() {
			if _, code, _ := strings.Cut(topic, " "); topic == roomTopic(code) || topic == watchTopic(code) {
				codes[code] = true
			}
		}
	}
	for code := range a.relays.mended.Range {
		if !codes[code.(string)] {
			a.relays.mended.Delete(code)
		}
	}
	for code := range codes {
		failed = cmp.Or(failed, a.visitRoom(ctx, code, func(r room.Room, members, spectators []*hub.Conn) error {
			return a.mendRoom(ctx, r, members, spectators)
		}))
	}
	return failed
}

func (a *API) mendRoom(ctx context.Context, r room.Room, members, spectators []*hub.Conn) error {
	lines, err := a.Rooms.Lines(ctx, r)
	if err != nil {
		return err
	}
	sum := sha256.Sum256(encode([]any{a.wireRoom(r), each(lines, wireLine)}))
	if last, _ := a.relays.mended.Load(r.Code); last == sum {
		return nil
	}
	for _, c := range members {
		if r.Has(c.User) {
			err = cmp.Or(err, a.greetMember(ctx, c, r, lines))
		}
	}
	for _, c := range spectators {
		err = cmp.Or(err, a.greetSpectator(ctx, c, r))
	}
	if err == nil {
		a.relays.mended.Store(r.Code, sum)
	}
	return err
}

// maxRejection bounds the text of a rejection that other nodes are told of. Its sender chooses the ids.
const maxRejection = 8 << 10

// A rejection is the refusal of a user's move.
type rejection struct {
	UserID string         `json:"userId"`
	Event  actionRejected `json:"event"`
}

// tellRefusal repeats the refusal of a move to its sender's connections, for
// clients that act over HTTP but show only what they hear.
func (a *API) tellRefusal(userID, matchID string, cmd match.Command, err error) {
	r, refused := errors.AsType[*refusal.Error](err)
	if !refused {
		return
	}
	news := rejection{userID, actionRejected{matchID, cmd.Prompt, r.Reason, r.Message}}
	if len(matchID)+len(cmd.Prompt)+len(r.Message) <= maxRejection {
		a.relays.rejection(news)
	}
	a.showRejection(news)
}

func (a *API) showRejection(r rejection) { a.hub.SendUser(r.UserID, "game.action_rejected", r.Event) }
