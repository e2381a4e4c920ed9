package world

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func printed(c *Content) string {
	var text strings.Builder
	must(c.WriteTo(&text))
	return text.String()
}

func TestThePrintedDefaultIsTheDefault(t *testing.T) {
	want := printed(DefaultContent())
	fromWindows := "\ufeff\r\n" + strings.ReplaceAll(want, "\n", "\r\n")
	equal(t, "printed again", printed(must(ParseContent("w.json", []byte(fromWindows)))), want)
}

func TestAMistakeNamesItsPlace(t *testing.T) {
	for text, want := range map[string]string{
		"":                                      `w.json:1: not valid JSON`,
		"[]":                                    `w.json:1: must be an object`,
		"{\n\"chat\": {\n\"maxLength\": 5,\n}}": `w.json:3: chat: not valid JSON`,
		"{\"chat\": {},\n\"chat\": {}}":         `w.json:2: chat: not valid JSON: duplicate`,
		"{\"market\": {\n\n\"fee\": 1}}":        `w.json:3: market.fee: there is no such field`,
		"{\"market\": {\n\"minFee\": \"1\"}}":   `w.json:2: market.minFee: must be a whole number`,
		"{\"market\": {\n\"minFee\": 1.5}}":     `w.json:2: market.minFee: must be a whole number`,
		"{\"market\": {\n\"minFee\": 99999999999999999999}}": `w.json:2: market.minFee: is far too large`,
		"{\"market\": {\r\n\"feePercent\": 101}}":            `w.json:2: market.feePercent: must be from 0 to 100, not 101`,
		"{\n\"scenarioEffect\": \"event_Typo\"}":             `w.json:2: scenarioEffect: unknown scenario effect "event_Typo"`,
		"{\"start\": {\"goods\": [\n{\"itemKey\": \"rice\", \"quantity\": 1},\n{\"itemKey\": \"moon\",\n\"quantity\": 0}]}}": "" +
			"w.json:3: start.goods[1].itemKey: items has no \"moon\"\nw.json:4: start.goods[1].quantity: must be from 1",
		"{\"realms\": [\n{\"key\": \"one\", \"name\": {\"en\": \"One\"}}]}": "" +
			"w.json:2: realms[0].name.zh: must be one line of 1 to 500 characters\nw.json: sects.realm: realms has no \"金丹期\"",
		`{"campaign": {"actions": {"rest": {"score": -1}}}}`: `w.json:1: campaign.actions.rest.score: must be from 0 to 1000000000, not -1`,
		"\xff\xfe{\x00}\x00":                                         `w.json: is in another encoding; save it as UTF-8`,
		"{\"exploration\": {\n\"finds\": []}}":                       `w.json:2: exploration.finds: must have from 1`,
		"{\"effects\": {\"personalities\": [\n\n{\"key\": \"x\"}]}}": `w.json:3: effects.personalities[0].name`,
	} {
		if _, err := ParseContent("w.json", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v\nwant %s", text, err, want)
		}
	}
}

func edited(edit func(*Content)) string {
	c := DefaultContent()
	edit(c)
	return printed(c)
}

func TestChangedContentStrandsNothing(t *testing.T) {
	t.Parallel()
	f, ctx := open(t, `{"start": {"goods": [{"itemKey": "spirit_stone", "quantity": 100}, {"itemKey": "ancient_scroll", "quantity": 1}]}}`), t.Context()
	ann, bob := f.player("Ann"), f.player("Bob")
	f.exec(`UPDATE world_characters SET level = 10`)
	must(f.BreakThrough(ctx, bob))
	must(f.List(ctx, ann, Goods{"ancient_scroll", 1}, 5))

	for want, edit := range map[string]func(*Content){
		`realms: "筑基期" is gone, but 1`: func(c *Content) { c.Realms = slices.Delete(c.Realms, 1, 2) },
		`items: "ancient_scroll" is gone, but players hold 2`: func(c *Content) {
			c.Items = slices.DeleteFunc(c.Items, func(item Item) bool { return item.Key == "ancient_scroll" })
			c.Exploration.Finds = c.Exploration.Finds[1:]
		},
	} {
		if err := f.reopen(edited(edit)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}

	ranks := func() string { return fmt.Sprint(must(f.Ranking(ctx, "", ByRealm, 0, 10)).Rankings) }
	reordered := edited(func(c *Content) {
		c.Realms = []Realm{c.Realms[1], c.Realms[2], c.Realms[0]}
	})
	equal(t, "a dry run", Fits(ctx, f.db, must(ParseContent("", []byte(reordered)))), nil)
	equal(t, "after a dry run", ranks(), "[{{{2 Bob} 1} 1 筑基期 10} {{{1 Ann} 0} 2 练气期 10}]")
	equal(t, "reordering", f.reopen(reordered), nil)
	equal(t, "after reordering", ranks(), "[{{{1 Ann} 2} 1 练气期 10} {{{2 Bob} 0} 2 筑基期 10}]")
}

func TestTheAuditFindsWhatBypassesTheLedger(t *testing.T) {
	t.Parallel()
	f := open(t, `{}`)
	ann, bob := f.player("Ann"), f.player("Bob")
	must(f.List(t.Context(), ann, Goods{"healing_pill", 4}, 60))
	must(f.List(t.Context(), ann, Goods{"healing_pill", 1}, 60))
	must(f.Buy(t.Context(), bob, 2))
	books := must(Audit(t.Context(), f.db))
	equal(t, "the books", fmt.Sprint(books),
		"{[{healing_pill [{start 20}] [] [{character 16} {market 4}]} {spirit_stone [{start 200}] [{market_fee 3}] [{character 197}]}] []}")

	f.exec(`UPDATE world_holdings SET quantity = quantity + 1 WHERE item = 'spirit_stone' AND id = 1`)
	f.exec(`DELETE FROM world_listings`)
	f.exec(`UPDATE world_characters SET user_id = NULL WHERE id = 2`)
	equal(t, "the faults", strings.Join(must(Audit(t.Context(), f.db)).Faults, "\n"), `healing_pill: 4 are in escrow, but 0 are listed
healing_pill: 11 belong to characters or sects that are gone
spirit_stone: 198 are held, but the sources and sinks leave 197
spirit_stone: 40 belong to characters or sects that are gone`)
}
