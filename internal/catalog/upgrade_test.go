package catalog

import (
	"errors"
	"testing"

	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/store/storetest"
)

func TestADraftFromBeforeTheStudioOpensAndSaves(t *testing.T) {
	ctx, dir := t.Context(), t.TempDir()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	old := storetest.Old(t, dir, 8)
	_, err := old.ExecContext(ctx, `
		INSERT INTO games VALUES ('whist', 'ann', 1, TRUE, FALSE);
		INSERT INTO game_versions VALUES ('whist', 1, 'Whist', '', 4, 4, 4, 0, '*Live*', '{}', '', '{}', '');
		INSERT INTO drafts VALUES ('ID', 'ann', 'Whist', 4, '', '*Drafted*', '', '', 'draft', 'whist', 7, 0, 0);
		INSERT INTO draft_revisions VALUES ('ID', 7, 0, '"old"')`)
	must(errors.Join(err, old.Close()))

	db, err := store.Open(ctx, dir)
	must(err)
	defer func() { must(db.Close()) }()
	s := New(db, nil)
	draft, err := s.UpdateDraft(ctx, "ann", "ID", Edit{Source: Source(`"new"`), Base: 7})
	must(err)
	source, err := s.DraftSource(ctx, draft, 7)
	must(err)
	live, err := s.Guide(ctx, Ref{"whist", 1})
	must(err)
	if draft.Revision != 8 || string(source) != `"old"` || draft.Guide != (Guide{Introduction: "*Drafted*"}) || live.In("zh") != "*Live*" || live.Markdown {
		t.Errorf("got the draft %+v, its old source %s and the guide %+v", draft, source, live)
	}
}
