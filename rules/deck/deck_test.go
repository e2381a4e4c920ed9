package deck_test

import (
	"encoding/csv"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/baize-games/baize/rules/deck"
)

const clean = "title,text,hit_points,wild,copies\nApple,\"Sweet, \"\"red\"\"; crisp\",3,False,8\n龙,\"Two\nlines\",-1,True,1\nMouse,,,,2\n"

var market = deck.Deck{
	Properties: []deck.Column{{Name: "title", Kind: deck.Text}, {Name: "text", Kind: deck.Text}, {Name: "hit_points", Kind: deck.Number}, {Name: "wild", Kind: deck.Truth}},
	Cards: []deck.Row{
		{Copies: 8, Values: []string{"Apple", `Sweet, "red"; crisp`, "3", "False"}},
		{Copies: 1, Values: []string{"龙", "Two\nlines", "-1", "True"}},
		{Copies: 2, Values: []string{"Mouse", "", "", ""}},
	},
}

func swap(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }

func separated(by string) string { return swap("Sweet,", "Sweet,", ",", by) }

func utf16(order unicode.Endianness, mark unicode.BOMPolicy, text string) string {
	encoded, _ := unicode.UTF16(order, mark).NewEncoder().String(text)
	return encoded
}

func TestFilesAsPeopleSaveThemGiveTheSameDeck(t *testing.T) {
	for name, file := range map[string]string{
		"clean":                    clean,
		"byte-order mark":          "\uFEFF" + clean,
		"Excel's Unicode text":     utf16(unicode.LittleEndian, unicode.UseBOM, separated("\t")),
		"UTF-16, big end first":    utf16(unicode.BigEndian, unicode.UseBOM, clean),
		"CRLF":                     swap("\n", "\r\n"),
		"CR":                       swap("\n", "\r"),
		"no last line end":         strings.TrimSpace(clean),
		"semicolons":               separated(";"),
		"tabs":                     separated("\t"),
		"sep line":                 "\uFEFFsep=|\r\n" + separated("|"),
		"titles":                   "My deck,,,,\nSaved on,Friday\n\n" + clean,
		"title with a comma":       "Cards, first draft\n" + separated(";"),
		"title that is a heading":  "Title\n" + clean,
		"empty rows":               "\n,,,,\n" + swap("Mouse", " , ,\n\nMouse") + ",,,,\n",
		"empty columns":            swap("title,", ",title,,", "copies", "copies,,", "Apple,", ",Apple,,", "龙,", ",龙,,", "Mouse,", ",Mouse,,"),
		"headings in another case": swap("title,text,hit_points", " TITLE\u00a0,Text , Hit Points"),
		"other words for headings": swap("title", "名称", "copies", "Qty"),
		"spaces after commas":      swap("Apple,", "Apple , ", ",3,", ", 3 ,"),
		"decimal zeros":            swap(",3,", ",3.0,", ",8", ",8.00", "-1", "\"−1,0\""),
		"exponents":                swap(",3,", ",3.00E+00,", "-1", "-1E+00"),
		"full-width digits":        swap(",3,", ",３,", "-1", "－１"),
		"fenced":                   "```csv\n" + clean + "```\n",
		"capital truths":           swap("False", "FALSE", "True", "true"),
		"one copy left blank":      swap("True,1", "True"),
	} {
		t.Run(name, func(t *testing.T) {
			if got, err := deck.Read([]byte(file)); err != nil || !reflect.DeepEqual(got, market) {
				t.Errorf("got %v, %v from\n%s", got, err, file)
			}
		})
	}
}

