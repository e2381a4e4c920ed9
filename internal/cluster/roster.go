package cluster

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
)

// ErrFull refuses one entry too many.
var ErrFull = errors.New("there is no place left")

// A Roster says who is present under each key, on all nodes together. It is read from
// memory, and a node without peers has nothing else.
//
// A member counts once under a key, however many entries they have there. Entries whose
// member is empty count one each. Keys and members are ids, never a client's text, and a key
// should hold a few hundred members at most.
//
// A node's entries go with its lease. If it comes back it restores them all, even
// where others have taken their places meanwhile.
type Roster struct {
	node *Node
	name string

	mu   sync.RWMutex
	keys map[string]crowd // none is empty
	outbox
	mirror
}

// A crowd is all that is under one key.
type crowd []tally

// A tally is how many entries a member has on one node.
type tally struct {
	node    string // here, or another's id
	member  string
	entries int
}

// here stands for the roster's own node.
const here = ""

// A place is a member under a key.
type place struct {
	Key    string `json:"key"`
	Member string `json:"member,omitempty"`
}

// Roster returns the roster with a name, which a node must ask for only once. Unless it is nil,
// onChange hears of each change of a count that other nodes cause from now on, in order.
// It must be quick.
func (n *Node) Roster(name string, onChange func(key string, before, after int)) *Roster {
	r := &Roster{node: n, name: name, keys: map[string]crowd{}}
	if n.HasPeers() {
		r.unsent = map[place]bool{}
		r.follow(onChange)
	}
	return r
}

// Enter adds an entry, and returns the key's count. Other nodes see it a moment later.
func (r *Roster) Enter(key, member string) (count int) { return r.change(place{key, member}, +1) }

// Leave takes away an entry that was made on this node, and returns the key's count.
func (r *Roster) Leave(key, member string) (count int) { return r.change(place{key, member}, -1) }

// Admit adds an entry, unless the key's count would pass a limit: then it returns ErrFull,
// however many nodes ask at once. The news is on its way to them by the time it returns.
func (r *Roster) Admit(ctx context.Context, key, member string, limit int) error {
	if r.node.HasPeers() {
		return r.claim(ctx, place{key, member}, limit)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if c := r.keys[key]; c.count() >= limit && (member == "" || !c.has(member)) {
		return ErrFull
	}
	r.add(here, place{key, member}, +1)
	return nil
}

// Count returns how many are under a key.
func (r *Roster) Count(key string) int {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return r.keys[key].count()
}

// Has reports whether a member is under a key.
func (r *Roster) Has(key, member string) bool {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return r.keys[key].has(member)
}

// Len returns how many keys have anyone.
func (r *Roster) Len() int {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return len(r.keys)
}

// Keys returns the keys that have anyone, in no particular order.
func (r *Roster) Keys() []string {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return slices.Collect(maps.Keys(r.keys))
}

func (r *Roster) change(p place, by int) (count int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.add(here, p, by)
	if r.node.HasPeers() {
		r.unsent[p] = true
		r.wake()
	}
	return r.keys[p.Key].count()
}

// add changes a node's entries at a place. The caller holds mu.
func (r *Roster) add(node string, p place, by int) { r.set(node, p, r.entries(node, p)+by) }

// entries returns how many a node has at a place. The caller holds mu.
func (r *Roster) entries(node string, p place) int {
	c := r.keys[p.Key]
	if i := c.index(node, p.Member); i >= 0 {
		return c[i].entries
	}
	return 0
}

// set says how many entries a node has at a place. The caller holds mu.
func (r *Roster) set(node string, p place, entries int) {
	c := r.keys[p.Key]
	switch i := c.index(node, p.Member); {
	case i < 0 && entries <= 0:
	case i < 0:
		// A member's tallies stay side by side, for count.
		at := max(0, slices.IndexFunc(c, func(t tally) bool { return t.member == p.Member }))
		r.keys[p.Key] = slices.Insert(c, at, tally{node, p.Member, entries})
	case entries > 0:
		c[i].entries = entries
	case len(c) == 1:
		delete(r.keys, p.Key)
	default:
		r.keys[p.Key] = slices.Delete(c, i, i+1)
	}
}

// placesOf returns where a node has entries. The caller holds mu.
func (r *Roster) placesOf(node string) (places []place) {
	for key, c := range r.keys {
		for _, t := range c {
			if t.node == node {
				places = append(places, place{key, t.member})
			}
		}
	}
	return places
}

func (c crowd) index(node, member string) int {
	return slices.IndexFunc(c, func(t tally) bool { return t.node == node && t.member == member })
}

func (c crowd) has(member string) bool {
	return slices.ContainsFunc(c, func(t tally) bool { return t.member == member })
}

func (c crowd) count() (n int) {
	for i, t := range c {
		if t.member == "" {
			n += t.entries
		} else if i == 0 || c[i-1].member != t.member {
			n++
		}
	}
	return n
}
