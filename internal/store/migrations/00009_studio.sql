-- +goose Up

-- How to play, beyond the introduction itself: its Chinese, and whether both are Markdown.
ALTER TABLE drafts ADD COLUMN introduction_zh TEXT NOT NULL DEFAULT '';
ALTER TABLE drafts ADD COLUMN markdown BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE game_versions ADD COLUMN introduction_zh TEXT NOT NULL DEFAULT '';
ALTER TABLE game_versions ADD COLUMN markdown BOOLEAN NOT NULL DEFAULT FALSE;

ALTER TABLE draft_revisions ADD COLUMN milestone TEXT NOT NULL DEFAULT ''; -- a catalog.Milestone
