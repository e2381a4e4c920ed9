-- +goose Up

-- A ladder's members in order. The score is negated, so that one ascending key orders them.
CREATE TABLE ladders (
    ladder TEXT NOT NULL,
    member BIGINT NOT NULL,
    depth  BIGINT NOT NULL,
    PRIMARY KEY (ladder, member)
);
CREATE INDEX ladders_in_order ON ladders (ladder, depth, member);

-- A run counts the members from its key up to the next run's.
CREATE TABLE ladder_runs (
    ladder  TEXT NOT NULL,
    depth   BIGINT NOT NULL,
    member  BIGINT NOT NULL,
    members BIGINT NOT NULL,
    PRIMARY KEY (ladder, depth, member)
);

-- The last id given to each kind of thing.
CREATE TABLE world_ids (
    kind TEXT PRIMARY KEY,
    last BIGINT NOT NULL
);

-- The realms that were last served, which give world_characters.realm its meaning.
CREATE TABLE world_realms (
    realm BIGINT PRIMARY KEY,
    name  TEXT NOT NULL
);

CREATE TABLE world_characters (
    id                BIGINT PRIMARY KEY,
    user_id           TEXT,        -- NULL once it is retired
    waiting           BOOLEAN NOT NULL, -- its account has another, and has yet to choose
    name              TEXT NOT NULL,
    folded_name       TEXT UNIQUE, -- NULL once it is retired
    level             BIGINT NOT NULL,
    exp               BIGINT NOT NULL,
    realm             BIGINT NOT NULL,
    hp                BIGINT NOT NULL,
    max_hp            BIGINT NOT NULL,
    attack            BIGINT NOT NULL,
    defense           BIGINT NOT NULL,
    cultivating_since BIGINT NOT NULL, -- 0 if it is not
    explored_at       BIGINT NOT NULL,
    sect_id           BIGINT NOT NULL, -- 0 for none
    joined_at         BIGINT NOT NULL
);
CREATE INDEX world_characters_by_user ON world_characters (user_id);
CREATE UNIQUE INDEX world_characters_played ON world_characters (user_id) WHERE NOT waiting;
CREATE INDEX world_characters_by_sect ON world_characters (sect_id, joined_at, id);

CREATE TABLE world_commands (
    user_id    TEXT NOT NULL,
    command_id TEXT NOT NULL,
    request    TEXT NOT NULL, -- a digest of what it asked
    reply      TEXT NOT NULL,
    applied_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, command_id)
);
CREATE INDEX world_commands_by_time ON world_commands (applied_at);

CREATE TABLE world_holdings (
    kind     TEXT NOT NULL,
    id       BIGINT NOT NULL,
    item     TEXT NOT NULL,
    quantity BIGINT NOT NULL CHECK (quantity >= 0),
    PRIMARY KEY (kind, id, item)
);

-- How much of each item each source has made and each sink has taken.
CREATE TABLE world_flows (
    item      TEXT NOT NULL,
    flow      TEXT NOT NULL,
    created   BIGINT NOT NULL,
    destroyed BIGINT NOT NULL,
    PRIMARY KEY (item, flow)
);

CREATE TABLE world_listings (
    id        BIGINT PRIMARY KEY,
    seller_id BIGINT NOT NULL,
    item      TEXT NOT NULL,
    quantity  BIGINT NOT NULL,
    price     BIGINT NOT NULL,
    listed_at BIGINT NOT NULL
);
CREATE INDEX world_listings_by_seller ON world_listings (seller_id, id);

CREATE TABLE world_challenges (
    attacker_id BIGINT PRIMARY KEY,
    defender_id BIGINT NOT NULL,
    expires_at  BIGINT NOT NULL
);
CREATE INDEX world_challenges_by_defender ON world_challenges (defender_id, expires_at);

CREATE TABLE world_duels (
    id          BIGINT PRIMARY KEY,
    attacker_id BIGINT NOT NULL,
    defender_id BIGINT NOT NULL,
    fought_at   BIGINT NOT NULL,
    report      TEXT NOT NULL
);
CREATE INDEX world_duels_by_attacker ON world_duels (attacker_id, id);
CREATE INDEX world_duels_by_defender ON world_duels (defender_id, id);
CREATE INDEX world_duels_by_time ON world_duels (fought_at);

-- The pairs whose duel has paid a prize on a day, counted in UTC from 1970.
CREATE TABLE world_prizes (
    day     BIGINT NOT NULL,
    low_id  BIGINT NOT NULL,
    high_id BIGINT NOT NULL,
    PRIMARY KEY (day, low_id, high_id)
);

CREATE TABLE world_sects (
    id          BIGINT PRIMARY KEY,
    name        TEXT NOT NULL,
    folded_name TEXT NOT NULL UNIQUE,
    leader_id   BIGINT NOT NULL,
    members     BIGINT NOT NULL
);
CREATE INDEX world_sects_by_size ON world_sects (members DESC, id);

CREATE TABLE world_applications (
    id           BIGINT PRIMARY KEY,
    sect_id      BIGINT NOT NULL,
    character_id BIGINT NOT NULL,
    applied_at   BIGINT NOT NULL,
    UNIQUE (character_id, sect_id)
);
CREATE INDEX world_applications_by_sect ON world_applications (sect_id, id);

-- World chat has 0 for both of its pair.
CREATE TABLE world_chat (
    id      BIGINT PRIMARY KEY,
    low_id  BIGINT NOT NULL,
    high_id BIGINT NOT NULL,
    from_id BIGINT NOT NULL,
    content TEXT NOT NULL,
    said_at BIGINT NOT NULL
);
CREATE INDEX world_chat_by_pair ON world_chat (low_id, high_id, id);

CREATE TABLE world_conversations (
    character_id BIGINT NOT NULL,
    partner_id   BIGINT NOT NULL,
    last_id      BIGINT NOT NULL, -- in world_chat
    PRIMARY KEY (character_id, partner_id)
);
CREATE INDEX world_conversations_by_time ON world_conversations (character_id, last_id);

CREATE TABLE world_notices (
    id        BIGINT PRIMARY KEY,
    title     TEXT NOT NULL,
    content   TEXT NOT NULL,
    type      TEXT NOT NULL,
    posted_at BIGINT NOT NULL
);
