-- +goose Up

-- The content of the server that started last, by which every node plays.
CREATE TABLE world_content (
    id      BIGINT PRIMARY KEY CHECK (id = 1),
    digest  TEXT NOT NULL,
    content TEXT NOT NULL
);

-- A source's or sink's total is the sum of its shards, so that commands seldom write the same row.
ALTER TABLE world_flows RENAME TO world_whole_flows;
CREATE TABLE world_flows (
    item      TEXT NOT NULL,
    flow      TEXT NOT NULL,
    shard     BIGINT NOT NULL,
    created   BIGINT NOT NULL,
    destroyed BIGINT NOT NULL,
    PRIMARY KEY (item, flow, shard)
);
INSERT INTO world_flows (item, flow, shard, created, destroyed) SELECT item, flow, 0, created, destroyed FROM world_whole_flows;
DROP TABLE world_whole_flows;
