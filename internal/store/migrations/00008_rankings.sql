-- +goose Up

CREATE TABLE rankings (
    board  TEXT NOT NULL,
    member TEXT NOT NULL,
    score  BIGINT NOT NULL,
    PRIMARY KEY (board, member)
);
CREATE INDEX rankings_by_score ON rankings (board, score DESC, member);

-- How many of a board's members have each score, so that a rank is a short sum.
CREATE TABLE ranking_counts (
    board   TEXT NOT NULL,
    score   BIGINT NOT NULL,
    members BIGINT NOT NULL,
    PRIMARY KEY (board, score)
);
CREATE INDEX ranking_counts_by_score ON ranking_counts (board, score, members);

-- What each finished match was to each person in it.
CREATE TABLE results (
    match_id TEXT NOT NULL,
    user_id  TEXT NOT NULL,
    game_id  TEXT NOT NULL,
    ended_at BIGINT NOT NULL,
    outcome  TEXT NOT NULL,
    score    BIGINT,          -- NULL unless they played it to its end
    rated    BIGINT NOT NULL, -- which of their rated matches of the game it was, from 1; 0 if it was not rated
    rating   BIGINT NOT NULL, -- after it
    gain     BIGINT NOT NULL,
    PRIMARY KEY (match_id, user_id)
);
CREATE INDEX results_by_user ON results (user_id, ended_at, match_id);
CREATE INDEX results_by_game ON results (user_id, game_id, ended_at, match_id);
CREATE INDEX results_by_rated ON results (user_id, game_id, rated) WHERE rated > 0;

-- The sums of a person's results in one game.
CREATE TABLE tallies (
    user_id  TEXT NOT NULL,
    game_id  TEXT NOT NULL,
    played   BIGINT NOT NULL, -- unfinished matches count for nothing
    won      BIGINT NOT NULL,
    drawn    BIGINT NOT NULL,
    scored   BIGINT NOT NULL, -- how many scores are in the total
    total    DOUBLE PRECISION NOT NULL,
    ended_at BIGINT NOT NULL, -- the latest match's
    PRIMARY KEY (user_id, game_id)
);
CREATE INDEX tallies_by_time ON tallies (user_id, ended_at);

CREATE TABLE skills (
    user_id   TEXT NOT NULL,
    game_id   TEXT NOT NULL,
    mean      DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    matches   BIGINT NOT NULL,
    PRIMARY KEY (user_id, game_id)
);

-- Matches that ended before there were ratings count in everything else.
INSERT INTO results (match_id, user_id, game_id, ended_at, outcome, score, rated, rating, gain)
SELECT id, user_id, game_id, ended_at,
    CASE
        WHEN ending <> 'completed' THEN 'unfinished'
        WHEN quit THEN 'forfeit'
        WHEN won THEN 'win'
        WHEN EXISTS (SELECT 1 FROM match_seats other WHERE other.match_id = id AND other.won) THEN 'lose'
        WHEN EXISTS (SELECT 1 FROM match_seats other WHERE other.match_id = id AND other.seat > 0) THEN 'draw'
        ELSE 'lose'
    END,
    CASE WHEN ending = 'completed' AND NOT quit THEN score END, 0, 0, 0
FROM matches JOIN match_seats ON match_id = id
WHERE ending <> '' AND bot = '';

INSERT INTO tallies (user_id, game_id, played, won, drawn, scored, total, ended_at)
SELECT user_id, game_id, COUNT(*) FILTER (WHERE outcome <> 'unfinished'), COUNT(*) FILTER (WHERE outcome = 'win'),
    COUNT(*) FILTER (WHERE outcome = 'draw'), COUNT(score), COALESCE(SUM(CAST(score AS DOUBLE PRECISION)), 0), MAX(ended_at)
FROM results GROUP BY user_id, game_id;
