-- +goose Up

-- Accounts that are closed, until every feature has erased its part.
CREATE TABLE deletions (
    user_id TEXT PRIMARY KEY REFERENCES users (id) ON DELETE CASCADE
);

-- Equal images are stored once, and stay for as long as they have a holder.
CREATE TABLE upload_holders (
    user_id TEXT NOT NULL, -- empty for an image that outlives its sender
    path    TEXT NOT NULL REFERENCES uploads (path),
    PRIMARY KEY (user_id, path)
);
CREATE INDEX upload_holders_by_path ON upload_holders (path);
INSERT INTO upload_holders (user_id, path)
SELECT owner_id, path FROM uploads UNION SELECT id, path FROM users JOIN uploads ON path = avatar;
DROP INDEX uploads_by_owner;
ALTER TABLE uploads DROP COLUMN owner_id;

CREATE INDEX matches_by_game ON matches (game_id);
