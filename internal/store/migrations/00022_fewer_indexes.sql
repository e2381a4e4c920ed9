-- +goose Up

-- It cost a page for each person at the end of each rated match, and results_by_game finds the same rows.
DROP INDEX results_by_rated;
