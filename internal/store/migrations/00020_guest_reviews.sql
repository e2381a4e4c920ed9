-- +goose Up

-- Unless this index begins with the address, SQLite prefers the one of addresses, and reads every guest.
DROP INDEX guests_by_review;
CREATE INDEX guests_by_review ON users (email, review_at) WHERE email IS NULL;
