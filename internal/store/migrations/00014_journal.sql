-- +goose Up

-- The latest moves of all matches, a row for each commit, until they are in match_log.
CREATE TABLE match_journal (
    batch BIGINT PRIMARY KEY,
    lines BYTEA NOT NULL -- each is a match's id, a space, the line as JSON and a newline
);
