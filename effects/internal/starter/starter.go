// Package starter gives tests the traits and items of the world that Baize comes with.
package starter

import (
	"testing"

	"github.com/baize-games/baize/effects"
	"github.com/baize-games/baize/internal/world"
)

// Catalog returns the default content's catalog, with any extensions.
func Catalog(t testing.TB, extensions ...effects.Extension) *effects.Catalog {
	t.Helper()
	catalog, err := effects.NewCatalog(world.DefaultContent().Effects, extensions...)
	if err != nil {
		t.Fatal(err)
	}
	return catalog
}

// Scenario returns the scenario of a key.
func Scenario(t testing.TB, key string) effects.Scenario {
	t.Helper()
	scenario, err := effects.ParseScenario(key)
	if err != nil {
		t.Fatal(err)
	}
	return scenario
}

// Stack returns a general's stack under the scenario of a key. The nation may be nil.
func Stack(t testing.TB, c *effects.Catalog, g *effects.General, nation *effects.Nation, scenario string) effects.Stack {
	t.Helper()
	stack, err := c.Stack(effects.Subject{General: g, Nation: nation}, Scenario(t, scenario))
	if err != nil {
		t.Fatal(err)
	}
	return stack
}
