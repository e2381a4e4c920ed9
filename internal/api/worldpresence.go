package api

import (
	"encoding/json"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/baize-games/baize/internal/cluster"
	"github.com/baize-games/baize/internal/limit"
	"github.com/baize-games/baize/internal/world"
)

// A census knows which characters are online on any node. Each node tells its own connections
// when one comes or goes, so each hears of it once, even if the character's node has died.
type census struct {
	// Its keys are a world.Presence in JSON, so that no node need look a character up.
	roster *cluster.Roster
	// N players who arrive together would cost N² messages, so beyond these limits
	// they come and go unannounced. They refuse nobody, and so are never lifted.
	joins, ownJoins *limit.Limiter
	headcount       func() int // of the connections that are told
	tell            func(world.Event)

	// door keeps joins and quits in order. It is taken before mu, and held while they are sent.
	door   sync.Mutex
	mu     sync.RWMutex
	online map[int64]*stay
}

// A stay lasts from a character's first connection to its last.
type stay struct {
	keys      []string // more than one if it connected again after a breakthrough
	announced bool     // its join was, so its quit will be
}

func newCensus(node *cluster.Node, headcount func() int, tell func(world.Event)) *census {
	c := &census{
		joins: limit.New(100, 250*time.Millisecond), ownJoins: limit.New(10, 10*time.Second),
		headcount: headcount, tell: tell, online: map[int64]*stay{},
	}
	c.door.Lock()
	defer c.door.Unlock()
	c.roster = node.Roster("world", func(key string, _, _ int) { c.review(key) })
	for _, key := range c.roster.Keys() {
		c.update(key, func(int64) bool { return true })
	}
	return c
}

func (c *census) Online(id int64) bool {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.online[id] != nil
}

func (c *census) Some(n int) (ids []int64) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	for id := range c.online {
		if len(ids) == n {
			break
		}
		ids = append(ids, id)
	}
	return ids
}

// enter puts a character on the roster, and returns its key there. A review must follow.
func (c *census) enter(who world.Presence) string {
	key, _ := json.Marshal(who) // of strings and a number
	c.roster.Enter(string(key), "")
	return string(key)
}

// review sends whatever news follows from what the roster now says of a key.
func (c *census) review(key string) {
	c.door.Lock()
	defer c.door.Unlock()
	if news := c.update(key, c.mayAnnounce); news != nil {
		c.tell(*news)
	}
}

func (c *census) mayAnnounce(id int64) bool {
	return pay(append(toll(c.joins, c.headcount()/joinAudience), charge{c.ownJoins, strconv.FormatInt(id, 10)})...) == nil
}

// update is for one who holds the door.
func (c *census) update(key string, mayAnnounce func(id int64) bool) *world.Event {
	var who world.Presence
	if json.Unmarshal([]byte(key), &who) != nil {
		return nil
	}
	present := c.roster.Count(key) > 0
	c.mu.Lock()
	defer c.mu.Unlock()
	s := c.online[who.PlayerID]
	switch {
	case s == nil && present:
		s = &stay{[]string{key}, mayAnnounce(who.PlayerID)}
		if c.online[who.PlayerID] = s; s.announced {
			return &world.Event{Type: "player_join", Data: who}
		}
	case s != nil:
		if s.keys = slices.DeleteFunc(s.keys, func(other string) bool { return other == key }); present {
			s.keys = append(s.keys, key)
		}
		if len(s.keys) > 0 {
			break
		}
		if delete(c.online, who.PlayerID); s.announced {
			return &world.Event{Type: "player_quit", Data: who.Person}
		}
	}
	return nil
}
