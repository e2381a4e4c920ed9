package motion

import (
	"testing"
	"testing/synctest"
	"time"
)

const (
	day    = 24 * time.Hour
	moment = time.Millisecond
)

func TestAcceptance7SessionsExpire(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		f, ctx := open(t), t.Context()
		created := f.must(f.Create(ctx, "ann", "created", Ball)).ID
		active, unsaved, saved := f.started("ann", Fruit), f.started("ann", Fruit), f.played("ann", fruit(3)).ID
		time.Sleep(time.Hour)
		f.must(f.Settle(ctx, "ann", unsaved, fruit(2)))
		check := func(alive ...string) {
			t.Helper()
			found := 0
			for _, id := range []string{created, active, unsaved, saved} {
				if reasonOf(f.Get(ctx, "ann", id)) == "" {
					found++
				}
			}
			want(t, "sessions found before a sweep", found, len(alive))
			f.ok(f.Sweep(ctx))
			want(t, "sessions stored after it", f.count("motion_sessions"), len(alive))
			for _, id := range alive {
				f.must(f.Get(ctx, "ann", id))
			}
			want(t, "held", f.must(Hold(ctx, f.db, "ann")), len(alive) > 1)
		}

		time.Sleep(23*time.Hour - moment)
		check(created, active, unsaved, saved)
		time.Sleep(moment)
		want(t, "settling too late", reasonOf(f.Settle(ctx, "ann", active, fruit(1))), "unknown_motion_session")
		check(unsaved, saved)
		time.Sleep(time.Hour - moment)
		f.must(f.Consent(ctx, "ann", unsaved, Choices{Save: new(true)}))
		check(unsaved, saved)
		time.Sleep(moment)
		want(t, "saving too late", reasonOf(f.Save(ctx, "ann", unsaved)), "unknown_motion_session")
		want(t, "unsaved results", len(f.must(f.History(ctx, "ann", Query{Unsaved: true, Limit: 9})).Sessions), 0)
		time.Sleep(1000 * day)
		check(saved)

		f.must(f.Consent(ctx, "ann", saved, Choices{Save: new(false)}))
		check()
		want(t, "rows left", f.count("motion_results")+f.count("motion_consents"), 0)
	})
}

func TestRulesAreFrozenInASession(t *testing.T) {
	t.Parallel()
	f, ctx := open(t), t.Context()
	f.ok(f.SetListed(ctx, "ann", true))
	old := f.started("ann", Fruit)
	f.exec(`INSERT INTO motion_rules SELECT mode, 2, REPLACE(config, '"pointsPerCut": 10', '"pointsPerCut": 20') FROM motion_rules WHERE mode = 'fruit'`)

	want(t, "the catalogue's version", f.must(f.Games(ctx))[1].RulesVersion, 2)
	want(t, "a repeated creation's", f.must(f.Create(ctx, "ann", old, Fruit)).RulesVersion, 1)
	want(t, "an old score in a new session", reasonOf(f.Settle(ctx, "ann", f.started("ann", Fruit), fruit(3))), "invalid_result")
	f.save("ann", f.must(f.Settle(ctx, "ann", old, fruit(3))).ID)
	want(t, "leaders under the new rules", len(f.must(f.Leaderboard(ctx, Fruit, "", 9)).Leaders), 0)
}
