package rules_test

import (
	"regexp"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/gametest"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/load"
)

// FuzzText and FuzzJSON show that no file makes a panic or a hang, and that one
// which is accepted can be compiled, played and shown.
func FuzzText(f *testing.F) {
	for _, source := range seeds(f) {
		f.Add([]byte(source), []byte{})
	}
	f.Fuzz(func(t *testing.T, source, edits []byte) { survive(t, reword(source, edits, wordOrPhrase)) })
}

func FuzzJSON(f *testing.F) {
	for _, source := range seeds(f) {
		f.Add(place.ReplaceAll(asJSON(f, gametest.Design(f, source)), nil), []byte{})
	}
	f.Fuzz(func(t *testing.T, source, edits []byte) { survive(t, reword(source, edits, jsonValue)) })
}

var (
	slow  = regexp.MustCompile(`^faults/.*(endless|too|never)`)
	notes = regexp.MustCompile(`(?m)^#.*\n|^\n`)
	place = regexp.MustCompile(`,"at":\{[^{}]*\}`)

	// The first group of each is a part that another can stand in for.
	wordOrPhrase = []*regexp.Regexp{
		regexp.MustCompile(`([\w.]+|"[^"\n]*")`),
		regexp.MustCompile(`[=(,] ?([\w.]*(?:\([^()\n]*\)|\[[^][\n]*\])|[\w.]+|"[^"\n]*")`),
		regexp.MustCompile(`(?m)^ +(.*[^:,(\n])$`),
		regexp.MustCompile(` ([-+*%<>=!/]+|and|or|in) `),
	}
	jsonValue = []*regexp.Regexp{
		regexp.MustCompile(`":("(?:[^"\\]|\\.)*"|\d+|true)`),
		regexp.MustCompile(`"(?:value|target|initial)":("(?:[^"\\]|\\.)*")`),
		regexp.MustCompile(`(\{"kind":[^][{}]*\})`),
		regexp.MustCompile(`"(?:kind|function|name|owner|seenBy)":("\w*")`),
	}
)

func seeds(f *testing.F) []string {
	sources := samples(f)
	for _, s := range scripts(f, "behaviour") {
		if !slow.MatchString(s.name) {
			sources = append(sources, plain(s))
		}
	}
	return sources
}

// plain returns a script of testdata/behaviour as a short rule file.
func plain(s script) string {
	s.lines = slices.Clone(s.lines)
	for i, line := range s.lines {
		s.lines[i] = assertion.ReplaceAllString(line, `${1}announce("test", "", value = $2)`)
	}
	return notes.ReplaceAllString(s.text(), "")
}

// reword puts parts of a file in place of others, one for every five bytes of edits.
// Unlike a changed byte, that mostly gets past the parser.
func reword(source, edits []byte, parts []*regexp.Regexp) []byte {
	for edit := range slices.Chunk(edits[:min(len(edits)/5, 4)*5], 5) {
		if found := parts[int(edit[0])%len(parts)].FindAllSubmatchIndex(source, -1); found != nil {
			to, from := found[(int(edit[1])<<8|int(edit[2]))%len(found)], found[(int(edit[3])<<8|int(edit[4]))%len(found)]
			source = slices.Concat(source[:to[2]], source[from[2]:from[3]], source[to[3]:])
		}
	}
	return source
}

func survive(t *testing.T, source []byte) (played bool) {
	failedBefore := t.Failed()
	defer func() {
		if failure := recover(); failure != nil {
			t.Errorf("panic: %v\n%s\nthe file is\n%s", failure, debug.Stack(), source)
		} else if t.Failed() && !failedBefore {
			t.Logf("the file is\n%s", source)
		}
	}()
	design, problems := load.Design(source, load.About{})
	if (design == nil) != (problems.Err() != nil) {
		t.Fatalf("the design is %v, and the problems are %v", design, problems)
	}
	if design == nil {
		return false
	}
	game := gametest.Compile(t, design, rules.Setup{})
	for seed := range uint64(3) {
		s, fault := playAtRandom(t, game, seed, 30)
		for _, viewer := range []engine.Seat{0, engine.Referee} {
			s.View(viewer)
			for n := range s.Moves() + 1 {
				s.Step(viewer, n)
			}
		}
		if fault != nil {
			break
		}
	}
	return true
}
