package store

import (
	"database/sql/driver"
	"regexp"
	"slices"
	"strconv"
)

// SQLite gives a placeholder the type of its argument, and ignores an argument that has no
// placeholder. PostgreSQL guesses types from the query alone, so that "$1 > 0" overflows at
// 32 bits, and refuses a spare argument. This file makes it behave as SQLite does.

// CheckNamedValue reduces an argument to a basic type, and leaves to pgx what has none, such as a list.
//
// PostgreSQL's text cannot hold a NUL or invalid UTF-8, so they become U+FFFD. Features refuse
// them in what users write; an id that has them then matches nothing.
func (*pgConn) CheckNamedValue(arg *driver.NamedValue) error {
	value, err := driver.DefaultParameterConverter.ConvertValue(arg.Value)
	if err != nil {
		if _, own := arg.Value.(driver.Valuer); own {
			return err
		}
		return nil
	}
	if text, ok := value.(string); ok {
		value = storable(text)
	}
	arg.Value = value
	return nil
}

var casts = [...]string{"", "::bigint", "::float8", "::boolean", "::text"}

// castOf indexes casts. Bytes get none, as they may be meant for a text column.
func castOf(value driver.Value) byte {
	switch value.(type) {
	case int64:
		return 1
	case float64:
		return 2
	case bool:
		return 3
	case string:
		return 4
	}
	return 0
}

// bindings remembers how a connection has rewritten each query for each list of types.
type bindings map[signature]binding

type signature struct{ query, casts string }

type binding struct {
	query string
	used  []int // the arguments that it takes, in order
}

var placeholder = regexp.MustCompile(`\$[1-9]\d*`)

// bind casts each placeholder to its argument's type, and drops the arguments that have none.
func (known bindings) bind(query string, args []driver.NamedValue) (string, []driver.NamedValue) {
	if len(args) == 0 {
		return query, nil
	}
	types := make([]byte, len(args))
	for i, arg := range args {
		types[i] = castOf(arg.Value)
	}
	key := signature{query, string(types)}
	b, ok := known[key]
	if !ok {
		if b = rewrite(key); len(known) < mostPrepared {
			known[key] = b
		}
	}
	used := make([]driver.NamedValue, len(b.used))
	for i, from := range b.used {
		used[i] = args[from]
	}
	return b.query, used
}

func rewrite(s signature) (b binding) {
	b.query = placeholder.ReplaceAllStringFunc(s.query, func(name string) string {
		n, err := strconv.Atoi(name[1:])
		if err != nil || n > len(s.casts) {
			return name // for the server to refuse
		}
		at := slices.Index(b.used, n-1)
		if at < 0 {
			at, b.used = len(b.used), append(b.used, n-1)
		}
		return "$" + strconv.Itoa(at+1) + casts[s.casts[n-1]]
	})
	return b
}
