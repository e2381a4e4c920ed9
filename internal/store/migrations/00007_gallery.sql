-- +goose Up

CREATE TABLE bans (
    user_id   TEXT PRIMARY KEY REFERENCES users (id) ON DELETE CASCADE,
    reason    TEXT NOT NULL,
    banned_at BIGINT NOT NULL,
    enforced  BOOLEAN NOT NULL -- a server has put the user out of their room
);
CREATE INDEX bans_by_enforcement ON bans (enforced);

ALTER TABLE users ADD COLUMN folded_name TEXT; -- a guest's nickname, for search
CREATE INDEX users_by_age ON users (created_at, id);

-- An administrator's word on a game, which overrules its author's games.listed.
CREATE TABLE unlistings (
    game_id     TEXT PRIMARY KEY REFERENCES games (id),
    reason      TEXT NOT NULL,
    unlisted_at BIGINT NOT NULL
);

-- How the gallery shows the latest version of a game. The server writes the rows of
-- games that are older than this table when it starts.
CREATE TABLE showcases (
    game_id     TEXT PRIMARY KEY REFERENCES games (id),
    precedence  BIGINT NOT NULL, -- the highest comes first
    kind        TEXT NOT NULL,
    keywords    TEXT NOT NULL,   -- its names and descriptions, folded for search
    cover       TEXT NOT NULL,
    screenshots TEXT NOT NULL,   -- paths, separated by spaces
    emblem      TEXT NOT NULL    -- a catalog.Emblem, as JSON
);
CREATE INDEX showcases_in_order ON showcases (precedence DESC, game_id);
