package store

import "context"

// Probe proves that a commit reaches the disk, by changing a number that nothing reads.
func (db *DB) Probe(ctx context.Context) error {
	const change = `UPDATE write_gate SET probes = probes + 1`
	if !db.Postgres() {
		return db.Exec(ctx, change)
	}
	// As Writes, the probes of several nodes would conflict.
	_, err := db.writer.ExecContext(ctx, change)
	return err
}
