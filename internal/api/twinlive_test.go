package api

import (
	"testing"
	"time"

	"github.com/baize-games/baize/internal/limit"
	"github.com/baize-games/baize/internal/twin"
)

func TestMoreTwinsBringAnAddressNoMoreCommands(t *testing.T) {
	l := limits{twinCommands: limit.New(2, time.Hour)}
	for _, c := range []struct {
		twin, address string
		allowed       bool
	}{{"a", "here", true}, {"b", "here", true}, {"c", "here", false}, {"c", "there", true}} {
		if err := pay(l.forTwinCommand(twin.Pass{ID: c.twin, Facilitator: true}, c.address)...); (err == nil) != c.allowed {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}
