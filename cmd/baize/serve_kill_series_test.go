package main

import (
	"net/http"
	"testing"

	"github.com/coder/websocket/wsjson"

	"github.com/baize-games/baize/internal/api"
	"github.com/baize-games/baize/internal/server/servertest"
)

// bidding has one move for each player, and hides nothing, so that a move can be taken back.
const bidding = `
game("Bidding", players = 2)
player(score = 0)

def main():
    for p in players:
        p.score = ask(p, "Bid", action("say", n = number(1, 9))).n
`

// The stages of a game in a series, each named for what is to be done next.
const (
	toCreate = iota
	toJoin
	toReady
	toStart
	toBlunder
	toAsk
	toAgree
	toBid
	toOutbid
	toLeave
	toClose
	stages
)

// A series plays such games, each in a room of its own. The host takes back a bid of 9 and
// bids 1, and so loses to a bid of 2 unless the take-back has been lost.
type series struct {
	*servertest.Table
	ruleID   string
	done     int // stages that have been acknowledged, in all games
	prompt   string
	listener *listener
}

func newSeries(t *testing.T, url string) *series {
	players := []*servertest.Client{servertest.Guest(t, url, "Host"), servertest.Guest(t, url, "Guest")}
	_, ruleID := players[0].Publish(bidding, 2)
	return &series{Table: &servertest.Table{Players: players}, ruleID: ruleID}
}

// past returns in how many games a stage has been done.
func (s *series) past(stage int) int { return (s.done + stages - 1 - stage) / stages }

func (s *series) connect() *listener {
	query := ""
	if s.MatchID != "" {
		query = "sessionId=" + s.MatchID
	}
	s.listener = newListener(s.Players[1], query)
	return s.listener
}

func (s *series) send() (servertest.Reply, error) {
	host, guest, match := s.Players[0], s.Players[1], "POST /games/"+s.MatchID
	say := func(player *servertest.Client, n int) (servertest.Reply, error) {
		return player.Try(match+"/actions/"+s.prompt, servertest.JSON{"action": "say", "values": servertest.JSON{"n": n}})
	}
	switch s.done % stages {
	case toCreate:
		return host.Try("POST /room/create", servertest.JSON{"ruleId": s.ruleID, "roundTime": 0})
	case toJoin:
		return guest.Try("POST /room/join", servertest.JSON{"code": s.Code})
	case toReady:
		return guest.Try("POST /room/current/ready", servertest.JSON{"isReady": true})
	case toStart:
		return host.Try("POST /room/current/start", servertest.JSON{})
	case toBlunder:
		reply, err := host.Try("GET /games/"+s.MatchID, nil)
		if reply.Status != http.StatusOK || err != nil {
			return reply, err
		}
		s.note(servertest.Data[servertest.Snapshot](host.T, reply.Body))
		return say(host, 9)
	case toAsk:
		return host.Try(match+"/take-backs/1", nil)
	case toAgree:
		return guest.Try(match+"/take-backs/1/answer", servertest.JSON{"agree": true})
	case toBid:
		return say(host, 1)
	case toOutbid:
		return say(guest, 2)
	case toLeave:
		return guest.Try("POST /room/leave", nil)
	}
	return host.Try("POST /room/leave", nil)
}

func (s *series) note(view servertest.Snapshot) {
	if len(view.Prompts) > 0 {
		s.prompt = view.Prompts[0].ActionID
	}
}

func (s *series) step(t *testing.T) outcome {
	reply, err := s.send()
	if got := judge(t, reply, err); got != acknowledged {
		return got
	}
	switch stage := s.done % stages; {
	case stage == toCreate:
		s.Code = servertest.Data[api.Room](t, reply.Body).Code
	case stage == toStart:
		s.MatchID = servertest.Data[api.Room](t, reply.Body).GameSessionID
		_ = wsjson.Write(t.Context(), s.listener.Conn, servertest.JSON{"type": "game.subscribe", "data": servertest.JSON{"sessionId": s.MatchID}})
	case stage >= toBlunder && stage <= toOutbid:
		s.note(servertest.Data[servertest.Snapshot](t, reply.Body))
	}
	s.done++
	return acknowledged
}

// observe returns the stage that the server has reached.
func (s *series) observe() int {
	room := servertest.Call[*api.Room](s.Players[0], "GET /room/current", nil)
	if room == nil {
		return toCreate
	}
	s.Code = room.Code
	switch alone := len(room.Players) == 1; {
	case room.GameSessionID != "" && alone:
		return toClose
	case room.GameSessionID != "":
	case alone:
		return toJoin
	case !room.Players[1].IsReady:
		return toReady
	default:
		return toStart
	}
	s.MatchID = room.GameSessionID
	view := s.Players[0].Look(s.MatchID)
	s.note(view)
	if view.TakeBack.Request == nil {
		return toBlunder + view.Version
	}
	return toAsk + view.Version // the take-back makes a version too
}

func (s *series) resume(t *testing.T) (stored bool) {
	found := s.observe()
	if stored = found == (s.done+1)%stages; stored {
		s.done++
	}
	if found != s.done%stages {
		t.Fatalf("room %s was acknowledged at stage %d, but is at stage %d", s.Code, s.done%stages, found)
	}
	for seat, player := range s.Players {
		var total api.GameStatistics
		if games := servertest.Call[[]api.GameStatistics](player, "GET /statistics", nil); len(games) > 0 {
			total = games[0]
		}
		if ended := s.past(toOutbid); total.Played != ended || total.Won != seat*ended {
			t.Fatalf("the guest has won all of %d games, but %s has %+v", ended, player.Username, total)
		}
	}
	return stored
}
