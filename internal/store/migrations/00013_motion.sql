-- +goose Up

-- When next to ask whether a guest has lapsed.
ALTER TABLE users ADD COLUMN review_at BIGINT NOT NULL DEFAULT 0;
CREATE INDEX guests_by_review ON users (review_at) WHERE email IS NULL;

-- The catalogue. A row never changes: new rules are a new version.
CREATE TABLE motion_rules (
    mode    TEXT NOT NULL,
    version BIGINT NOT NULL,
    config  TEXT NOT NULL,
    PRIMARY KEY (mode, version)
);
INSERT INTO motion_rules (mode, version, config) VALUES
    ('ball', 1, '{"durationMs": 60000, "minConfidence": 0.6, "maxSnapshotAgeMs": 250, "maxSampleGapMs": 200,
        "calibrationMs": 1000, "countdownMs": 3000,
        "ball": {"targets": 5, "pointsPerTarget": 10, "finishBonus": 50, "obstacles": 8, "courseMs": 48000,
            "speed": 0.5, "steerSpeed": 0.7, "roughSpeed": 0.5, "pathWidth": 0.5, "ballRadius": 0.05, "targetRadius": 0.06, "obstacleRadius": 0.06,
            "deadZone": 0.03, "fullLean": 0.3, "smoothingMs": 150}}'),
    ('fruit', 1, '{"durationMs": 60000, "minConfidence": 0.6, "maxSnapshotAgeMs": 250, "maxSampleGapMs": 200,
        "calibrationMs": 1000, "countdownMs": 3000,
        "fruit": {"spawnIntervalMs": 800, "pointsPerCut": 10, "flightMs": 2600, "fruitRadius": 0.073, "bladeRadius": 0.017,
            "comboMs": 1500}}'),
    ('baduanjin', 1, '{"durationMs": 900000, "minConfidence": 0.6, "maxSnapshotAgeMs": 250, "maxSampleGapMs": 200,
        "calibrationMs": 1000, "countdownMs": 3000,
        "baduanjin": {"loweredBelow": -0.6, "raisedAbove": -0.2, "overheadAbove": 0.6, "straightElbowDeg": 140, "stages": [
            {"action": "tuotian", "stage": "ready", "holdMs": 500}, {"action": "tuotian", "stage": "raise", "holdMs": 500},
            {"action": "tuotian", "stage": "hold", "holdMs": 2000}, {"action": "tuotian", "stage": "recover", "holdMs": 500},
            {"action": "danju", "stage": "ready", "holdMs": 500}, {"action": "danju", "stage": "raise", "holdMs": 500},
            {"action": "danju", "stage": "hold", "holdMs": 2000}, {"action": "danju", "stage": "recover", "holdMs": 500}]}}');

CREATE TABLE motion_sessions (
    id               TEXT PRIMARY KEY,
    user_id          TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    mode             TEXT NOT NULL,
    rules_version    BIGINT NOT NULL,
    config_snapshot  TEXT NOT NULL,
    state            TEXT NOT NULL,
    score            BIGINT, -- these two are the result's, kept here so that an index alone
    active_ms        BIGINT, -- gives a person's best, and their statistics
    saved_to_history BOOLEAN NOT NULL DEFAULT FALSE,
    created_at       BIGINT NOT NULL,
    finished_at      BIGINT, -- NULL until it is settled
    expires_at       BIGINT, -- NULL while it is saved
    FOREIGN KEY (mode, rules_version) REFERENCES motion_rules (mode, version)
);
CREATE INDEX motion_history ON motion_sessions (user_id, saved_to_history, finished_at, id, mode, state, score, active_ms);
CREATE INDEX motion_bests ON motion_sessions (user_id, mode, rules_version, score, finished_at) WHERE saved_to_history AND state = 'completed';
CREATE INDEX motion_sessions_by_expiry ON motion_sessions (expires_at) WHERE expires_at IS NOT NULL;

-- A row is a consent that stands. Withdrawing it deletes the row.
CREATE TABLE motion_consents (
    session_id TEXT NOT NULL REFERENCES motion_sessions (id) ON DELETE CASCADE,
    purpose    TEXT NOT NULL,
    given_at   BIGINT NOT NULL,
    PRIMARY KEY (session_id, purpose)
);

CREATE TABLE motion_results (
    session_id  TEXT PRIMARY KEY REFERENCES motion_sessions (id) ON DELETE CASCADE,
    tracking_ms BIGINT NOT NULL,
    summary     TEXT NOT NULL
);

CREATE TABLE motion_attempts (
    session_id TEXT NOT NULL REFERENCES motion_results (session_id) ON DELETE CASCADE,
    ordinal    BIGINT NOT NULL,
    action     TEXT NOT NULL,
    stage      TEXT NOT NULL,
    held_ms    BIGINT NOT NULL,
    completed  BOOLEAN NOT NULL,
    PRIMARY KEY (session_id, ordinal)
);

-- Who has asked to be on the leaderboards.
CREATE TABLE motion_listed (
    user_id TEXT PRIMARY KEY REFERENCES users (id) ON DELETE CASCADE
);

CREATE TABLE motion_exports (
    id           TEXT PRIMARY KEY,
    user_id      TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    mode         TEXT NOT NULL, -- empty for all
    from_at      BIGINT NOT NULL,
    to_at        BIGINT NOT NULL,
    state        TEXT NOT NULL,
    written      BIGINT NOT NULL DEFAULT 0, -- how many results its parts hold
    resume_after TEXT NOT NULL DEFAULT '',  -- where in the history they end
    leases       BIGINT NOT NULL DEFAULT 0, -- how many were given; only the latest may write
    leased_until BIGINT NOT NULL DEFAULT 0,
    created_at   BIGINT NOT NULL,
    expires_at   BIGINT NOT NULL
);
CREATE INDEX motion_exports_by_user ON motion_exports (user_id);
CREATE INDEX motion_exports_by_expiry ON motion_exports (expires_at);
CREATE INDEX motion_exports_pending ON motion_exports (created_at) WHERE state = 'pending';

CREATE TABLE motion_export_parts (
    export_id TEXT NOT NULL REFERENCES motion_exports (id) ON DELETE CASCADE,
    first_row BIGINT NOT NULL,
    content   BYTEA NOT NULL,
    PRIMARY KEY (export_id, first_row)
);
