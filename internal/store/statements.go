package store

import "context"

// ExecEach runs statements that take the same arguments, and stops at the first that fails.
func (tx *Tx) ExecEach(ctx context.Context, statements []string, args ...any) error {
	for _, statement := range statements {
		if err := tx.Exec(ctx, statement, args...); err != nil {
			return err
		}
	}
	return nil
}

// Affects runs a statement, and reports whether it found any row to change.
func (tx *Tx) Affects(ctx context.Context, query string, args ...any) (bool, error) {
	result, err := tx.tx.ExecContext(ctx, query, args...)
	if err != nil {
		return false, err
	}
	rows, err := result.RowsAffected()
	return rows > 0, err
}
