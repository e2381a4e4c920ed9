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
