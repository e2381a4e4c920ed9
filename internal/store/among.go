package store

import (
	"context"
	"strconv"
	"strings"
)

// SelectAmong is Select for the rows that have one of up to a few hundred keys. They take
// the place of the dots in a query such as "SELECT name FROM users WHERE id IN (...)".
func SelectAmong[T, K any](ctx context.Context, r Reader, fields func(*T) []any, keys []K, query string, args ...any) ([]T, error) {
	if len(keys) == 0 {
		return []T{}, nil
	}
	// The last key is repeated, so that there are few different queries to plan and keep.
	const step = 16
	places := make([]string, (len(keys)+step-1)/step*step)
	args = args[:len(args):len(args)]
	for i := range places {
		args = append(args, keys[min(i, len(keys)-1)])
		places[i] = "$" + strconv.Itoa(len(args))
	}
	return Select(ctx, r, fields, strings.Replace(query, "...", strings.Join(places, ", "), 1), args...)
}
