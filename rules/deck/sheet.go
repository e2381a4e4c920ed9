package deck

import (
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/baize-games/baize/rules"
)

const (
	// maxTitles is how many rows may come before the header.
	maxTitles = 20
	// maxRows has room for one card too many, so that it can be pointed out.
	maxRows = maxTitles + 1 + rules.MaxCards + 1
)

// A cell is a field that is not blank, without the spaces around it.
type cell struct {
	text         string
	line, column int
}

// A sheet is the rows of a file that are not blank, from its header on.
type sheet struct {
	rows [][]cell
	// known counts the header's familiar headings. With none, no header was found.
	known int
	// err is why the rows stop short of the file's end.
	err error
}

var (
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	// A table that was copied from a chat or a README may still be in its fence.
	fenced = regexp.MustCompile("(?s)^\\s*```\\w*\n.*(\n```\\s*)$")
	// Excel's hint, as it is written and as it comes back from other programs.
	sepLine = regexp.MustCompile(`(?i)^"?sep=([^"\n])"?[,;\t ]*\n`)
)

func decode(file []byte) (string, error) {
	if len(file) > MaxBytes {
		return "", refuse(TooLarge, 0, "The file is larger than %d MiB, which is the limit.", MaxBytes>>20)
	}
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(file))
	if strings.HasPrefix(text, "PK\x03\x04") || strings.HasPrefix(text, "\xd0\xcf\x11\xe0") {
		return "", refuse(NotCSV, 0, `This is a workbook. Save its sheet as "CSV UTF-8", and import that.`)
	}
	text = lineEnds.Replace(text)
	if i := strings.IndexAny(text, "\x00"+string(utf8.RuneError)); i >= 0 {
		return "", refuse(NotUnicode, 1+strings.Count(text[:i], "\n"), `this is not Unicode text. Save the file as "CSV UTF-8".`)
	}
	return text, err
}

// split finds the table in a text, by the separator that gives the best header.
func split(text string) sheet {
	if fence := fenced.FindStringSubmatch(text); fence != nil {
		text = strings.TrimSuffix(text, fence[1]) // its first line passes for a title
	}
	separators := ",;\t"
	if hint := sepLine.FindStringSubmatch(text); hint != nil {
		separators, text = hint[1], text[len(hint[0])-1:] // the line still counts
	}
	var best sheet
	for i, separator := range separators {
		if s := splitAt(text, separator); i == 0 || s.betterThan(best) {
			best = s
		}
	}
	return best
}

func (s sheet) betterThan(other sheet) bool {
	if s.known == 0 {
		return false
	}
	return other.known == 0 || cmp.Or(s.known-other.known, len(s.rows[0])-len(other.rows[0])) > 0
}

func splitAt(text string, separator rune) (s sheet) {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.ReuseRecord = separator, -1, true
	r.TrimLeadingSpace = separator != '\t' && separator != ' ' // or it would swallow empty fields
	for s.err == nil {
		record, err := r.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if misquoted, ok := errors.AsType[*csv.ParseError](err); ok {
			s.err = refuse(BadQuotes, misquoted.StartLine, `a quotation mark is out of place or never closed. Put the whole cell in quotation marks, and double those inside it.`)
			break
		} else if err != nil {
			s.err = refuse(NotCSV, 1, "%q cannot separate cells.", separator)
			break
		}
		var row []cell
		for column, field := range record {
			if field = strings.TrimSpace(field); field != "" {
				line, _ := r.FieldPos(column)
				row = append(row, cell{field, line, column})
			}
		}
		if len(s.rows) == maxRows && row != nil {
			s.err = tooMany(row[0].line)
		} else if row != nil {
			s.rows = append(s.rows, row)
		}
	}
	s.dropTitles()
	return s
}

// dropTitles finds the header: the first row with a familiar heading. One that
// has a single cell, such as "Title", gives way to a wider one below it.
func (s *sheet) dropTitles() {
	header := 0
	for i, row := range s.rows[:min(len(s.rows), maxTitles+1)] {
		if known := countKnown(row); known > 0 && (s.known == 0 || len(row) > 1) {
			if header, s.known = i, known; len(row) > 1 {
				break
			}
		}
	}
	s.rows = s.rows[header:]
}

func tooMany(line int) error {
	return refuse(TooManyCards, line, "with these the deck has more than %d cards, which is the limit.", rules.MaxCards)
}
