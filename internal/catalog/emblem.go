package catalog

import (
	"encoding/json"
	"hash/fnv"
	"slices"
	"strings"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/search"
	"github.com/baize-games/baize/rules"
)

const (
	emblemCards = 5
	emblemSide  = 6  // the most rows or columns of a board
	emblemMoves = 12 // the most that are made to put marks on it
	// emblemBytes keeps a page of games small, however long their labels are.
	emblemBytes = 4 << 10
)

// An Emblem is a few of a game's own things, from which to draw a cover for it.
// The same rules always give the same one.
type Emblem struct {
	Kind  Kind
	Cards []engine.Face
	Board *Patch
}

// A Patch is the first corner of a board, early in a match.
type Patch struct {
	Columns int
	Track   bool
	Marks   []string // one for each cell, row by row; most are empty
}

// Kind says broadly what a game is played with.
type Kind string

// The kinds.
const (
	CardGame  Kind = "cards"
	BoardGame Kind = "board"
	OtherGame Kind = "other"
)

func emblemOf(design *rules.Design, game *engine.Game) Emblem {
	seed := fnv.New64a()
	seed.Write([]byte(design.Name))
	random := engine.NewRandom(seed.Sum64(), 0)
	emblem := Emblem{Kind: OtherGame}
	if faces := game.Faces(); len(faces) > 0 {
		emblem.Kind, emblem.Cards = CardGame, sampleFaces(faces, design.Name+" "+design.Description, random)
	}
	if len(design.Boards) > 0 {
		emblem.Kind, emblem.Board = BoardGame, samplePatch(game, random)
	}
	return emblem
}

// sampleFaces picks different faces, in the order of their declaration: the last one,
// which is usually the highest, and then by choice those that the blurb speaks of.
func sampleFaces(faces []engine.Face, blurb string, random *engine.Random) []engine.Face {
	blurb = search.Fold(blurb)
	order := make([]engine.Card, len(faces))
	for i := range order {
		order[i] = engine.Card(len(faces) - 1 - i)
	}
	random.Shuffle(0, order[1:])
	spoken := slices.DeleteFunc(slices.Clone(order), func(card engine.Card) bool {
		return !mentions(blurb, faces[card].Suit) && !mentions(blurb, faces[card].Title)
	})

	var picked []engine.Card
	size := 0
	for _, card := range slices.Concat(order[:1], spoken, order) {
		alike := func(other engine.Card) bool { return slices.Equal(faces[other].Properties, faces[card].Properties) }
		if len(picked) < emblemCards && !slices.ContainsFunc(picked, alike) {
			encoded, _ := json.Marshal(faces[card]) // which is only text and numbers
			if size += len(encoded); size > emblemBytes {
				break
			}
			picked = append(picked, card)
		}
	}
	slices.Sort(picked)
	sample := make([]engine.Face, len(picked))
	for i, card := range picked {
		sample[i] = faces[card]
	}
	return sample
}

// mentions passes over labels so short that any text would hold them.
func mentions(blurb, label string) bool {
	return len(label) > 2 && strings.Contains(blurb, search.Fold(label))
}

// samplePatch makes a few random moves, and notes what anyone could see of the first board.
func samplePatch(game *engine.Game, random *engine.Random) *Patch {
	state := engine.Rehearse(game, random)
	boards := state.View(engine.Spectator).Boards
	if len(boards) == 0 {
		return nil
	}
	for range min(emblemMoves, len(boards[0].Cells)/2+1) {
		if state.Awaited() == 0 {
			break
		}
		choice, fault := state.Choose(state.Next(random), random)
		if fault != nil || state.Apply(state.Move(choice)) != nil {
			break
		}
	}
	board := state.View(engine.Spectator).Boards[0]
	width := max(board.Columns, 1)
	patch := &Patch{Columns: min(width, emblemSide), Track: board.Track}
	for i, cell := range board.Cells {
		if board.Track && i < emblemSide*2 || !board.Track && i%width < emblemSide && i/width < emblemSide {
			patch.Marks = append(patch.Marks, markOf(cell))
		}
	}
	return patch
}

// markOf returns the first character of a name that a cell holds, if any.
func markOf(cell engine.CellView) string {
	for _, value := range cell.Values {
		if value.Type == engine.Enum {
			for _, first := range value.Label {
				return string(first)
			}
		}
	}
	return ""
}
