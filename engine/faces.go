package engine

import (
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/bytecode"
)

// Faces is [Game.Faces] for cards whose rules need not compile.
func Faces(cards []bytecode.Card, properties []rules.Property) []Face {
	g := Game{program: &bytecode.Program{Cards: cards, Properties: properties}}
	g.drawFaces()
	return g.faces
}
