package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// reportEvery is how many rows are copied between two reports of progress.
const reportEvery = 10_000

// copy streams a table's rows to PostgreSQL, and reads them back to compare.
func (t table) copy(ctx context.Context, source Reader, target *pgx.Conn, progress func(Copied)) error {
	done := Copied{Table: t.name}
	if err := t.count(ctx, source).Scan(&done.Total); err != nil {
		return err
	}
	var names, list []string
	for _, c := range t.columns {
		names, list = append(names, c.name), append(list, quoted(c.name))
	}
	selection := strings.Join(list, ", ") + ` FROM ` + quoted(t.name)
	rows, err := source.QueryContext(ctx, `SELECT rowid, `+selection)
	if err != nil {
		return err
	}
	defer rows.Close()

	var (
		rowID   int64
		row     = make([]any, len(t.columns))
		targets = []any{&rowID}
		sent    digest
		unread  error // PostgreSQL would only quote it
	)
	for i := range row {
		targets = append(targets, &row[i])
	}
	_, err = target.CopyFrom(ctx, pgx.Identifier{t.name}, names, pgx.CopyFromFunc(func() ([]any, error) {
		if !rows.Next() {
			unread = rows.Err()
			return nil, unread
		}
		if unread = rows.Scan(targets...); unread != nil {
			return nil, unread
		}
		for i, c := range t.columns {
			if row[i], unread = c.fit(row[i], &done.Mended); unread != nil {
				unread = fmt.Errorf("rowid %d: %w", rowID, unread)
				return nil, unread
			}
		}
		sent.add(row)
		if done.Rows++; done.Rows%reportEvery == 0 {
			progress(done)
		}
		return row, nil
	}))
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && refusal.Detail != "" {
		err = fmt.Errorf("%w: %s", err, refusal.Detail)
	}
	if err := cmp.Or(unread, err); err != nil {
		return err
	}

	stored, err := digestOf(ctx, target, `SELECT `+selection)
	if err != nil {
		return err
	}
	if stored != sent || stored.rows != done.Total {
		return fmt.Errorf("what PostgreSQL holds differs from the source (%d rows for %d)", stored.rows, done.Total)
	}
	done.Verified = true
	progress(done)
	return nil
}

// fit gives a value its column's type. SQLite lets a column hold a value of any, and text any bytes.
func (c column) fit(value any, mended *int64) (any, error) {
	switch v := value.(type) {
	case nil:
		return nil, nil
	case []byte:
		if c.kind == "BYTEA" && v != nil {
			return v, nil
		}
		return c.fit(string(v), mended) // since the nil that stands for no bytes would be sent as NULL
	case string:
		switch c.kind {
		case "BYTEA":
			return []byte(v), nil
		case "TEXT":
			text := storable(v)
			if text != v {
				*mended++
			}
			return text, nil
		}
	case int64:
		switch {
		case c.kind == "BIGINT":
			return v, nil
		case c.kind == "BOOLEAN" && (v == 0 || v == 1):
			return v == 1, nil
		}
	case float64:
		if c.kind == "DOUBLE PRECISION" {
			return v, nil
		}
	}
	return nil, fmt.Errorf("the %s column %s holds %.40q", c.kind, c.name, fmt.Sprint(value))
}

// A digest stands for some rows, in any order.
type digest struct {
	rows int64
	sum  uint64
}

var digestSeed = maphash.MakeSeed()

func (d *digest) add(row []any) {
	var h maphash.Hash
	h.SetSeed(digestSeed)
	for _, value := range row {
		switch v := value.(type) {
		case []byte:
			value = maphash.Bytes(digestSeed, v)
		case string:
			value = maphash.String(digestSeed, v)
		}
		maphash.WriteComparable(&h, value == nil)
		maphash.WriteComparable(&h, value)
	}
	d.rows++
	d.sum += h.Sum64()
}

func digestOf(ctx context.Context, conn *pgx.Conn, query string) (d digest, err error) {
	rows, err := conn.Query(ctx, query)
	if err != nil {
		return d, err
	}
	defer rows.Close()
	for rows.Next() {
		row, err := rows.Values()
		if err != nil {
			return d, err
		}
		d.add(row)
	}
	return d, rows.Err()
}

// storable replaces what PostgreSQL's text cannot hold.
func storable(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
}
