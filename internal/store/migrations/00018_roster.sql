-- +goose Up

-- Who is present on each node of a cluster. A server that is alone keeps this in memory.
CREATE TABLE rosters (
    node_id TEXT NOT NULL REFERENCES nodes (id) ON DELETE CASCADE,
    name    TEXT NOT NULL,
    version BIGINT NOT NULL, -- rises whenever the node changes its entries
    PRIMARY KEY (node_id, name)
);

CREATE TABLE roster_entries (
    key     TEXT NOT NULL,
    roster  TEXT NOT NULL,
    member  TEXT NOT NULL,
    node_id TEXT NOT NULL REFERENCES nodes (id) ON DELETE CASCADE,
    entries BIGINT NOT NULL,
    PRIMARY KEY (key, roster, member, node_id)
);
CREATE INDEX roster_entries_by_node ON roster_entries (node_id, roster, key);

-- The rate limits that a cluster's nodes share. A server that is alone keeps them in memory.
CREATE TABLE shared_limits (
    key      TEXT PRIMARY KEY, -- a hash, so that it holds no address
    paid_off BIGINT NOT NULL   -- when it has its whole burst again, by the database's clock
);
CREATE INDEX shared_limits_by_time ON shared_limits (paid_off);

CREATE TABLE playtests (
    id         TEXT PRIMARY KEY,
    owner_id   TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    draft_id   TEXT NOT NULL,
    game_id    TEXT NOT NULL,
    game_name  TEXT NOT NULL,
    node_id    TEXT NOT NULL, -- that runs it; empty for a server that is alone
    status     TEXT NOT NULL,
    progress   DOUBLE PRECISION NOT NULL,
    unwanted   BOOLEAN NOT NULL, -- its node is asked to stop it
    created_at BIGINT NOT NULL,
    ended_at   BIGINT NOT NULL, -- 0 until it is over
    bytes      BIGINT NOT NULL, -- of its reports
    reports    TEXT NOT NULL    -- JSON
);
CREATE INDEX playtests_by_owner ON playtests (owner_id, created_at);
CREATE INDEX playtests_by_end ON playtests (ended_at);
