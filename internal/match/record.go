package match

import (
	"context"
	"slices"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/catalog"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/rules"
)

// Setup is what a match is started with.
type Setup struct {
	RoomCode     string
	Game         catalog.Ref
	GameName     string
	Labels       catalog.Labels
	Options      map[string]string // values by name
	RoundSeconds int               // the room's limit on a prompt; 0 is none
	Takeover     bool              // a bot plays for whoever leaves or keeps running out of time
	Seats        []Seat
}

func (s *Setup) forRules() rules.Setup { return rules.Setup{Players: len(s.Seats), Options: s.Options} }

// A Seat is a player, with the name and picture that they had at the start, and
// how they fared.
type Seat struct {
	UserID, Name, Avatar string
	Bot                  Level // empty for a person

	Team   int // from 1; 0 in a game without teams
	Score  int64
	Place  int // from 1, and shared by equals; 0 unless the match was completed
	Won    bool
	Quit   bool // they left the match
	Missed int  // deadlines in a row; counted only where bots take over
	// Forfeit is whether they walked out on the match. It is set for OnResult, and not stored.
	Forfeit bool
}

// An Ending is how a match ended. After any but Completed, nobody has won.
type Ending string

// The endings.
const (
	Completed Ending = "completed" // by its rules
	Faulted   Ending = "fault"     // by a mistake in its rules, or because it could not be loaded
	Abandoned Ending = "abandoned" // by its players leaving
)

// A Record is what is known of a match without running its rules.
type Record struct {
	ID string
	Setup
	StartedAt, EndedAt int64
	Ending             Ending // empty while the match runs
	Message            string // why it did not complete
}

// Over reports whether the match has ended.
func (r *Record) Over() bool { return r.Ending != "" }

// SeatOf returns a user's seat, if they have one.
func (r *Record) SeatOf(userID string) (engine.Seat, bool) {
	i := slices.IndexFunc(r.Seats, func(s Seat) bool { return s.UserID == userID })
	return engine.Seat(i), i >= 0
}

const (
	recordColumns = `id, room_code, matches.game_id, game_version, game_name, labels, options, round_seconds, takeover,
		matches.started_at, ended_at, ending, message`
	recordTables = `matches JOIN game_versions ON game_versions.game_id = matches.game_id AND version = game_version`
)

func (r *Record) fields() []any {
	return []any{
		&r.ID, &r.RoomCode, &r.Game.ID, &r.Game.Version, &r.GameName, store.JSON{Of: &r.Labels}, store.JSON{Of: &r.Options},
		&r.RoundSeconds, &r.Takeover, &r.StartedAt, &r.EndedAt, &r.Ending, &r.Message,
	}
}

func (s *Seat) fields() []any {
	return []any{&s.UserID, &s.Name, &s.Avatar, &s.Bot, &s.Team, &s.Score, &s.Place, &s.Won, &s.Quit, &s.Missed}
}

func (r *Record) readSeats(ctx context.Context, db store.Reader) (err error) {
	r.Seats, err = store.Select(ctx, db, (*Seat).fields,
		`SELECT user_id, name, avatar, bot, team, score, place, won, quit, missed FROM match_seats WHERE match_id = $1 ORDER BY seat`, r.ID)
	return err
}

// RunningWithID, followed by a column, is a subquery that has a row if the match with
// that id has not ended.
const RunningWithID = `SELECT 1 FROM matches WHERE ending = '' AND matches.id = `

// Finished returns up to limit of a user's finished matches that started before
// the given time, newest first.
func (s *Service) Finished(ctx context.Context, userID string, before int64, limit int) ([]Record, error) {
	records, err := store.Select(ctx, s.db, (*Record).fields, `
		SELECT `+recordColumns+` FROM `+recordTables+` JOIN match_seats ON id = match_id
		WHERE user_id = $1 AND match_seats.started_at < $2 AND ending <> ''
		ORDER BY match_seats.started_at DESC LIMIT $3`, userID, before, limit)
	for i := 0; i < len(records) && err == nil; i++ {
		err = records[i].readSeats(ctx, s.db)
	}
	return records, err
}

// Find returns a match's record.
func Find(ctx context.Context, r store.Reader, id string) (record Record, err error) {
	if err := r.QueryRowContext(ctx, `SELECT `+recordColumns+` FROM `+recordTables+` WHERE id = $1 AND NOT facilitated`, id).Scan(record.fields()...); err != nil {
		return Record{}, store.OrMissing(err, errUnknown)
	}
	return record, record.readSeats(ctx, r)
}

// Transfer gives a guest's matches to the user they signed in as, but for those
// in which that user has a seat already.
func (s *Service) Transfer(ctx context.Context, tx *store.Tx, guestID, userID string) error {
	ids, err := store.Select(ctx, tx, store.Column[string], `
		UPDATE match_seats SET user_id = $1
		WHERE user_id = $2 AND NOT EXISTS (
			SELECT 1 FROM match_seats own WHERE own.match_id = match_seats.match_id AND own.user_id = $1 AND own.started_at = match_seats.started_at)
		RETURNING match_id`, userID, guestID)
	for i := 0; i < len(ids) && err == nil; i++ {
		err = touch(ctx, tx, ids[i])
		tx.AfterCommit(func() { s.forget(ids[i]) })
	}
	return err
}
