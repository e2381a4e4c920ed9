package api

import (
	"slices"

	"github.com/baize-games/baize/internal/hub"
	"github.com/baize-games/baize/internal/match"
)

func roomTopic(code string) string  { return "room " + code }
func watchTopic(code string) string { return "watch " + code }
func matchTopic(id string) string   { return "match " + id }

// publishMatch sends each player their own view, and spectators the public one.
func (a *API) publishMatch(change match.Change) {
	a.show(a.hub.Subscribers(watchTopic(change.RoomCode)), change, match.Anyone)
	inRoom, inMatch := roomTopic(change.RoomCode), matchTopic(change.ID)
	for _, userID := range change.Audience {
		a.show(slices.DeleteFunc(a.hub.Conns(userID), func(c *hub.Conn) bool { return !c.Follows(inRoom, inMatch) }), change, userID)
	}
}

// show tells one viewer's connections of a change.
func (a *API) show(conns []*hub.Conn, change match.Change, viewerID string) {
	var brief, whole []*hub.Conn
	for _, c := range conns {
		if c.Follows(changesOnly) {
			brief = append(brief, c)
		} else {
			whole = append(whole, c)
		}
	}
	if brief != nil {
		if progress, ok := change.Progress(viewerID); ok {
			a.hub.Send(brief, "game.changed", hub.Frequent{Data: wireChanges(change.ID, &progress)})
			conns = whole
		}
	}
	if len(conns) == 0 {
		return
	}
	view, ok := change.View(viewerID)
	if !ok {
		return
	}
	snapshot, event := a.snapshot(view), "game.updated"
	if change.News == match.Started {
		event = "game.started"
	}
	a.hub.Send(conns, event, hub.Frequent{Data: &snapshot})
	switch {
	case change.News == match.Repeated:
	case view.Over():
		a.hub.Send(whole, "game.finished", hub.Frequent{Data: &snapshot})
	case slices.ContainsFunc(view.Prompts, func(p match.Prompt) bool { return p.New && p.Seat == view.Viewer }):
		a.hub.Send(whole, "game.pending_action", snapshot.PendingAction)
	}
}
