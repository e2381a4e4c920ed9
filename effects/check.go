package effects

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A Mistake is something wrong in [Data], at a path such as "equipment[2].slot".
type Mistake struct{ Path, Problem string }

func (m Mistake) Error() string { return m.Path + ": " + m.Problem }

// Mistakes is every mistake that was found, in order.
type Mistakes []Mistake

func (list Mistakes) Error() string {
	lines := make([]string, len(list))
	for i, m := range list {
		lines[i] = m.Error()
	}
	return strings.Join(lines, "\n")
}

// Limits that keep every product of factors finite, and every sum of money far from overflow.
const (
	maxFactor    = 10
	maxAmount    = 1_000_000_000
	maxModifiers = 12
	maxLevel     = 10
	// MaxSpeed is the most phases that an attacker can have before bonuses.
	MaxSpeed = 30
)

var keyPattern = regexp.MustCompile(`^[a-z][a-z0-9_]{0,39}$`)

// A place is a position in the data, at which mistakes are noted.
type place struct {
	path  string
	found *Mistakes
}

func (p place) field(name string) place {
	return place{strings.TrimPrefix(p.path+"."+name, "."), p.found}
}

func (p place) index(i int) place { return place{fmt.Sprintf("%s[%d]", p.path, i), p.found} }

func (p place) require(ok bool, format string, args ...any) {
	if !ok {
		*p.found = append(*p.found, Mistake{p.path, fmt.Sprintf(format, args...)})
	}
}

func within[N cmp.Ordered](p place, n, least, most N) {
	p.require(n >= least && n <= most, "%v is not from %v to %v", n, least, most)
}

// oneOf returns the position of a name among those allowed, or 0 after noting the mistake.
func (p place) oneOf(name string, allowed []string) uint8 {
	p.require(slices.Contains(allowed, name), "%q is not one of %s", name, strings.Join(allowed, ", "))
	i, _ := parse[uint8](allowed, name)
	return i
}

// factor returns a factor, which is 1 if it was left out.
func (p place) factor(f *float64) float64 {
	if f == nil {
		return 1
	}
	within(p, *f, 0, maxFactor)
	return *f
}

func (p place) label(l Label) {
	p.field("en").require(strings.TrimSpace(l.En) != "", "the English is missing")
	p.field("zh").require(strings.TrimSpace(l.Zh) != "", "the Chinese is missing")
}
