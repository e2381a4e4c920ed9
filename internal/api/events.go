package api

import (
	"slices"

	"github.com/baize-games/baize/internal/hub"
	"github.com/baize-games/baize/internal/match"
)

func roomTopic(code string) string  { return "room " + code }
func watchTopic(code string) string { return "watch " + code }
func matchTopic(id string) string   { return "match " + id }

// fewConns is how many connections can be listed with no allocation.
const fewConns = 8

// publishMatch sends each player their own view, and spectators the public one.
func (a *API) publishMatch(change match.Change) {
	var inRoom, own [fewConns]*hub.Conn
	a.show(a.hub.AppendSubscribers(own[:0], watchTopic(change.RoomCode)), &change, match.Anyone)
	following := a.hub.AppendSubscribers(a.hub.AppendSubscribers(inRoom[:0], roomTopic(change.RoomCode)), matchTopic(change.ID))
	for userID := range change.Audience {
		conns := own[:0]
		for _, c := range following {
			if c.User == userID && !slices.Contains(conns, c) {
				conns = append(conns, c)
			}
		}
		a.show(conns, &change, userID)
	}
}

// show tells one viewer's connections of a change.
func (a *API) show(conns []*hub.Conn, change *match.Change, viewerID string) {
	var some, others [fewConns]*hub.Conn
	brief, whole := some[:0], others[:0]
	for _, c := range conns {
		if c.TakesChanges {
			brief = append(brief, c)
		} else {
			whole = append(whole, c)
		}
	}
	if len(brief) > 0 && a.showChanges(brief, change, viewerID) {
		conns = whole
	}
	if len(conns) > 0 {
		a.showWhole(conns, whole, change, viewerID)
	}
}

// showChanges reports false if a snapshot has to go instead.
func (a *API) showChanges(conns []*hub.Conn, change *match.Change, viewerID string) bool {
	t := newTeller(seating{})
	defer t.release()
	if !change.Progress(viewerID, &t.progress) {
		return false
	}
	t.changes(change.ID)
	if mover, ok := change.Sender.(*mover); ok && mover.userID == viewerID {
		conns = mover.relieve(conns, t.text)
	}
	a.hub.SendJSON(conns, "game.changed", t.text)
	return true
}

// showWhole sends a snapshot, and to some of the connections the events that repeat it or a part of it.
func (a *API) showWhole(conns, whole []*hub.Conn, change *match.Change, viewerID string) {
	view, ok := change.View(viewerID)
	if !ok {
		return
	}
	t, event := newTeller(seating{}), "game.updated"
	defer t.release()
	if change.News == match.Started {
		event = "game.started"
	}
	t.snapshot(&view, a.online)
	a.hub.SendJSON(conns, event, t.text)
	switch {
	case change.News == match.Repeated || len(whole) == 0:
	case view.Over():
		a.hub.SendJSON(whole, "game.finished", t.text)
	case slices.ContainsFunc(view.Prompts, func(p match.Prompt) bool { return p.New && p.Seat == view.Viewer }):
		t.text = t.text[:0]
		t.pending(&view)
		a.hub.SendJSON(whole, "game.pending_action", t.text)
	}
}
