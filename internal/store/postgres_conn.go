package store

import (
	"cmp"
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/jackc/pgx/v5/stdlib"
)

// statementTimeout is how long a server that has fallen silent is waited for.
const statementTimeout = 30 * time.Second

// pgConnector opens connections that take the queries that SQLite takes, and that mark
// an outage as ErrUnavailable.
type pgConnector struct{ driver.Connector }

func (c pgConnector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	return &pgConn{Conn: conn.(*stdlib.Conn), bindings: bindings{}}, nil
}

type pgConn struct {
	*stdlib.Conn
	bindings bindings
	// failure is the first since the connection was taken from its pool. It has spoilt
	// the transaction, whatever the caller has made of it.
	failure error
}

func (c *pgConn) note(err error) error {
	if err == nil {
		return nil
	}
	if !c.IsValid() {
		err = fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	c.failure = cmp.Or(c.failure, err)
	return err
}

func (c *pgConn) IsValid() bool { return !c.Conn.Conn().IsClosed() }

func (c *pgConn) ResetSession(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	c.failure = nil
	return c.Conn.ResetSession(ctx)
}

func (c *pgConn) BeginTx(ctx context.Context, options driver.TxOptions) (driver.Tx, error) {
	tx, err := c.Conn.BeginTx(ctx, options)
	return tx, c.note(err)
}

func (c *pgConn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, statementTimeout)
	defer cancel()
	query, args = c.bindings.bind(query, args)
	result, err := c.Conn.ExecContext(ctx, query, args)
	return result, c.note(err)
}

func (c *pgConn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	ctx, cancel := context.WithTimeout(ctx, statementTimeout)
	query, args = c.bindings.bind(query, args)
	rows, err := c.Conn.QueryContext(ctx, query, args)
	if err != nil {
		cancel()
		return nil, c.note(err)
	}
	return pgRows{rows, c, cancel}, nil
}

type pgRows struct {
	driver.Rows
	conn   *pgConn
	cancel context.CancelFunc
}

func (r pgRows) Next(row []driver.Value) error {
	err := r.Rows.Next(row)
	if errors.Is(err, io.EOF) && r.conn.IsValid() {
		return err
	}
	return r.conn.note(err)
}

func (r pgRows) Close() error {
	defer r.cancel()
	return r.conn.note(r.Rows.Close())
}
