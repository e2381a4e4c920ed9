package check

import (
	"fmt"
	"strconv"

	"go.starlark.net/syntax"

	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/typed"
)

// maxColumns is as many as there are letters to name them.
const maxColumns = 26

func cellsOf(board *typed.Board) *typed.Type {
	return &typed.Type{Kind: typed.Enum, Enum: board.Cells, Board: board}
}

func (c *checker) declareBoard(declared *rules.Board) {
	board := &typed.Board{Cells: &rules.Enum{Name: declared.Name}, Columns: 1, Track: declared.Rows.IsZero(), Loop: declared.Loop}
	c.claim(c.globals, declared.Name, cellsOf(board), declared.At)
	c.game.Boards, c.members[board.Cells] = append(c.game.Boards, board), map[string]any{}
	if board.Track {
		return
	}
	if board.Loop {
		c.errorf(declared.At, "only a track can loop; on a grid, write board[row %% ROWS, column %% COLUMNS]")
	}
	for name, operator := range map[string]string{"row": "//", "column": "%"} {
		c.members[board.Cells][name] = derived(func(c *checker, owner *typed.Expr, at rules.Place) *typed.Expr {
			cell := numberOf(owner, at)
			return c.arithmetic(operator, cell, number(int64(board.Columns), cell.At), cell.At)
		})
	}
}

// measureBoard makes the cells, once the constants that say how many are known.
func (c *checker) measureBoard(declared *rules.Board, board *typed.Board) {
	c.here = declared.At
	columns, cells := c.unchanging(&declared.Columns), &board.Cells.Values
	switch names := spelledOut(columns); {
	case !board.Track:
		board.Columns = c.whole(columns, "the number of columns", 1, maxColumns)
		for n := range board.Columns * c.whole(c.unchanging(&declared.Rows), "the number of rows", 1, rules.MaxCells/board.Columns) {
			*cells = append(*cells, fmt.Sprintf("%c%d", 'a'+n%board.Columns, 1+n/board.Columns))
		}
		return
	case len(names) > 0:
		for _, name := range names {
			*cells = append(*cells, c.wordsOf(name))
		}
		c.checkValues(*cells, columns.At)
	default:
		for n := range c.whole(columns, "the length of a track", 1, rules.MaxCells) {
			*cells = append(*cells, strconv.Itoa(n+1))
		}
	}
	board.Columns = len(*cells)
}

// cellAt checks board[row, column], which is None off the board.
func (c *checker) cellAt(cells *typed.Expr, indexes []syntax.Expr, at rules.Place) *typed.Expr {
	t := cells.Type.Item
	if t == nil || t.Board == nil || t.Board.Track || len(indexes) != 2 || !written(cells) || len(cells.Args) != len(t.Enum.Values) {
		return c.errorf(at, "only a grid takes two indexes, as in board[row, column]")
	}
	columns := t.Board.Columns
	return let(c.want(typed.NumberType, indexes[0]), func(row *typed.Expr) *typed.Expr {
		return let(c.want(typed.NumberType, indexes[1]), func(column *typed.Expr) *typed.Expr {
			inside := connect(typed.And, c.below(row, len(cells.Args)/columns), c.below(column, columns), at)
			cell := c.arithmetic("+", c.arithmetic("*", row, number(int64(columns), at), at), column, at)
			return c.choose(inside, relabel(cell, t), none(at), at)
		})
	})
}
