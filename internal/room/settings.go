package room

import (
	"context"
	"maps"
	"slices"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/catalog"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/rules"
)

// An Amendment changes a room's settings. What is nil stays as it is.
type Amendment struct {
	Seats        *int
	Options      map[string]string // values by name
	RoundSeconds *int
	Takeover     *bool
	Listed       *bool
	Spectators   *bool
	Password     *string // empty for none
}

// Amend changes the settings of the host's room. The terms of play can change only
// between matches, and everyone must then agree to them by readying up again.
func (s *Service) Amend(ctx context.Context, hostID string, change Amendment) (Room, error) {
	before, err := s.Of(ctx, hostID)
	if err != nil {
		return Room{}, err
	}
	if err := before.checkHost(hostID, "change the room's settings"); err != nil {
		return Room{}, err
	}
	drawn, err := s.redraw(ctx, before, change)
	if err != nil {
		return Room{}, err
	}
	room, err := s.edit(ctx, hostID, func(ctx context.Context, tx *store.Tx, room Room) error {
		if room.ID != before.ID || room.Host().ID != hostID || room.Seats != before.Seats || !slices.Equal(room.Options, before.Options) {
			return errChanged
		}
		next := room
		next.Seats, next.Teams, next.Options = drawn.Seats, drawn.Teams, drawn.Options
		next.RoundSeconds, next.Takeover = or(change.RoundSeconds, room.RoundSeconds), or(change.Takeover, room.Takeover)
		next.Spectators = or(change.Spectators, room.Spectators)
		if change.Listed != nil {
			next.Listing = ListedIf(*change.Listed)
		}
		if change.Password != nil {
			next.passwordHash = drawn.passwordHash
		}
		return room.become(ctx, tx, next)
	})
	return s.startIfDue(ctx, room, err)
}

// become stores a room's new settings, with what follows from them.
func (r Room) become(ctx context.Context, tx *store.Tx, next Room) error {
	if next.Seats != r.Seats || next.RoundSeconds != r.RoundSeconds || next.Takeover != r.Takeover || !slices.Equal(next.Options, r.Options) {
		switch {
		case r.Playing:
			return errPlaying
		case next.free() < 0:
			return refusal.New(refusal.Conflict, "seats_taken", "The room has %d players in it. Remove some first.", len(r.Members))
		}
		if err := tx.Exec(ctx, `UPDATE room_members SET ready = FALSE, wish = '' WHERE room_id = $1 AND user_id <> $2`, r.ID, r.Host().ID); err != nil {
			return err
		}
	}
	if !next.Spectators || next.HasPassword() && next.passwordHash != r.passwordHash {
		if err := tx.Exec(ctx, `DELETE FROM room_spectators WHERE room_id = $1`, r.ID); err != nil {
			return err
		}
	}
	return tx.Exec(ctx, `
		UPDATE rooms SET seats = $1, teams = $2, options = $3, round_seconds = $4, takeover = $5, listing = $6, spectators = $7, password_hash = $8
		WHERE id = $9`,
		next.Seats, next.Teams, store.JSON{Of: next.Options}, next.RoundSeconds, next.Takeover, next.Listing, next.Spectators, next.passwordHash, r.ID)
}

// redraw is draw for an amendment: it checks it, and does what is too slow for a
// write. The room that it returns has the new seats, options and password.
func (s *Service) redraw(ctx context.Context, room Room, change Amendment) (_ Room, err error) {
	if err := checkRoundSeconds(or(change.RoundSeconds, 0)); err != nil {
		return Room{}, err
	}
	if or(change.Listed, false) {
		if err := s.checkListed(ctx, room.Game.ID); err != nil {
			return Room{}, err
		}
	}
	if room.passwordHash, err = hashPassword(ctx, or(change.Password, "")); err != nil {
		return Room{}, err
	}
	if change.Seats == nil && len(change.Options) == 0 {
		return room, nil
	}
	// An option's values can depend on the number of players. One that is no longer
	// on offer gives way to the default.
	room.Seats = or(change.Seats, room.Seats)
	plain, err := s.compile(ctx, room, nil)
	if err != nil {
		return Room{}, err
	}
	values := room.setup().Options
	maps.DeleteFunc(values, func(name, value string) bool {
		return !slices.ContainsFunc(plain.Options(), func(o engine.Option) bool { return o.Name == name && slices.Contains(o.Values, value) })
	})
	maps.Copy(values, change.Options)
	compiled, err := s.compile(ctx, room, values)
	if err != nil {
		return Room{}, err
	}
	room.Teams, room.Options = compiled.Teams(), chosen(compiled)
	return room, nil
}

// Options returns what can be chosen for a room's version of its game.
func (s *Service) Options(ctx context.Context, room Room) ([]engine.Option, error) {
	compiled, err := s.compile(ctx, room, room.setup().Options)
	if err != nil {
		return nil, err
	}
	return compiled.Options(), nil
}

func (s *Service) compile(ctx context.Context, room Room, options map[string]string) (*engine.Game, error) {
	game := catalog.Game{Ref: room.Game, Name: room.GameName, Players: room.Takes}
	return s.games.Try(ctx, game, rules.Setup{Players: room.Seats, Options: options})
}

func chosen(game *engine.Game) (choices []catalog.Choice) {
	for _, o := range game.Options() {
		choices = append(choices, catalog.Choice{Name: o.Name, Label: o.Label, Value: o.Chosen})
	}
	return choices
}

func checkRoundSeconds(seconds int) error {
	if seconds < 0 || seconds > maxRoundSeconds {
		return refusal.New(refusal.Malformed, "invalid_round_time", "The round time must be 0 to %d seconds.", maxRoundSeconds)
	}
	return nil
}

func or[T any](given *T, otherwise T) T {
	if given == nil {
		return otherwise
	}
	return *given
}