func TestAColumnIsTextUnlessAllOfItIsNot(t *testing.T) {
	got, err := deck.Read([]byte("rank,title,code,name\n10.0,1984,007,'Tis\nJ,3.0,'7,'=1\n"))
	want := deck.Deck{
		Properties: []deck.Column{{Name: "rank", Kind: deck.Text}, {Name: "title", Kind: deck.Text}, {Name: "code", Kind: deck.Text}, {Name: "name", Kind: deck.Text}},
		Cards:      []deck.Row{{Copies: 1, Values: []string{"10", "1984", "007", "'Tis"}}, {Copies: 1, Values: []string{"J", "3.0", "7", "=1"}}},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestWhatIsUnclearIsRefusedWithItsLine(t *testing.T) {
	var headings []string
	for i := range deck.MaxProperties + 1 {
		headings = append(headings, fmt.Sprint("p", i))
	}
	for name, test := range map[string]struct {
		file   string
		reason deck.Reason
		line   int
	}{
		"GBK":                  {swap("龙", "\xc1\xfa"), deck.NotUnicode, 3},
		"UTF-16 with no mark":  {utf16(unicode.LittleEndian, unicode.IgnoreBOM, clean), deck.NotUnicode, 1},
		"workbook":             {"PK\x03\x04\x00", deck.NotCSV, 0},
		"nothing":              {"\n,,\n", deck.NoCards, 0},
		"header alone":         {"title,copies\n", deck.NoCards, 1},
		"no header":            {"Apple,3\nPear,4\n", deck.NoHeader, 1},
		"unclosed quote":       {swap("Mouse", `"Mouse`) + "Cat\n", deck.BadQuotes, 5},
		"heading twice":        {swap("wild", "Title"), deck.BadHeading, 1},
		"keyword":              {swap("wild", "class"), deck.BadHeading, 1},
		"heading left out":     {swap("wild", ""), deck.NoHeading, 2},
		"unquoted comma":       {swap("Mouse", "Mouse, grey"), deck.NoHeading, 5},
		"fraction":             {swap("-1", "2.5"), deck.BadNumber, 4},
		"one or a thousand":    {"sep=,\n" + swap(",3,", ",1.000,"), deck.BadNumber, 3},
		"huge number":          {swap(",3,", ",99999999999999999999,"), deck.BadNumber, 2},
		"word among numbers":   {swap("-1", "n/a"), deck.Mixed, 4},
		"bracketed negative":   {swap("-1", "(1)"), deck.Mixed, 4},
		"money":                {"title,cost\na,$3\nb,4 €\n", deck.BadNumber, 2},
		"rounded number":       {swap("-1", "1.23457E+11"), deck.BadNumber, 4},
		"failed formula":       {swap("Mouse", "#REF!"), deck.BadFormula, 5},
		"copies in words":      {swap(",8", ",eight"), deck.BadCopies, 2},
		"totals":               {clean + "Total,,2,,11\n", deck.NotACard, 6},
		"two tables":           {clean + clean, deck.NotACard, 6},
		"too many copies":      {swap(",8", ",511"), deck.TooManyCards, 5},
		"one card too many":    {"title\n" + strings.Repeat("a\n", 513), deck.TooManyCards, 514},
		"far too many cards":   {"title\n" + strings.Repeat("a\n", 400_000), deck.TooManyCards, 535},
		"too many properties":  {"title," + strings.Join(headings, ",") + "\na\n", deck.TooLarge, 1},
		"larger than the most": {strings.Repeat(" ", deck.MaxBytes+1), deck.TooLarge, 0},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := deck.Read([]byte(test.file))
			if got, ok := errors.AsType[*deck.Error](err); !ok || got.Reason != test.reason || got.Line != test.line {
				t.Errorf("got %#v, want %s on line %d", err, test.reason, test.line)
			}
		})
	}
}

func randomDeck(r *rand.Rand) deck.Deck {
	names := []string{"title", "text", "rank", "Power", "name", "count", "力量", "hit_points", "_x", "sep"}
	pieces := []string{"a", "龙", "🍎", "=1+1", "@", "-", "+", "'", `"`, ",", ";", "a\tb", "a\nb", "a b", "0", "7", "3.0", "1/2", "TRUE", "#N/A", "３", "Total", "title", "copies"}
	d := deck.Deck{Properties: []deck.Column{}, Cards: make([]deck.Row, 1+r.IntN(4))}
	for n := range d.Cards {
		d.Cards[n] = deck.Row{Copies: r.IntN(5), Values: []string{}}
	}
	for _, i := range r.Perm(len(names))[:r.IntN(5)] {
		kind := []deck.Kind{deck.Text, deck.Text, deck.Number, deck.Truth}[r.IntN(4)]
		if i < 2 {
			kind = deck.Text
		}
		d.Properties = append(d.Properties, deck.Column{Name: names[i], Kind: kind})
		for n := range d.Cards {
			var value string
			switch {
			case n > 0 && r.IntN(4) == 0: // a column with no value at all has no kind
			case kind == deck.Number:
				value = strconv.FormatInt(int64(r.Uint64())>>r.IntN(64), 10)
			case kind == deck.Truth:
				value = []string{"False", "True"}[r.IntN(2)]
			default:
				for range 1 + r.IntN(3) {
					value += pieces[r.IntN(len(pieces))]
				}
			}
			d.Cards[n].Values = append(d.Cards[n].Values, value)
		}
	}
	return d
}

func TestAnExportIsReadAsTheSameDeckAndHoldsNoFormula(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		want := randomDeck(r)
		file, err := want.CSV()
		if err != nil {
			t.Fatal(err)
		}
		if got, err := deck.Read([]byte(file)); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("wrote %#v as\n%s\nand read %#v, %v", want, file, got, err)
		}
		records, err := csv.NewReader(strings.NewReader(file)).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		for _, record := range records {
			for _, cell := range record {
				if _, err := strconv.Atoi(cell); err != nil && strings.IndexAny(cell, "=+-@") == 0 {
					t.Fatalf("a spreadsheet would run %q", cell)
				}
			}
		}
	}
}

func TestADeckThatContradictsItselfIsNotWritten(t *testing.T) {
	for _, d := range []deck.Deck{
		{Properties: []deck.Column{{Name: "=A1", Kind: deck.Text}}},
		{Properties: []deck.Column{{Name: "cost", Kind: deck.Number}}, Cards: []deck.Row{{Copies: 1, Values: []string{"=A1"}}}},
		{Properties: []deck.Column{{Name: "cost", Kind: deck.Number}}, Cards: []deck.Row{{Copies: 1, Values: nil}}},
	} {
		if file, err := d.CSV(); err == nil {
			t.Errorf("%v was written as %q", d, file)
		}
	}
}

func ExampleDeck_CSV() {
	d, _ := deck.Read([]byte("Rank;Text\n2;=1+1\nJ;1/2\n"))
	file, _ := d.CSV()
	fmt.Printf("%q", file)
	// Output: "\ufeffrank,text,copies\r\n2,'=1+1,1\r\nJ,'1/2,1\r\n"
}
