-- +goose Up

-- These tables stay empty on SQLite. Their times are by the database's clock.

-- One row, which the first node makes.
CREATE TABLE installation (
    one       BIGINT PRIMARY KEY CHECK (one = 1),
    id        TEXT NOT NULL,   -- keeps its messages apart from another's
    epoch     BIGINT NOT NULL, -- Unix time minus uptime
    uptime    BIGINT NOT NULL, -- for how many milliseconds some node is known to have run
    shaken_at BIGINT NOT NULL  -- the uptime at which something last came, went or failed
);

-- A node's row is its lease. Others delete it once it has expired.
CREATE TABLE nodes (
    id         TEXT PRIMARY KEY,
    protocol   BIGINT NOT NULL,  -- of its messages; 0 if it has no NATS server
    linked     BOOLEAN NOT NULL, -- it can reach NATS
    late_at    BIGINT NOT NULL,  -- by when it has missed a renewal
    expires_at BIGINT NOT NULL
);

CREATE TABLE leaders (
    name    TEXT PRIMARY KEY,
    node_id TEXT NOT NULL REFERENCES nodes (id) ON DELETE CASCADE
);

-- A running match is an orphan if it has no row here, or its node has none in nodes.
CREATE TABLE match_owners (
    match_id TEXT PRIMARY KEY,
    node_id  TEXT NOT NULL,
    fence    BIGINT NOT NULL -- rises whenever the match is taken or changed, and every commit checks it
);

-- What a certificate authority has issued, when there is no data folder to keep it in.
CREATE TABLE certificates (
    name TEXT PRIMARY KEY,
    data BYTEA NOT NULL
);
