package deck

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// small is a number that every spreadsheet shows and saves as it was written.
var small = regexp.MustCompile(`^[1-9]\d{0,8}$`)

// CSV returns a file that Read reads as the same deck, but for spaces around its
// texts. It has a byte-order mark, without which Excel does not expect UTF-8.
func (d Deck) CSV() (string, error) {
	if err := d.check(); err != nil {
		return "", err
	}
	records := make([][]string, 1+len(d.Cards))
	for i, column := range d.Properties {
		records[0] = append(records[0], headingFor(column.Name))
		// Among words, the 2 of a rank is read as text without help.
		amongWords := isProse(column.Name) || mayMix(column.Name) && slices.ContainsFunc(d.Cards, func(row Row) bool {
			text := strings.TrimSpace(row.Values[i])
			return text != "" && !small.MatchString(text)
		})
		for n, row := range d.Cards {
			text := strings.TrimSpace(row.Values[i])
			if column.Kind == Text && (!amongWords || !small.MatchString(text)) {
				text = Guard(text)
			}
			records[1+n] = append(records[1+n], text)
		}
	}
	records[0] = append(records[0], copies)
	for n, row := range d.Cards {
		records[1+n] = append(records[1+n], strconv.Itoa(row.Copies))
	}
	var file strings.Builder
	file.WriteString("\uFEFF")
	w := csv.NewWriter(&file)
	w.UseCRLF = true
	err := w.WriteAll(records)
	return file.String(), err
}

// check makes sure that only texts need protecting.
func (d Deck) check() error {
	for _, column := range d.Properties {
		if !isName(column.Name) || column.Name == copies {
			return fmt.Errorf("%.40q cannot name a property", column.Name)
		}
	}
	for n, row := range d.Cards {
		if len(row.Values) != len(d.Properties) {
			return fmt.Errorf("card %d has %d values for %d properties", n+1, len(row.Values), len(d.Properties))
		}
		for i, column := range d.Properties {
			if value, ok := column.read(row.Values[i]); column.Kind != Text && (!ok || value != row.Values[i]) {
				return fmt.Errorf("card %d has %.40q for %s, whose kind is %s", n+1, row.Values[i], column.Name, column.Kind)
			}
		}
	}
	return nil
}
