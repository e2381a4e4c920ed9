package server

import (
	"errors"
	"testing"

	"golang.org/x/crypto/acme/autocert"

	"github.com/baize-games/baize/internal/store/storetest"
)

func TestCertificatesAreKeptInTheDatabase(t *testing.T) {
	t.Parallel()
	cache := storedCertificates{storetest.Open(t)}
	for _, data := range []string{"first", "renewed"} {
		if err := cache.Put(t.Context(), "baize.test", []byte(data)); err != nil {
			t.Fatal(err)
		}
		if got, err := cache.Get(t.Context(), "baize.test"); string(got) != data {
			t.Errorf("got %q (%v), want %q", got, err, data)
		}
	}
	if err := cache.Delete(t.Context(), "baize.test"); err != nil {
		t.Fatal(err)
	}
	if _, err := cache.Get(t.Context(), "baize.test"); !errors.Is(err, autocert.ErrCacheMiss) {
		t.Errorf("got %v for a certificate that was deleted", err)
	}
}
