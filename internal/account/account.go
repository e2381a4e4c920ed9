// Package account knows who people are: guests, registered users and their
// sessions.
//
// A guest is a user with a nickname and nothing else. Signing up fills in the
// same user, so everything the guest made stays theirs; signing in to another
// user hands it over.
package account

import (
	"context"
	"fmt"
	"log/slog"
	"net/mail"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"github.com/baize-games/baize/internal/password"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/search"
	"github.com/baize-games/baize/internal/store"
)

const (
	maxNameLength     = 32
	maxEmailLength    = 254
	minPasswordLength = 6
	maxPasswordLength = 256
)

// Role is what a user may do beyond playing and designing.
type Role string

// The roles. Only the operator grants one.
const (
	RoleUser  Role = "user"
	RoleAdmin Role = "admin"
)

// User is a guest or a registered user.
type User struct {
	ID            string
	Name          string
	Email         string // empty for a guest
	EmailVerified bool
	Avatar        string
	Role          Role
	Banned        bool
}

// Guest reports whether the user has not signed up.
func (u User) Guest() bool { return u.Email == "" }

// Profiles is a table, for others to join, of how users appear. A write that changes one touches its id.
const Profiles = `(SELECT id AS profile_id, name AS user_name, avatar AS user_avatar FROM users) profiles`

const userColumns = `users.id, name, COALESCE(email, ''), email_verified, avatar, role, EXISTS (` + BannedWithID + `users.id)`

func (u *User) fields() []any {
	return []any{&u.ID, &u.Name, &u.Email, &u.EmailVerified, &u.Avatar, &u.Role, &u.Banned}
}

// A Mailer sends one plain-text message.
type Mailer interface {
	Send(ctx context.Context, to, subject, body string) error
}

// A Transfer gives whatever one feature keeps for a guest to the user they have
// signed in as. An error from it stops the sign-in.
type Transfer func(ctx context.Context, tx *store.Tx, guestID, userID string) error

// Service manages users and sessions. Set its exported fields before using it.
type Service struct {
	// Mailer sends codes. Without one, signing up needs no code and only the
	// operator can reset a password.
	Mailer Mailer
	// Transfers run when a guest signs in.
	Transfers []Transfer
	// Holds keep an idle guest from lapsing.
	Holds []Hold
	// Exports and Erasures are run in order, when an account is exported and when it is deleted.
	Exports  []Export
	Erasures []Erasure
	// OnRevoke is called with the id of each session that is ended.
	OnRevoke func(sessionID string)
	// OnBan is part of the write that bans a user or lifts their ban, and sees the change.
	OnBan func(ctx context.Context, tx *store.Tx, userID string) error

	db       *store.DB
	log      *slog.Logger
	sessions store.Memo[storedSession] // by id; each is about its user
	mailing  sync.WaitGroup
	sweptTo  atomic.Int64 // the time of last use up to which Sweep has seen to sessions
}

// New returns a Service.
func New(db *store.DB, log *slog.Logger) *Service {
	return &Service{
		db: db, log: log,
		OnRevoke: func(string) {}, OnBan: func(context.Context, *store.Tx, string) error { return nil },
	}
}

// Close waits for mail that is still being sent.
func (s *Service) Close() { s.mailing.Wait() }

var errNoUser = refusal.New(refusal.Unknown, "unknown_user", "There is no such user.")

// Get returns the user with the given id.
func Get(ctx context.Context, r store.Reader, id string) (User, error) {
	var u User
	err := r.QueryRowContext(ctx, `SELECT `+userColumns+` FROM users WHERE id = $1`, id).Scan(u.fields()...)
	return u, store.OrMissing(err, errNoUser)
}

// GetAll returns the users that have one of a page of ids, by id.
func GetAll(ctx context.Context, r store.Reader, ids []string) (map[string]User, error) {
	byID := map[string]User{}
	if len(ids) == 0 {
		return byID, nil
	}
	places, args := make([]string, len(ids)), make([]any, len(ids))
	for i, id := range ids {
		places[i], args[i] = fmt.Sprint("$", i+1), id
	}
	users, err := store.Select(ctx, r, (*User).fields, `SELECT `+userColumns+` FROM users WHERE id IN (`+strings.Join(places, ", ")+`)`, args...)
	for _, user := range users {
		byID[user.ID] = user
	}
	return byID, err
}

// Find returns the registered user with the given e-mail address or username.
func (s *Service) Find(ctx context.Context, login string) (User, error) {
	var u User
	err := s.db.QueryRowContext(ctx, `SELECT `+userColumns+` FROM users WHERE email = $1 OR login = $1`,
		LoginKey(login)).Scan(u.fields()...)
	return u, store.OrMissing(err, errNoUser)
}

// LoginKey returns the form in which an address or a username is compared.
// Usernames that differ only in case or in the width of their letters are one.
func LoginKey(login string) string {
	login = strings.TrimSpace(login)
	if strings.Contains(login, "@") {
		return strings.ToLower(login)
	}
	return search.Fold(login)
}

func cleanName(name string) (string, error) {
	name = strings.TrimSpace(name)
	if err := refusal.CheckLine("The name", name, maxNameLength); err != nil {
		return "", err
	}
	if strings.Contains(LoginKey(name), "@") {
		return "", refusal.New(refusal.Malformed, "invalid_text", "The name must not hold an @.")
	}
	if strings.HasPrefix(strings.Map(visible, LoginKey(name)), "bot#") {
		return "", refusal.New(refusal.Malformed, "invalid_text", "Names like %q are kept for bots.", BotName(1))
	}
	if strings.Map(visible, LoginKey(name)) == DeletedName {
		return "", refusal.New(refusal.Malformed, "invalid_text", "That name is kept for deleted accounts.")
	}
	return name, nil
}

// BotName returns the name of a room's nth bot, which no user can have.
func BotName(n int) string { return fmt.Sprint("Bot #", n) }

// visible is for strings.Map, and drops the characters that leave no mark.
func visible(r rune) rune {
	if unicode.In(r, unicode.White_Space, unicode.Cf) {
		return -1
	}
	return r
}

func cleanEmail(email string) (string, error) {
	email = LoginKey(email)
	if parsed, err := mail.ParseAddress(email); err != nil || parsed.Address != email || len(email) > maxEmailLength {
		return "", refusal.New(refusal.Malformed, "invalid_email", "That is not an e-mail address.")
	}
	return email, nil
}

// hashNew checks and hashes a password that a user has chosen. Passwords are
// trimmed everywhere, because some clients trim them in some forms only.
func hashNew(ctx context.Context, plain string) (string, error) {
	plain = strings.TrimSpace(plain)
	if n := utf8.RuneCountInString(plain); n < minPasswordLength || n > maxPasswordLength {
		return "", refusal.New(refusal.Malformed, "invalid_password",
			"The password must be %d to %d characters long.", minPasswordLength, maxPasswordLength)
	}
	return password.Hash(ctx, plain)
}

// checkFree refuses a username or address that a user other than userID has.
func checkFree(ctx context.Context, tx *store.Tx, userID, login string) error {
	taken, err := store.Exists(ctx, tx, `SELECT 1 FROM users WHERE (email = $1 OR login = $1) AND id <> $2`, LoginKey(login), userID)
	switch {
	case !taken:
		return err
	case strings.Contains(login, "@"):
		return refusal.New(refusal.Conflict, "email_taken", "That e-mail address already has an account.")
	default:
		return refusal.New(refusal.Conflict, "username_taken", "That username is taken.")
	}
}
