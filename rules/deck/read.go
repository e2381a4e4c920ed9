package deck

import (
	"slices"
	"strconv"

	"github.com/baize-games/baize/rules"
)

// Read reads a deck from a CSV file. Its error is an *Error.
func Read(file []byte) (Deck, error) {
	text, err := decode(file)
	if err != nil {
		return Deck{}, err
	}
	s := split(text)
	switch {
	case s.err != nil && (s.known > 0 || len(s.rows) <= maxTitles):
		return Deck{}, s.err
	case len(s.rows) == 0:
		return Deck{}, refuse(NoCards, 0, "The file is empty.")
	case s.known == 0:
		return Deck{}, refuse(NoHeader, s.rows[0][0].line, "no row names the columns. Put one above the cards, with at least one of title, text, picture, rank, suit and copies.")
	case len(s.rows) == 1:
		return Deck{}, refuse(NoCards, s.rows[0][0].line, "there are no cards below this header.")
	}
	names, err := namesOf(s.rows[0])
	if err != nil {
		return Deck{}, err
	}
	columns, err := columnsOf(s.rows[0], s.rows[1:])
	if err != nil {
		return Deck{}, err
	}
	d := Deck{Properties: []Column{}, Cards: make([]Row, len(s.rows)-1)}
	for i := range d.Cards {
		d.Cards[i] = Row{Copies: 1, Values: []string{}}
	}
	for i, name := range names {
		if name == copies {
			err = d.setCopies(columns[i])
		} else {
			err = d.addProperty(name, columns[i])
		}
		if err != nil {
			return Deck{}, err
		}
	}
	total := 0
	for i, row := range d.Cards {
		if total += row.Copies; total > rules.MaxCards {
			return Deck{}, tooMany(s.rows[1+i][0].line)
		}
	}
	return d, nil
}

// columnsOf returns the cells under each heading, with the zero cell where one is blank.
func columnsOf(header []cell, rows [][]cell) ([][]cell, error) {
	columns := make([][]cell, len(header))
	for i := range columns {
		columns[i] = make([]cell, len(rows))
	}
	for n, row := range rows {
		if len(header) > 1 && slices.EqualFunc(row, header, func(c, heading cell) bool { return c.text == heading.text }) {
			return nil, refuse(NotACard, row[0].line, "the header comes again here. Remove this row.")
		}
		if first := row[0].text; n > 0 && n == len(rows)-1 && first[0] != '\'' && slices.Contains(totals, spell(first)) {
			return nil, refuse(NotACard, row[0].line, "this looks like a row of totals. Remove it or, if it is a card, put an apostrophe before %.40q.", first)
		}
		for _, c := range row {
			i := slices.IndexFunc(header, func(heading cell) bool { return heading.column == c.column })
			if i < 0 {
				return nil, refuse(NoHeading, c.line, "%.40q is in column %d, which has no heading. Give it one, or put quotation marks around a cell that holds the separator.", c.text, c.column+1)
			}
			if failed.MatchString(c.text) {
				return nil, refuse(BadFormula, c.line, "%s in column %d is from a formula that failed. Mend it in the spreadsheet.", c.text, c.column+1)
			}
			columns[i][n] = c
		}
	}
	return columns, nil
}

func (d *Deck) setCopies(cells []cell) error {
	for i, c := range cells {
		if c.text == "" {
			continue
		}
		n, ok := numberIn(c.text)
		if !ok || n < 0 {
			return refuse(BadCopies, c.line, "%.40q is not a number of copies. Write a whole number, such as 4.", c.text)
		}
		d.Cards[i].Copies = int(min(n, rules.MaxCards+1))
	}
	return nil
}

func (d *Deck) addProperty(name string, cells []cell) error {
	kind, err := kindOfColumn(name, cells)
	if err != nil {
		return err
	}
	column := Column{name, kind}
	d.Properties = append(d.Properties, column)
	for i, c := range cells {
		value, ok := column.read(c.text)
		if !ok {
			return refuse(BadNumber, c.line, "%.40q under %s is not plainly a whole number. Write it with digits alone or, to keep it as text, put an apostrophe before it.", c.text, name)
		}
		d.Cards[i].Values = append(d.Cards[i].Values, value)
	}
	return nil
}

// isProse reports whether a property is printed as it is, even if it looks like a number.
func isProse(name string) bool {
	return slices.Contains([]rules.Role{rules.Title, rules.Text, rules.Picture}, rules.Role(name))
}

// mayMix reports whether numbers among a property's words are to be expected, as in 10, J, Q.
func mayMix(name string) bool { return slices.Contains(rules.Roles, rules.Role(name)) }

// kindOfColumn returns the kind that all the cells have, or else Text. A few words
// among numbers are more likely a slip, unless an apostrophe says that text is meant.
func kindOfColumn(name string, cells []cell) (Kind, error) {
	filled := slices.DeleteFunc(slices.Clone(cells), func(c cell) bool { return c.text == "" })
	if len(filled) == 0 || isProse(name) || slices.ContainsFunc(filled, func(c cell) bool { return textIn(c.text) != c.text }) {
		return Text, nil
	}
	for _, kind := range []Kind{Number, Truth} {
		odd := slices.DeleteFunc(slices.Clone(filled), func(c cell) bool { return kindOf(c.text) == kind })
		if len(odd) == 0 {
			return kind, nil
		}
		if 2*len(odd) <= len(filled) && !mayMix(name) {
			usual := filled[slices.IndexFunc(filled, func(c cell) bool { return kindOf(c.text) == kind })]
			return "", refuse(Mixed, odd[0].line, "%.40q is unlike the other values under %s, such as %.40s. Mend it or, to make them all text, put an apostrophe before that one.", odd[0].text, name, usual.text)
		}
	}
	return Text, nil
}

func (c Column) read(text string) (value string, ok bool) {
	n, isWhole := numberIn(text)
	switch {
	case text == "":
		return "", true
	case c.Kind == Truth:
		return truthIn(text)
	case c.Kind == Number, isWhole && !isProse(c.Name) && text[0] != '0' && text[0] != '+': // the 10.0 among J, Q and K
		return strconv.FormatInt(n, 10), isWhole
	}
	return textIn(text), true
}
