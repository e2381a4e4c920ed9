package room

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/internal/store"
)

// A room is read more often than anything else, so that takes one query, with a row for each member.
// PostgreSQL may answer an EXISTS about matches by reading them all, and so conflict with every other write.
const (
	isSilenced = `EXISTS (SELECT 1 FROM room_sanctions WHERE kind = '` + string(silenced) + `' AND user_id = `
	selectRoom = `
		SELECT user_id, COALESCE(user_name, bot_name), COALESCE(user_avatar, ''), ready, wish, bot, joined_at, arrival,
			` + isSilenced + `room_members.user_id AND room_id = rooms.id),
			id, code, rooms.game_id, game_version, game_name, min_players, max_players, seats, teams, round_seconds, takeover,
			listing, spectators, password_hash, match_id, created_at, (` + match.RunningWithID + `rooms.match_id) IS NOT NULL, labels, options
		FROM rooms JOIN game_versions ON game_versions.game_id = rooms.game_id AND version = game_version
			JOIN room_members ON room_id = id LEFT JOIN ` + account.Profiles + ` ON profile_id = user_id`
	byMember = selectRoom + ` WHERE id = (SELECT room_id FROM room_members WHERE user_id = $1) ORDER BY arrival`
	byCode   = selectRoom + ` WHERE code = $1 ORDER BY arrival`
	byID     = selectRoom + ` WHERE id = $1 ORDER BY arrival`
)

// placeOf is the key and the subject for the room that a user is in. No name of a room is
// like it, as those are in capitals.
func placeOf(userID string) string { return "place of " + userID }

func (s *Service) of(ctx context.Context, r store.Reader, userID string) (Room, error) {
	room, err := s.memo.Get(r, placeOf(userID), func() (store.Fact[*Room], error) {
		room, err := read(ctx, r, byMember, userID)
		if errors.Is(err, ErrUnknown) {
			return outside(userID), nil
		}
		return room.fact(), err
	})
	if err != nil || room == nil {
		return Room{}, cmp.Or(err, error(ErrNoRoom))
	}
	return *room, nil
}

func (s *Service) find(ctx context.Context, r store.Reader, name string) (Room, error) {
	query := byID
	if name = Normalize(name); len(name) == codeLength {
		query = byCode
	}
	room, err := s.memo.Get(r, name, func() (store.Fact[*Room], error) {
		room, err := read(ctx, r, query, name)
		return room.fact(), err
	})
	if err != nil || room == nil {
		return Room{}, cmp.Or(err, error(ErrUnknown))
	}
	return *room, nil
}

// fact rests on more than the room's own rows: it shows people's names and pictures.
func (r Room) fact() store.Fact[*Room] {
	fact := store.Fact[*Room]{Answer: &r, Keys: []string{r.ID, r.Code}, Subjects: []string{r.Code}}
	for _, m := range r.Members {
		fact.Keys, fact.Subjects = append(fact.Keys, placeOf(m.ID)), append(fact.Subjects, m.ID)
	}
	return fact
}

// outside is the fact that a user is in no room.
func outside(userID string) store.Fact[*Room] {
	place := []string{placeOf(userID)}
	return store.Fact[*Room]{Keys: place, Subjects: place}
}

// gone is the fact that no room has a code.
func gone(code string) store.Fact[*Room] {
	return store.Fact[*Room]{Keys: []string{code}, Subjects: []string{code}}
}

func read(ctx context.Context, r store.Reader, query, key string) (room Room, err error) {
	var labels, options []byte
	room.Members, err = store.Select(ctx, r, func(m *Member) []any {
		return []any{
			&m.ID, &m.Name, &m.Avatar, &m.readied, &m.Wish, &m.Bot, &m.JoinedAt, &m.arrival, &m.Silenced,
			&room.ID, &room.Code, &room.Game.ID, &room.Game.Version, &room.GameName, &room.Takes.Min, &room.Takes.Max, &room.Seats, &room.Teams,
			&room.RoundSeconds, &room.Takeover, &room.Listing, &room.Spectators, &room.passwordHash, &room.MatchID, &room.CreatedAt, &room.Playing,
			&labels, &options,
		}
	}, query, key)
	if len(room.Members) == 0 {
		return Room{}, cmp.Or(err, error(ErrUnknown))
	}
	room.derive()
	return room, errors.Join(err, json.Unmarshal(labels, &room.Labels), json.Unmarshal(options, &room.Options))
}

// derive adds what follows from the stored state of members that are not shared yet.
func (r Room) derive() {
	host := r.Host().ID
	for i := range r.Members {
		m := &r.Members[i]
		m.Ready = m.readied || m.Bot != "" || m.ID == host || r.Playing
		m.Silenced = m.Silenced && m.ID != host // as nobody could lift it
	}
}

// readNewcomer fills in how a user appears in a room that they are not in yet.
func (r Room) readNewcomer(ctx context.Context, db store.Reader, m *Member) error {
	err := db.QueryRowContext(ctx, `SELECT user_name, user_avatar, `+isSilenced+`$2 AND room_id = $1) FROM `+account.Profiles+` WHERE profile_id = $2`,
		r.ID, m.ID).Scan(&m.Name, &m.Avatar, &m.Silenced)
	return store.OrMissing(err, account.ErrSignedOut)
}
