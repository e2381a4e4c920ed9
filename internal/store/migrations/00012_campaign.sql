-- +goose Up

-- One row, written when the world first opens.
CREATE TABLE campaign_state (
    id       BIGINT PRIMARY KEY CHECK (id = 1),
    secret   TEXT NOT NULL,   -- keys every draw
    config   TEXT NOT NULL,   -- JSON, with the scenario effect
    turn     BIGINT NOT NULL, -- counts the months from 1
    ends_at  BIGINT NOT NULL,
    revision BIGINT NOT NULL  -- rises when the map changes in a way that is worth announcing
);

CREATE TABLE campaign_cities (
    id     BIGINT PRIMARY KEY,
    holder BIGINT NOT NULL, -- a sect, the negative of a character with no sect, or 0
    state  TEXT NOT NULL
);
CREATE INDEX campaign_cities_by_holder ON campaign_cities (holder);

CREATE TABLE campaign_nations (
    sect_id     BIGINT PRIMARY KEY,
    type        TEXT NOT NULL,
    bound_until BIGINT NOT NULL -- the first turn in which the type may change again
);

-- A general has its character's id. Its stones and rice are in the ledger.
CREATE TABLE campaign_generals (
    id                  BIGINT PRIMARY KEY,
    city                BIGINT NOT NULL,
    experience          BIGINT NOT NULL DEFAULT 0,
    dedication          BIGINT NOT NULL DEFAULT 0,
    injury              BIGINT NOT NULL DEFAULT 0,
    crew_type           TEXT NOT NULL DEFAULT '',
    crew                BIGINT NOT NULL DEFAULT 0,
    train               BIGINT NOT NULL DEFAULT 0,
    atmos               BIGINT NOT NULL DEFAULT 0,
    defence_threshold   BIGINT NOT NULL DEFAULT 0,
    office              TEXT NOT NULL DEFAULT '', -- by appointment; a leader's goes with leading
    domestic_speciality TEXT NOT NULL DEFAULT '',
    war_speciality      TEXT NOT NULL DEFAULT '',
    personality         TEXT NOT NULL DEFAULT '',
    items               TEXT NOT NULL DEFAULT '[]',
    bound_until         BIGINT NOT NULL DEFAULT 0, -- the first turn in which traits may change again
    acted_turn          BIGINT NOT NULL DEFAULT 0,
    orders              TEXT NOT NULL DEFAULT '[]',
    due_turn            BIGINT NOT NULL DEFAULT 0, -- of the first order; 0 if there is none
    entries             BIGINT NOT NULL DEFAULT 0  -- ever made in its journal
);
CREATE INDEX campaign_generals_by_due ON campaign_generals (due_turn, id);

CREATE TABLE campaign_journal (
    general_id BIGINT NOT NULL,
    number     BIGINT NOT NULL,
    entry      TEXT NOT NULL,
    PRIMARY KEY (general_id, number)
);

CREATE TABLE campaign_sieges (
    id      BIGINT PRIMARY KEY,
    summary TEXT NOT NULL,
    report  TEXT NOT NULL
);
