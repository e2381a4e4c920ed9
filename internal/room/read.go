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
	selectRoom = `
		SELECT user_id, COALESCE(user_name, bot_name), COALESCE(user_avatar, ''), ready, wish, bot, joined_at,
			EXISTS (SELECT 1 FROM room_sanctions WHERE room_id = rooms.id AND user_id = room_members.user_id AND kind = '` + string(silenced) + `'),
			id, code, rooms.game_id, game_version, game_name, min_players, max_players, seats, teams, round_seconds, takeover,
			listing, spectators, password_hash, match_id, created_at, (` + match.RunningWithID + `rooms.match_id) IS NOT NULL, labels, options
		FROM rooms JOIN game_versions ON game_versions.game_id = rooms.game_id AND version = game_version
			JOIN room_members ON room_id = id LEFT JOIN ` + account.Profiles + ` ON profile_id = user_id`
	byMember = selectRoom + ` WHERE id = (SELECT room_id FROM room_members WHERE user_id = $1) ORDER BY arrival`
	byCode   = selectRoom + ` WHERE code = $1 ORDER BY arrival`
	byID     = selectRoom + ` WHERE id = $1 ORDER BY arrival`
)

func of(ctx context.Context, r store.Reader, userID string) (Room, error) {
	return read(ctx, r, byMember, userID, ErrNoRoom)
}

func find(ctx context.Context, r store.Reader, name string) (Room, error) {
	if name = Normalize(name); len(name) == codeLength {
		return read(ctx, r, byCode, name, ErrUnknown)
	}
	return read(ctx, r, byID, name, ErrUnknown)
}

func read(ctx context.Context, r store.Reader, query, key string, missing error) (room Room, err error) {
	var labels, options []byte
	room.Members, err = store.Select(ctx, r, func(m *Member) []any {
		return []any{
			&m.ID, &m.Name, &m.Avatar, &m.Ready, &m.Wish, &m.Bot, &m.JoinedAt, &m.Silenced,
			&room.ID, &room.Code, &room.Game.ID, &room.Game.Version, &room.GameName, &room.Takes.Min, &room.Takes.Max, &room.Seats, &room.Teams,
			&room.RoundSeconds, &room.Takeover, &room.Listing, &room.Spectators, &room.passwordHash, &room.MatchID, &room.CreatedAt, &room.Playing,
			&labels, &options,
		}
	}, query, key)
	if len(room.Members) == 0 {
		return Room{}, cmp.Or(err, missing)
	}
	host := room.Host().ID
	for i := range room.Members {
		m := &room.Members[i]
		m.Ready = m.Ready || m.Bot != "" || m.ID == host || room.Playing
		m.Silenced = m.Silenced && m.ID != host // as nobody could lift it
	}
	return room, errors.Join(err, json.Unmarshal(labels, &room.Labels), json.Unmarshal(options, &room.Options))
}
