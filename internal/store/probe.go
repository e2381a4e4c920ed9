package store

import "context"

// Probe proves that a commit reaches the disk, by rewriting a field of the
// database's header that nothing reads.
func (db *DB) Probe(ctx context.Context) error { return db.Exec(ctx, `PRAGMA user_version = 0`) }
