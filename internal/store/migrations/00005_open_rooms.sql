-- +goose Up

ALTER TABLE rooms ADD COLUMN listing TEXT NOT NULL DEFAULT ''; -- a room.Listing; empty for a private room
ALTER TABLE rooms ADD COLUMN spectators BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX rooms_listed ON rooms (changed_at) WHERE listing <> '';
CREATE INDEX rooms_listed_by_game ON rooms (game_id, changed_at) WHERE listing <> '';

ALTER TABLE room_members ADD COLUMN wish TEXT NOT NULL DEFAULT ''; -- a room.Wish

-- What a host has decided about a person. It outlasts their leaving.
CREATE TABLE room_sanctions (
    room_id TEXT NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    user_id TEXT NOT NULL,
    kind    TEXT NOT NULL, -- removed or silenced
    PRIMARY KEY (room_id, user_id, kind)
);
CREATE INDEX room_sanctions_by_user ON room_sanctions (user_id);

-- Who has been let in to watch, whether or not they are connected.
CREATE TABLE room_spectators (
    room_id TEXT NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    user_id TEXT NOT NULL,
    PRIMARY KEY (room_id, user_id)
);
CREATE INDEX room_spectators_by_user ON room_spectators (user_id);

CREATE TABLE room_chat (
    room_id    TEXT NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    number     BIGINT NOT NULL,
    user_id    TEXT NOT NULL,
    name       TEXT NOT NULL, -- as it was then
    message_id TEXT NOT NULL, -- the sender's, by which a repeat is known
    text       TEXT NOT NULL,
    said_at    BIGINT NOT NULL,
    PRIMARY KEY (room_id, number)
);
CREATE INDEX room_chat_by_user ON room_chat (user_id);
