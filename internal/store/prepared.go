package store

import (
	"context"
	"database/sql/driver"
)

// mostPrepared bounds a connection's cache, in case some caller builds its queries.
const mostPrepared = 512

// preparing opens connections that keep their statements. SQLite takes several times
// as long to plan one of our queries as to run it, and the driver would plan it each time.
type preparing struct{ driver.Connector }

func (p preparing) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := p.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return &preparingConn{conn.(sqliteConn), map[string]*prepared{}}, nil
}

// sqliteConn leaves out the driver's ways to run a query unprepared, so that
// database/sql prepares each one, and closes it afterwards.
type sqliteConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ConnPrepareContext
	driver.SessionResetter
	driver.Validator
}

type preparingConn struct {
	sqliteConn
	kept map[string]*prepared // by query; closing the connection frees them
}

func (c *preparingConn) PrepareContext(ctx context.Context, query string) (driver.Stmt, error) {
	kept := c.kept[query]
	if kept != nil && !kept.inUse {
		kept.inUse = true
		return kept, nil
	}
	s, err := c.sqliteConn.PrepareContext(ctx, query)
	if err != nil || kept != nil || len(c.kept) == mostPrepared {
		return s, err
	}
	c.kept[query] = &prepared{s.(sqliteStmt), true}
	return c.kept[query], nil
}

type sqliteStmt interface {
	driver.Stmt
	driver.StmtExecContext
	driver.StmtQueryContext
}

type prepared struct {
	sqliteStmt
	inUse bool
}

// Close keeps the statement for the next time.
func (s *prepared) Close() error {
	s.inUse = false
	return nil
}
