// Package search turns what someone types into a condition in SQL.
//
// It looks for each word anywhere in a text, and not for whole words, since Chinese
// puts no spaces between them.
package search

import (
	"fmt"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/baize-games/baize/internal/refusal"
)

const maxLength = 100

// A Query asks for one page of whatever holds every word of Keyword.
type Query struct {
	Keyword       string
	Offset, Limit int
}

// Fold removes differences of case and of the width of letters.
func Fold(text string) string { return cases.Fold().String(norm.NFKC.String(text)) }

var literal = strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`)

// Clause returns the end of a statement whose WHERE has begun, and args with that
// ending's own added. The SQL expression text is what is searched, and must be folded.
func (q Query) Clause(text, order string, args ...any) (string, []any, error) {
	if err := refusal.CheckText("The search", q.Keyword, maxLength); err != nil {
		return "", nil, err
	}
	var clause strings.Builder
	for word := range strings.FieldsSeq(Fold(q.Keyword)) {
		args = append(args, "%"+literal.Replace(word)+"%")
		fmt.Fprintf(&clause, ` AND %s LIKE $%d ESCAPE '\'`, text, len(args))
	}
	fmt.Fprintf(&clause, ` ORDER BY %s LIMIT %d OFFSET %d`, order, q.Limit, q.Offset)
	return clause.String(), args, nil
}
