-- +goose Up

-- A row of the log can be a page: a run of lines in the journal's form. Its number and made_at
-- are then those of its last line, and its other columns are blank.
ALTER TABLE match_log ADD COLUMN lines TEXT NOT NULL DEFAULT '';
