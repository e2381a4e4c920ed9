package engine

import "sync"

// Glimpse calls look, during which the state's views, steps, prompts and differences are made
// in borrowed memory. None of them may be used once look returns. It is for a caller that
// shows every move of many matches, where their garbage would cost more than making them.
func (s *State) Glimpse(look func()) {
	p := pads.Get().(*pad)
	s.borrowed = p
	defer func() {
		s.borrowed = nil
		p.cards.used, p.events.used, p.splices.used, p.variables.used, p.actions.used, p.picks.used = 0, 0, 0, 0, 0, 0
		pads.Put(p)
	}()
	look()
}

// A pad has room for the parts that most views are made of.
type pad struct {
	cards     stock[CardView]
	events    stock[Event]
	splices   stock[Splice]
	variables stock[Changed[Variable]]
	actions   stock[Action]
	picks     stock[Pick]
}

var pads = sync.Pool{New: func() any {
	return &pad{
		stockOf[CardView](1024), stockOf[Event](128), stockOf[Splice](128), stockOf[Changed[Variable]](64), stockOf[Action](32), stockOf[Pick](16),
	}
}}

// noPad has no room, and so never changes.
var noPad pad

func (s *State) pad() *pad {
	if s.borrowed == nil {
		return &noPad
	}
	return s.borrowed
}

// A stock hands out parts of one slice, and then new memory.
type stock[T any] struct {
	items []T
	used  int
}

func stockOf[T any](size int) stock[T] { return stock[T]{items: make([]T, size)} }

// take returns n items, which the caller must overwrite.
func (k *stock[T]) take(n int) []T {
	if n == 0 || n > len(k.items)-k.used {
		return make([]T, n)
	}
	k.used += n
	return k.items[k.used-n : k.used : k.used]
}

// add is append for a list that starts as nil, and is likely to reach a length.
func (k *stock[T]) add(list []T, likely int, item T) []T {
	if list == nil {
		list = k.take(likely)[:0]
	}
	return append(list, item)
}
