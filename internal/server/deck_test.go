package server

import (
	"strings"
	"testing"

	"github.com/baize-games/baize/rules/deck"
)

func TestDecksComeAndGoAsCSV(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann := f.guest("Ann")
	sender := ann.With("Content-Type", "text/csv")
	const read, write = "POST /studio/deck/import", "POST /studio/deck/export"
	const table = `{"properties":[{"name":"title","kind":"text"}],"cards":[{"copies":2,"values":["=龙"]}]}`
	follow(t, []step{
		{sender, read, "Title;Qty\r\n=龙;2\r\n", 200, has(table)},
		{ann, write, table, 200, has(`title,copies\r\n'=龙,2\r\n`)},
		{sender, read, "title\n\xc1\xfa\n", 422, has("deck_not_unicode", "Line 2")},
		{sender, read, strings.Repeat("\n", deck.MaxBytes), 422, has("deck_empty")},
		{sender, read, strings.Repeat("\n", deck.MaxBytes+1), 413, has("too_large")},
		{ann, write, strings.Replace(table, `"text"`, `"number"`, 1), 400, has("malformed", "card 1")},
		{f.stranger(), read, "title\na\n", 401, nil},
		{f.stranger(), write, table, 401, nil},
	})
}
