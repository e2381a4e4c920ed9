package account

import (
	"archive/zip"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"time"

	"github.com/baize-games/baize/internal/store"
)

// An Export adds to an archive all that one feature keeps of a user's, and nothing
// that the user could not otherwise see.
type Export func(ctx context.Context, to *Archive, userID string) error

// An Archive is a user's data on its way into a ZIP file, with the database that it is
// read from. A slow reader of the file must hold up nobody, so no query is left open while
// a file is added, and the files may be of slightly different moments.
type Archive struct {
	store.Reader
	zip *zip.Writer
}

// Export writes all that is kept of a user's as a ZIP file. After an error, what was written is not one.
func (s *Service) Export(ctx context.Context, userID string, w io.Writer) error {
	to := &Archive{s.db, zip.NewWriter(w)}
	for _, export := range append([]Export{exportAccount}, s.Exports...) {
		if err := export(ctx, to, userID); err != nil {
			return err
		}
	}
	return to.zip.Close()
}

func exportAccount(ctx context.Context, to *Archive, userID string) error {
	user, err := to.Rows(ctx, `
		SELECT id, name, email, email_verified, avatar, role, created_at, banned_at, reason AS ban_reason
		FROM users LEFT JOIN bans ON user_id = id WHERE id = $1`, userID)
	if len(user) == 0 {
		return errors.Join(err, errNoUser)
	}
	if user[0]["sessions"], err = to.Rows(ctx, `SELECT used_at FROM sessions WHERE user_id = $1 ORDER BY used_at`, userID); err != nil {
		return err
	}
	return to.JSON("account.json", user[0])
}

// File adds a file.
func (a *Archive) File(name string, content []byte) error {
	file, err := a.zip.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()})
	if err == nil {
		_, err = file.Write(content)
	}
	return err
}

// JSON adds a value as a file.
func (a *Archive) JSON(name string, value any) error {
	text, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	return a.File(name, append(text, '\n'))
}

// A Table is a file of an archive, and the query for what goes in it.
type Table struct{ File, Query string }

// Tables adds a file for each query that has any [Archive.Rows]. Each takes the one argument.
func (a *Archive) Tables(ctx context.Context, arg any, tables ...Table) error {
	for _, table := range tables {
		rows, err := a.Rows(ctx, table.Query, arg)
		if err == nil && len(rows) > 0 {
			err = a.JSON(table.File, rows)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// A Row is a row of a query, by the names of its columns.
type Row map[string]any

// Rows returns all the rows of a query. A column whose name ends in _json holds JSON, and loses that ending.
func (a *Archive) Rows(ctx context.Context, query string, args ...any) (_ []Row, err error) {
	rows, err := a.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	columns, err := rows.ColumnTypes()
	if err != nil {
		return nil, err
	}
	all := []Row{}
	for rows.Next() {
		row, targets := Row{}, make([]any, len(columns))
		for i, column := range columns {
			name, isJSON := strings.CutSuffix(column.Name(), "_json")
			targets[i] = target(column, isJSON)
			row[name] = targets[i]
		}
		if err := rows.Scan(targets...); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}

// target returns somewhere to scan a column to, which then encodes as its value.
func target(column *sql.ColumnType, isJSON bool) any {
	switch {
	case isJSON:
		return new(storedJSON)
	case column.DatabaseTypeName() == "BOOLEAN": // which SQLite would give as a number
		return new(*bool)
	}
	return new(any)
}

type storedJSON struct{ json.RawMessage }

// Scan implements sql.Scanner.
func (j *storedJSON) Scan(column any) error {
	if column == nil {
		return nil
	}
	return store.JSON{Of: &j.RawMessage}.Scan(column)
}
