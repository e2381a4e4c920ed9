package deck

import (
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

var (
	// numeric is whatever is meant as a number, be it one that we can use or not.
	numeric = regexp.MustCompile(`^[-+−]?(\p{Sc} ?[-−]?)?(\d+([.,\p{Zs}'’]\d+)*|[.,]\d+)([eE][-+]?\d+|\p{Zs}?\p{Sc})?$`)
	// whole leaves out three zeros after the mark, as 1.000 may be a thousand.
	whole = regexp.MustCompile(`^([-+−]?)(\d+)(?:[.,](?:0|00|0000+))?$`)
	// scientific stops short of the size from which spreadsheets round what they save.
	scientific = regexp.MustCompile(`^[-+]?\d([.,]\d{1,20})?[eE]\+0[0-5]$`)
	// failed is what a spreadsheet saves for a formula that it cannot work out.
	failed = regexp.MustCompile(`^#(N/A|NAME\?|(DIV/0|VALUE|REF|NUM|NULL|ERROR)!)$`)
	// altered is what a spreadsheet would run as a formula, or turn into a number, date or time.
	altered = regexp.MustCompile(`^[-=+@＝＋－＠]|^[$€£¥(]?[\d.,:/ -]*\d[%)]?$`)
)

// totals are the words with which a row of sums begins.
var totals = []string{"total", "totals", "sum", "grand_total", "合计", "总计"}

// numberIn reads a whole number such as 3, +3, ３, 3.0, 3,00 or 3E+00.
func numberIn(text string) (n int64, ok bool) {
	if text = width.Fold.String(text); scientific.MatchString(text) {
		exact, _ := new(big.Rat).SetString(strings.Replace(text, ",", ".", 1))
		return exact.Num().Int64(), exact.IsInt()
	}
	parts := whole.FindStringSubmatch(text)
	if parts == nil {
		return 0, false
	}
	n, err := strconv.ParseInt(strings.Replace(parts[1], "−", "-", 1)+parts[2], 10, 64)
	return n, err == nil
}

func truthIn(text string) (truth string, ok bool) {
	truth, ok = map[string]string{"true": "True", "false": "False"}[strings.ToLower(text)]
	return truth, ok
}

// kindOf says what a cell looks like.
func kindOf(text string) Kind {
	if _, ok := truthIn(text); ok {
		return Truth
	} else if numeric.MatchString(width.Fold.String(text)) {
		return Number
	}
	return Text
}

// fragile reports whether a text needs an apostrophe before it to stay as it is.
// So does one that has apostrophes before such a text, while 'Tis needs none.
func fragile(text string) bool {
	text = strings.TrimLeft(text, "'")
	return kindOf(text) != Text || altered.MatchString(text) || failed.MatchString(text) || slices.Contains(totals, spell(text))
}

// Guard returns a text as a cell must be written for a spreadsheet to keep it as text,
// and neither run it as a formula nor make a number or a date of it.
func Guard(text string) string {
	if fragile(text) {
		return "'" + text
	}
	return text
}

// textIn returns a cell without the apostrophe that protected it.
func textIn(text string) string {
	if rest, ok := strings.CutPrefix(text, "'"); ok && fragile(rest) {
		return rest
	}
	return text
}
