package store

import (
	"context"
	"strconv"
	"strings"
)

// SelectAmong is Select for the rows that have one of up to a few hundred keys. The query
// ends with their column, as in "SELECT name FROM users WHERE id".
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
	return Select(ctx, r, fields, query+" IN ("+strings.Join(places, ", ")+")", args...)
}
