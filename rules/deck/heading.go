package deck

import (
	"slices"
	"strings"
	"unicode"

	"go.starlark.net/syntax"
	"golang.org/x/text/unicode/norm"
)

// copies heads the one column that is not a property.
const copies = "copies"

// familiar lists the headings that have a meaning, with the other words for each.
var familiar = map[string][]string{
	copies:    {"count", "quantity", "qty", "数量", "张数"},
	"title":   {"name", "名称", "标题", "牌名"},
	"text":    {"description", "描述", "说明", "文字"},
	"picture": {"image", "图片", "图案"},
	"rank":    {"点数"},
	"suit":    {"花色"},
}

// spell turns a heading such as "Hit Points" into a name, hit_points.
func spell(heading string) string {
	if name, literal := strings.CutPrefix(heading, "'"); literal {
		return name
	}
	words := strings.FieldsFunc(strings.ToLower(norm.NFKC.String(heading)), func(r rune) bool {
		return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	return strings.Join(words, "_")
}

// meaning returns the familiar heading for which a heading stands, if any.
func meaning(heading string) string {
	name := spell(heading)
	for known, others := range familiar {
		if name == known || slices.Contains(others, name) && heading[0] != '\'' {
			return known
		}
	}
	return ""
}

func countKnown(row []cell) (n int) {
	for _, c := range row[:min(len(row), MaxProperties+1)] {
		if meaning(c.text) != "" && !strings.ContainsAny(c.text, ",;") { // or the row was split by the wrong separator
			n++
		}
	}
	return n
}

// namesOf returns the name of each heading. Another word for a familiar heading
// keeps its own name where that heading is there too.
func namesOf(header []cell) ([]string, error) {
	if len(header) > MaxProperties+1 {
		return nil, refuse(TooLarge, header[0].line, "there are more than %d properties, which is the limit.", MaxProperties)
	}
	names := make([]string, len(header))
	for i, c := range header {
		names[i] = spell(c.text)
		if !isName(names[i]) {
			return nil, refuse(BadHeading, c.line, "%.40q cannot name a property. Begin it with a letter, and avoid the rules' own words, such as if, in and class.", c.text)
		}
		if slices.Contains(names[:i], names[i]) {
			return nil, refuse(BadHeading, c.line, "two columns are headed %.40q. Rename or remove one.", c.text)
		}
	}
	for i, c := range header {
		if known := meaning(c.text); known != "" && !slices.Contains(names, known) {
			names[i] = known
		}
	}
	return names, nil
}

func isName(name string) bool {
	tree, _ := new(syntax.FileOptions).ParseExpr("", name, 0)
	ident, ok := tree.(*syntax.Ident)
	return ok && ident.Name == name
}

// headingFor returns a heading that is read as exactly this name.
func headingFor(name string) string {
	if known := meaning(name); spell(name) != name || known != "" && known != name {
		return "'" + name
	}
	return name
}
