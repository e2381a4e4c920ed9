package room

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

// AddBots seats a bot in the host's room or, with fill, one in every free seat. A
// host who came by quick match has no more claim to the room than the others, so
// there anyone may.
func (s *Service) AddBots(ctx context.Context, userID string, level match.Level, fill bool) (Room, error) {
	room, err := s.edit(ctx, userID, func(ctx context.Context, tx *store.Tx, room Room) error {
		if room.Host().Wish != Quick {
			if err := room.checkArranger(userID, "add or remove bots"); err != nil {
				return err
			}
		}
		count := 1
		if fill {
			count = room.free()
		} else if room.free() == 0 {
			return errFull
		}
		return admit(ctx, tx, room, room.newBots(level, count)...)
	})
	return s.startIfDue(ctx, room, err)
}

// RemoveBot frees a bot's seat in the host's room.
func (s *Service) RemoveBot(ctx context.Context, hostID, botID string) (Room, error) {
	return s.edit(ctx, hostID, func(ctx context.Context, tx *store.Tx, room Room) error {
		if err := room.checkArranger(hostID, "add or remove bots"); err != nil {
			return err
		}
		if room.member(botID).Bot == "" {
			return refusal.New(refusal.Unknown, "unknown_bot", "There is no such bot in the room.")
		}
		return tx.Exec(ctx, `DELETE FROM room_members WHERE user_id = $1`, botID)
	})
}

// newBots returns bots with the lowest numbers that are free in the room. A bot is
// no user: it has an id that no user can have, and no account to sign in to.
func (r Room) newBots(level match.Level, count int) (bots []Member) {
	for number := 1; len(bots) < count; number++ {
		name := account.BotName(number)
		if !slices.ContainsFunc(r.Members, func(m Member) bool { return m.Name == name }) {
			bots = append(bots, Member{ID: "bot-" + rand.Text(), Name: name, Bot: level})
		}
	}
	return bots
}

// PlayNow opens a room, fills it with bots and starts its match, all in one write.
// It takes the user out of a room only if that disturbs no match and no person.
func (s *Service) PlayNow(ctx context.Context, user account.User, settings Settings, level match.Level) (Room, error) {
	room, err := s.draw(ctx, user.ID, settings)
	if err != nil {
		return Room{}, err
	}
	room.Members = append([]Member{{ID: user.ID, Name: user.Name, Avatar: user.Avatar}}, room.newBots(level, room.Seats-1)...)
	dealt, err := s.matches.Deal(ctx, room.setup())
	if err != nil {
		return Room{}, err
	}
	var begun Room
	err = s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) (err error) {
		if err := s.stepOut(ctx, tx, user.ID); err != nil {
			return err
		}
		if err := s.games.CheckPublished(ctx, tx, room.Game.ID); err != nil {
			return err
		}
		if begun, err = s.insert(ctx, tx, room); err != nil {
			return err
		}
		if err := admit(ctx, tx, Room{ID: room.ID}, room.Members...); err != nil {
			return err
		}
		if begun, err = s.find(ctx, tx, room.ID); err != nil {
			return err
		}
		dealt.SetRoom(begun.Code)
		begun, err = s.begin(ctx, tx, begun, dealt)
		return err
	})
	return begun, err
}

func (s *Service) stepOut(ctx context.Context, tx *store.Tx, userID string) error {
	switch room, err := s.of(ctx, tx, userID); {
	case errors.Is(err, ErrNoRoom):
		return nil
	case err != nil:
		return err
	case room.Playing:
		return refusal.New(refusal.Conflict, errPlaying.Reason, "You are playing a match. Finish or leave it first.")
	case !room.alone():
		return refusal.New(refusal.Conflict, "already_in_room", "You are in a room with other people. Leave it first.")
	default:
		return s.remove(ctx, tx, room, userID)
	}
}
