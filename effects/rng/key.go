package rng

import (
	"strconv"
	"unicode/utf8"
)

// A Part is one piece of a key.
type Part struct {
	text     string
	number   int64
	isNumber bool
}

// Str is the part str(<length>,<text>). The length counts Unicode characters.
func Str(text string) Part { return Part{text: text} }

// Int is the part int(<n>).
func Int[N ~int | ~int64](n N) Part { return Part{number: int64(n), isNumber: true} }

// Key joins parts with "|". Different parts never give the same key.
func Key(parts ...Part) string {
	key := make([]byte, 0, 128)
	for i, part := range parts {
		if i > 0 {
			key = append(key, '|')
		}
		if part.isNumber {
			key = strconv.AppendInt(append(key, "int("...), part.number, 10)
		} else {
			key = strconv.AppendInt(append(key, "str("...), int64(utf8.RuneCountInString(part.text)), 10)
			key = append(append(key, ','), part.text...)
		}
		key = append(key, ')')
	}
	return string(key)
}
