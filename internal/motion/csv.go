package motion

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"time"

	"github.com/baize-games/baize/rules/deck"
)

// The byte-order mark is how spreadsheets know that a file is in UTF-8.
var headings = []string{
	"\ufeffsession_id", "nickname", "mode", "rules_version", "status", "finished_at", "active_ms", "tracking_ms", "score",
	"targets_hit", "reached_end", "collisions", "cut_count", "miss_count", "max_combo", "tuotian_stages", "danju_stages",
}

// csvPart writes a row for each session. The nickname is the only text that a user chooses.
func csvPart(nickname string, sessions []Session, withHeadings bool) ([]byte, error) {
	var rows [][]string
	if withHeadings {
		rows = append(rows, headings)
	}
	nickname = deck.Guard(nickname)
	for i := range sessions {
		rows = append(rows, sessions[i].row(nickname))
	}
	var part bytes.Buffer
	w := csv.NewWriter(&part)
	w.UseCRLF = true
	err := w.WriteAll(rows)
	return part.Bytes(), err
}

// row leaves the columns of other modes empty.
func (s *Session) row(nickname string) []string {
	finished := time.UnixMilli(s.FinishedAt).UTC().Format("2006-01-02T15:04:05.000Z")
	score, ball, fruit, forms := make([]string, 1), make([]string, 3), make([]string, 3), make([]string, 2)
	if s.Score != nil {
		score = cells(*s.Score)
	}
	switch sum := s.Summary; s.Mode {
	case Ball:
		ball = cells(sum.Ball.TargetsHit, sum.Ball.ReachedEnd, sum.Ball.Collisions)
	case Fruit:
		fruit = cells(sum.Fruit.CutCount, sum.Fruit.MissCount, sum.Fruit.MaxCombo)
	case Baduanjin:
		forms = cells(sum.Baduanjin.Forms[0].CompletedStages, sum.Baduanjin.Forms[1].CompletedStages)
	}
	return slices.Concat(cells(s.ID, nickname, s.Mode, s.RulesVersion, s.State, finished, s.ActiveMs, s.TrackingMs), score, ball, fruit, forms)
}

func cells(values ...any) []string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = fmt.Sprint(v)
	}
	return texts
}
