package engine

import b "github.com/baize-games/baize/rules/bytecode"

// A melder answers the rules' own questions about combos. It has its own former, as
// a condition may ask while the legal moves are being listed.
type melder struct {
	former
	worth  []int64 // of each card
	melds  []int64 // the sets of all that the cards can form, end to end
	chosen []int   // where some of those start
	best   []int
	most   int64 // what the best are worth

	// visits has the most that was gained on the way to some cards being left. It is
	// a cache, keyed by a hash of those cards and the number of the search.
	visits   *[1 << 12]visit
	searches uint64
}

type visit struct {
	key   uint64
	worth int64
}

// meld carries out Form and Partition, at a step for each piece of work.
func (s *State) meld(in *b.Instruction) (cost int, t trap) {
	if s.melder == nil {
		s.melder = new(melder)
	}
	m, forming, cards := s.melder, &s.program.Formings[in.C], s.set(in.B)
	m.start(s, forming, 0, cards)
	if in.Op == b.Form {
		strongest := b.Combo(b.None)
		for _, sh := range m.list(b.None, cards.len()) {
			if sh.combo.Power() > strongest.Power() {
				strongest = sh.combo
			}
		}
		s.regs[in.A] = int64(strongest)
	} else {
		m.worth = s.regs[forming.Worth:]
		m.partition()
		s.regs[in.A] = int64(len(m.best))
		for i, start := range m.best {
			copy(s.set(in.A+1+b.Reg(i*m.words)), m.melds[start:])
		}
	}
	if m.work < 0 {
		return 0, trapSteps
	}
	return formingWork - m.work, noTrap
}

// partition finds the melds with no card in common that are worth most.
func (m *melder) partition() {
	var all, meld cardBuffer
	m.melds, m.chosen, m.best, m.most = m.melds[:0], m.chosen[:0], m.best[:0], 0
	shapes := m.list(b.None, anySize)
	for i := range shapes {
		m.fill(&shapes[i], nil, func(cards []Card) bool {
			clear(meld[:])
			for _, card := range cards {
				cardSet(meld[:]).add(card)
			}
			cardSet(all[:]).join(meld[:])
			m.melds, m.work = append(m.melds, meld[:m.words]...), m.work-len(cards)
			return m.work >= 0
		})
	}
	if m.searches++; m.visits == nil {
		m.visits = new([1 << 12]visit)
	}
	m.cover(all, 0)
}

// promising reports whether the search could do better from here than it has.
func (m *melder) promising(left cardSet, worth int64) bool {
	if worth+m.worthOf(left, 0) <= m.most {
		return false
	}
	var hash uint64
	for _, word := range left {
		hash = scramble(hash + uint64(word))
	}
	// Where an entry goes does not depend on the search, so neither does the work.
	here, earlier := visit{hash ^ scramble(m.searches), worth}, &m.visits[hash%uint64(len(m.visits))]
	if earlier.key == here.key && earlier.worth >= worth {
		return false
	}
	*earlier = here
	return true
}

// cover tries the lowest of the cards that are left in each meld, and then in none.
func (m *melder) cover(buffer cardBuffer, worth int64) {
	if worth > m.most {
		m.best, m.most = append(m.best[:0], m.chosen...), worth
	}
	for left := cardSet(buffer[:m.words]); m.work >= 0 && m.promising(left, worth); left.remove(left.nth(0)) {
		lowest := left.nth(0)
		for start := 0; start < len(m.melds); start += m.words {
			meld := cardSet(m.melds[start:][:m.words])
			if m.work--; meld.has(lowest) && meld.within(left) {
				rest := buffer
				cardSet(rest[:m.words]).drop(meld)
				m.chosen = append(m.chosen, start)
				m.cover(rest, worth+m.worthOf(meld, -maxWorth))
				m.chosen = m.chosen[:len(m.chosen)-1]
			}
		}
	}
}

// maxWorth keeps the sum over all cards from overflowing.
const maxWorth = 1 << 50

// worthOf adds up what cards are worth, counting none as less than least.
func (m *melder) worthOf(cards cardSet, least int64) (sum int64) {
	for card := range cards.all() {
		sum += min(max(m.worth[card], least), maxWorth)
	}
	return sum
}
