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
	Options      map[string]string // values by name; the rest stay as they are
	RoundSeconds *int
	Takeover     *bool
	Listed       *bool
	Spectators   *bool
}

// Amend changes the settings of the host's room. The terms of play can change only
// between matches, and everyone must then agree to them by readying up again.
func (s *Service) Amend(ctx context.Context, hostID string, change Amendment) (Room, error) {
	before, err := s.Of(ctx, hostID)
	if err != nil {
		return Room{}, err
	}
	choices, err := s.vet(ctx, before, hostID, change)
	if err != nil {
		return Room{}, err
	}
	return s.edit(ctx, hostID, func(ctx context.Context, tx *store.Tx, room Room) error {
		if room.ID != before.ID || room.Host().ID != hostID || !slices.Equal(room.Options, before.Options) {
			return errChanged
		}
		next := room
		next.Options, next.RoundSeconds = choices, or(change.RoundSeconds, room.RoundSeconds)
		next.Takeover, next.Spectators = or(change.Takeover, room.Takeover), or(change.Spectators, room.Spectators)
		if change.Listed != nil {
			next.Listing = ListedIf(*change.Listed)
		}
		if next.RoundSeconds != room.RoundSeconds || next.Takeover != room.Takeover || !slices.Equal(next.Options, room.Options) {
			if room.Playing {
				return errPlaying
			}
			if err := tx.Exec(ctx, `UPDATE room_members SET ready = FALSE, wish = '' WHERE room_id = $1 AND user_id <> $2`, room.ID, hostID); err != nil {
				return err
			}
		}
		if !next.Spectators {
			if err := tx.Exec(ctx, `DELETE FROM room_spectators WHERE room_id = $1`, room.ID); err != nil {
				return err
			}
		}
		return tx.Exec(ctx, `UPDATE rooms SET options = $1, round_seconds = $2, takeover = $3, listing = $4, spectators = $5 WHERE id = $6`,
			store.JSON{Of: next.Options}, next.RoundSeconds, next.Takeover, next.Listing, next.Spectators, room.ID)
	})
}

// vet makes the checks of an amendment that are too slow for a write, and returns
// the options that the room would have.
func (s *Service) vet(ctx context.Context, room Room, hostID string, change Amendment) ([]catalog.Choice, error) {
	if err := room.checkHost(hostID, "change the room's settings"); err != nil {
		return nil, err
	}
	if err := checkRoundSeconds(or(change.RoundSeconds, 0)); err != nil {
		return nil, err
	}
	if or(change.Listed, false) {
		if err := s.checkListed(ctx, room.Game.ID); err != nil {
			return nil, err
		}
	}
	if len(change.Options) == 0 {
		return room.Options, nil
	}
	values := room.setup().Options
	maps.Copy(values, change.Options)
	compiled, err := s.compile(ctx, room, values)
	if err != nil {
		return nil, err
	}
	return chosen(compiled), nil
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
	game := catalog.Game{Ref: room.Game, Name: room.GameName, Players: rules.Range{Min: room.Seats, Max: room.Seats}}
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
