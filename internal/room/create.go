package room

import (
	"cmp"
	"context"
	"crypto/rand"
	"strings"
	"time"

	"github.com/baize-games/baize/internal/password"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/rules"
)

const (
	maxRoundSeconds   = 24 * 60 * 60
	maxPasswordLength = 256

	// codeLetters leaves out 0, 1, I and O, which people misread. Its length
	// divides 256, so a random byte picks evenly.
	codeLetters = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"
	codeLength  = 6
)

// Settings are what a host chooses for a new room.
type Settings struct {
	GameID       string
	Seats        int               // 0 for the game's usual number
	Options      map[string]string // values by name; the rest take their defaults
	RoundSeconds int
	Takeover     bool
	Password     string // empty for none
	Listing      Listing
	Spectators   bool
	StartsItself bool // the first match needs no word from the host
}

// Create opens a room for the latest version of a game, and moves its host in.
func (s *Service) Create(ctx context.Context, hostID string, settings Settings) (Room, error) {
	room, err := s.draw(ctx, hostID, settings)
	if err != nil {
		return Room{}, err
	}
	host := Member{ID: hostID}
	if settings.StartsItself {
		host.Wish = Start
	}
	room, err = s.relocate(ctx, host, nil, func(ctx context.Context, tx *store.Tx) (Room, error) { return s.insert(ctx, tx, room) })
	return s.startIfDue(ctx, room, err) // as it is for a game of one
}

// draw checks a host's settings, and returns the empty room that they describe. It
// stores nothing, and does all that is too slow to do while other writes wait.
func (s *Service) draw(ctx context.Context, hostID string, settings Settings) (Room, error) {
	if err := checkRoundSeconds(settings.RoundSeconds); err != nil {
		return Room{}, err
	}
	game, err := s.games.Hostable(ctx, hostID, settings.GameID)
	if err != nil {
		return Room{}, err
	}
	if settings.Listing == Open {
		if err := s.checkListed(ctx, game.ID); err != nil {
			return Room{}, err
		}
	}
	room := Room{
		ID: rand.Text(), Game: game.Ref, GameName: game.Name, Labels: game.Labels, Takes: game.Players, Seats: cmp.Or(settings.Seats, game.PlayerCount),
		RoundSeconds: settings.RoundSeconds, Takeover: settings.Takeover, Listing: settings.Listing, Spectators: settings.Spectators,
	}
	compiled, err := s.games.Try(ctx, game, rules.Setup{Players: room.Seats, Options: settings.Options})
	if err != nil {
		return Room{}, err
	}
	room.Teams, room.Options = compiled.Teams(), chosen(compiled)
	room.passwordHash, err = hashPassword(ctx, settings.Password)
	return room, err
}

// insert stores an empty room under a code that no other has.
func (s *Service) insert(ctx context.Context, tx *store.Tx, r Room) (_ Room, err error) {
	r.CreatedAt = time.Now().UnixMilli()
	for stored := false; !stored && err == nil; {
		r.Code = newCode()
		stored, err = tx.Affects(ctx, `
			INSERT INTO rooms (id, code, game_id, game_version, game_name, seats, teams, options,
				round_seconds, takeover, listing, spectators, password_hash, match_id, created_at, changed_at)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, '', $14, $14) ON CONFLICT (code) DO NOTHING`,
			r.ID, r.Code, r.Game.ID, r.Game.Version, r.GameName, r.Seats, r.Teams, store.JSON{Of: r.Options},
			r.RoundSeconds, r.Takeover, r.Listing, r.Spectators, r.passwordHash, r.CreatedAt)
	}
	s.chats.Tell(tx, chatFact(r.ID, nil))
	return r, err
}

func hashPassword(ctx context.Context, plain string) (string, error) {
	plain = strings.TrimSpace(plain)
	if err := refusal.CheckText("The password", plain, maxPasswordLength); err != nil || plain == "" {
		return "", err
	}
	return password.Hash(ctx, plain)
}

func (r Room) checkPassword(ctx context.Context, plain string) error {
	if !r.HasPassword() {
		return nil
	}
	ok, err := password.Matches(ctx, r.passwordHash, strings.TrimSpace(plain))
	if err == nil && !ok {
		return ErrWrongPassword
	}
	return err
}

func newCode() string {
	code := make([]byte, codeLength)
	rand.Read(code)
	for i, b := range code {
		code[i] = codeLetters[int(b)%len(codeLetters)]
	}
	return string(code)
}
