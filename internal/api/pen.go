package api

import (
	"encoding/json/jsontext"
	"strconv"

	fastjson "github.com/goccy/go-json"
)

// A pen appends JSON to its text. Each method first puts what goes before the value, as it is given.
type pen struct{ text []byte }

func (p *pen) put(before string) { p.text = append(p.text, before...) }

func (p *pen) raw(before string, value []byte) { p.text = append(append(p.text, before...), value...) }

func (p *pen) quote(before, s string) {
	p.text, _ = jsontext.AppendQuote(append(p.text, before...), s) // it replaces what is not UTF-8
}

// token is quote for the server's own words and ids, which have nothing to escape.
func (p *pen) token(before, s string) {
	p.text = append(append(append(append(p.text, before...), '"'), s...), '"')
}

func (p *pen) number[N ~int | ~int64](before string, n N) {
	p.text = strconv.AppendInt(append(p.text, before...), int64(n), 10)
}

func (p *pen) truth(before string, b bool) { p.text = strconv.AppendBool(append(p.text, before...), b) }

func (p *pen) list[T any](before string, items []T, write func(*T)) {
	p.text = append(append(p.text, before...), '[')
	for i := range items {
		if i > 0 {
			p.text = append(p.text, ',')
		}
		write(&items[i])
	}
	p.text = append(p.text, ']')
}

func (p *pen) other(before string, v any) { p.raw(before, encode(v)) }

// encode is for values that are sent often, and cannot fail. It is quicker than the standard
// library, but knows nothing of json/v2's tags and methods.
func encode[T any](v T) Written[T] {
	text, _ := fastjson.Marshal(v)
	return text
}

// These three write nothing for an empty value.

func (p *pen) nonempty(before, s string) {
	if s != "" {
		p.quote(before, s)
	}
}

func (p *pen) nonzero(before string, n int) {
	if n != 0 {
		p.number(before, n)
	}
}

func (p *pen) some[T any](before string, items []T, write func(*T)) {
	if len(items) > 0 {
		p.list(before, items, write)
	}
}
