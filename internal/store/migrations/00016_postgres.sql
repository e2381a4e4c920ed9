-- +goose Up

-- On PostgreSQL every write locks this table: most together, and one that keeps conflicting alone.
-- Its one row is what a readiness probe writes.
CREATE TABLE write_gate (probes BIGINT NOT NULL);
INSERT INTO write_gate (probes) VALUES (0);
