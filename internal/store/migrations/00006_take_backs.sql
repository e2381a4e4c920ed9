-- +goose Up

-- Every request to take a move back. Granting one deletes the log from that move on, in
-- the same commit; what is kept here is how versions and prompt ids go on from there.
CREATE TABLE match_take_backs (
    match_id   TEXT NOT NULL REFERENCES matches (id),
    number     BIGINT NOT NULL, -- from 0, in the order of asking
    seat       BIGINT NOT NULL,
    move       BIGINT NOT NULL, -- the version that the move produced
    line       BIGINT NOT NULL, -- its number in the log
    moves      BIGINT NOT NULL, -- how many go, with it
    version    BIGINT NOT NULL, -- the match's, when it was asked for
    agreed     BIGINT NOT NULL, -- a bit for each seat
    status     TEXT NOT NULL,   -- one that is still pending at a later version has lapsed
    granted_at BIGINT NOT NULL, -- 0 unless it was
    uptime     BIGINT NOT NULL, -- likewise
    PRIMARY KEY (match_id, number)
);
