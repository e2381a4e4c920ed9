package engine

import b "github.com/baize-games/baize/rules/bytecode"

// A memo remembers the verdicts of pure conditions. It is a cache: a new entry
// replaces whatever had its place. Entries are told apart by a 64-bit hash, and
// since a submitted move is always judged afresh, a collision could at worst
// mislead a bot.
type memo struct {
	bySize  *[64]memoEntry // verdicts that looked at no card
	byCards *[1 << 14]memoEntry
}

type memoEntry struct {
	key uint64
	verdict
}

func (m *memo) recall(condition *b.Condition, cards []Card) (verdict, bool) {
	if m.bySize == nil {
		m.bySize = new([64]memoEntry)
	}
	key := sizeKey(condition, len(cards))
	entry := &m.bySize[key%uint64(len(m.bySize))]
	if entry.key != key && m.byCards != nil {
		key = cardsKey(key, condition, cards)
		entry = &m.byCards[key%uint64(len(m.byCards))]
	}
	return entry.verdict, entry.key == key
}

// remember follows a recall.
func (m *memo) remember(condition *b.Condition, cards []Card, v verdict) {
	key := sizeKey(condition, len(cards))
	if !v.looked {
		m.bySize[key%uint64(len(m.bySize))] = memoEntry{key, v}
		return
	}
	if m.byCards == nil {
		m.byCards = new([1 << 14]memoEntry)
	}
	key = cardsKey(key, condition, cards)
	m.byCards[key%uint64(len(m.byCards))] = memoEntry{key, v}
}

// sizeKey gives the sizes of one condition neighbouring places. It is never 0.
func sizeKey(condition *b.Condition, size int) uint64 {
	return uint64(condition.Entry+1)*1031 + uint64(size)
}

func cardsKey(key uint64, condition *b.Condition, cards []Card) uint64 {
	for _, card := range cards {
		key = scramble(key) + uint64(condition.Kinds.Of(int16(card)))
	}
	return scramble(key) | 1<<63
}
