package datafile

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/baize-games/baize/internal/refusal"
)

// Text is a name or a description in each language.
type Text struct {
	En string `json:"en"`
	Zh string `json:"zh"`
}

// MaxNumber bounds the content's numbers, so that a product of two fits an int64.
const MaxNumber = 1_000_000_000

// A Checker collects the mistakes in content. A path is written as in realms[2].name.en.
type Checker struct{ mistakes []Mistake }

// Fail notes a mistake.
func (k *Checker) Fail(path, format string, args ...any) {
	k.mistakes = append(k.mistakes, Mistake{Path: path, Message: fmt.Sprintf(format, args...)})
}

// Within checks that low <= n <= high.
func (k *Checker) Within[N ~int | ~int64 | ~float64](path string, n, low, high N) {
	if n < low || n > high {
		k.Fail(path, "must be from %s to %s, not %s", plain(low), plain(high), plain(n))
	}
}

// plain writes a number as a person would, with no exponent.
func plain(n any) string {
	if f, ok := n.(float64); ok {
		return strconv.FormatFloat(f, 'f', -1, 64)
	}
	return fmt.Sprint(n)
}

// Text checks that a name or description is there in both languages.
func (k *Checker) Text(path string, t Text) {
	k.Line(path+".en", t.En, 500)
	k.Line(path+".zh", t.Zh, 500)
}

// Line checks that s is one line, and not a blank one.
func (k *Checker) Line(path, s string, limit int) {
	if refusal.CheckLine("", strings.TrimSpace(s), limit) != nil {
		k.Fail(path, "must be one line of 1 to %d characters", limit)
	}
}

// List checks that a list has from least to 1,000 entries, each with a key of its own
// in the named field, and then has check look at each.
func (k *Checker) List[T any](path string, entries []T, least int, field string, key func(T) string, check func(path string, entry T)) {
	if len(entries) < least || len(entries) > 1000 {
		k.Fail(path, "must have from %d to 1000 entries, not %d", least, len(entries))
	}
	seen := map[string]bool{}
	for i, entry := range entries {
		at := fmt.Sprintf("%s[%d]", path, i)
		k.Line(at+"."+field, key(entry), 64)
		if seen[key(entry)] {
			k.Fail(at+"."+field, "%q is in this list twice", key(entry))
		}
		seen[key(entry)] = true
		check(at, entry)
	}
}
