package upload

import (
	"errors"
	"testing"

	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/store/storetest"
)

func TestAnOldAvatarStaysUntilTheLastWhoSentItIsDeleted(t *testing.T) {
	const path = "/static/avatars/a.png"
	ctx, dir := t.Context(), t.TempDir()
	old := storetest.Old(t, dir, 9)
	_, err := old.ExecContext(ctx, `
		INSERT INTO users (id, name, role, created_at, avatar) VALUES ('ann', 'Ann', 'user', 0, ''), ('bob', 'Bob', 'user', 0, '`+path+`');
		INSERT INTO uploads VALUES ('`+path+`', 'ann', 'image/png', 0, 'picture')`)
	if err := errors.Join(err, old.Close()); err != nil {
		t.Fatal(err)
	}
	db, err := store.Open(ctx, dir)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()

	uploads := New(db)
	for _, c := range []struct {
		deleted string
		want    error
	}{{"ann", nil}, {"bob", errUnknown}} {
		if err := uploads.Erase(ctx, c.deleted); err != nil {
			t.Fatal(err)
		}
		if _, _, err := uploads.Get(ctx, path); !errors.Is(err, c.want) {
			t.Errorf("without %s: got %v, want %v", c.deleted, err, c.want)
		}
	}
}
