-- +goose Up

-- One person acts for every seat of such a match. It has no rows in match_seats.
ALTER TABLE matches ADD COLUMN facilitated BOOLEAN NOT NULL DEFAULT FALSE;

-- A twin is a facilitated match, whose events are its lines in match_log.
CREATE TABLE twins (
    id           TEXT PRIMARY KEY REFERENCES matches (id),
    token_hash   BYTEA NOT NULL,
    rules_digest TEXT NOT NULL,
    min_players  BIGINT NOT NULL,
    max_players  BIGINT NOT NULL,
    version      BIGINT NOT NULL, -- the number of its last event
    expires_at   BIGINT NOT NULL
);
CREATE INDEX twins_by_expiry ON twins (expires_at);

-- What each command was answered, and each checkpoint that had to be discarded.
CREATE TABLE twin_replies (
    twin_id    TEXT NOT NULL REFERENCES twins (id) ON DELETE CASCADE,
    number     BIGINT NOT NULL, -- from 1 among those with no event, of which only the latest are kept; else 0
    command_id TEXT,            -- NULL if it was refused before its id counted
    digest     TEXT NOT NULL,   -- of the command, to tell a repeat from a reuse
    command    TEXT NOT NULL,   -- as it was sent, if it was refused
    refused    BOOLEAN NOT NULL,
    reply      TEXT NOT NULL,   -- as JSON
    made_at    BIGINT NOT NULL,
    UNIQUE (twin_id, command_id)
);
CREATE INDEX twin_replies_in_order ON twin_replies (twin_id, number);

CREATE TABLE twin_checkpoints (
    twin_id    TEXT NOT NULL REFERENCES twins (id) ON DELETE CASCADE,
    version    BIGINT NOT NULL,
    checkpoint TEXT NOT NULL, -- as JSON
    PRIMARY KEY (twin_id, version)
);
