package account_test

import (
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store/storetest"
)

func TestOneOfThoseWhoAskAtOnceGetsAName(t *testing.T) {
	accounts := account.New(storetest.Open(t), slog.New(slog.DiscardHandler))
	var ids []string
	for _, name := range []string{"ann", "bob", "cat"} {
		session, err := accounts.Register(t.Context(), account.Session{}, account.SignUp{Email: name + "@example.org", Name: name, Password: "secret"})
		if err != nil {
			t.Fatal(err)
		}
		ids = append(ids, session.User.ID)
	}
	for round := range 20 {
		var named atomic.Int64
		var all sync.WaitGroup
		for _, id := range ids {
			all.Go(func() {
				err := accounts.Rename(t.Context(), id, fmt.Sprint("name", round))
				if no, refused := errors.AsType[*refusal.Error](err); err == nil {
					named.Add(1)
				} else if !refused || no.Reason != "username_taken" {
					t.Error(err)
				}
			})
		}
		if all.Wait(); named.Load() != 1 {
			t.Fatalf("%d users were given one name", named.Load())
		}
	}
}
