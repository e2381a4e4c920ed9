package account

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"fmt"
	"math/big"
	"strings"
	"time"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

const (
	codeLifetime = 5 * time.Minute
	maxGuesses   = 5
	mailTimeout  = 30 * time.Second
)

// A purpose is the one thing that a code is good for, worded for its message.
type purpose struct{ key, text string }

var (
	toVerify = purpose{"verify", "confirm your e-mail address"}
	toReset  = purpose{"reset", "reset your password"}
)

// ErrWrongCode refuses a code that is wrong, used, expired or for another purpose.
var ErrWrongCode = refusal.New(refusal.Malformed, "wrong_code", "The code is wrong or has expired.")

var errNoMail = refusal.New(refusal.Conflict, "no_mail", "This server sends no mail. Ask its operator to reset your password.")

// SendCode mails a code that proves the address to Register or ChangeEmail,
// whether or not the address has an account. Without a Mailer no code is needed,
// and sent is false.
func (s *Service) SendCode(ctx context.Context, email string) (sent bool, err error) {
	if email, err = cleanEmail(email); err != nil || s.Mailer == nil {
		return false, err
	}
	if err := s.mailCode(ctx, email, toVerify); err != nil {
		s.log.Error("send a code", "err", err)
		return false, refusal.New(refusal.Unavailable, "mail_failed", "The code could not be sent. Try again later.")
	}
	return true, nil
}

// SendResetCode mails a code for ResetPassword, if the address is a verified
// one: an address that was never verified may be a stranger's. It does so in the
// background, so that neither its result nor its time tells who has an account.
func (s *Service) SendResetCode(ctx context.Context, email string) error {
	if s.Mailer == nil {
		return errNoMail
	}
	email, err := cleanEmail(email)
	if err != nil {
		return err
	}
	ctx = context.WithoutCancel(ctx)
	s.mailing.Go(func() {
		known, err := store.Exists(ctx, s.db, `SELECT 1 FROM users WHERE email = $1 AND email_verified`, email)
		if known {
			err = s.mailCode(ctx, email, toReset)
		}
		if err != nil {
			s.log.Error("send a reset code", "err", err)
		}
	})
	return nil
}

// mailCode sends a new code, which replaces any earlier one for that purpose.
func (s *Service) mailCode(ctx context.Context, email string, p purpose) error {
	ctx, cancel := context.WithTimeout(ctx, mailTimeout)
	defer cancel()
	n, err := rand.Int(rand.Reader, big.NewInt(1_000_000))
	if err != nil {
		return err
	}
	code := fmt.Sprintf("%06d", n)
	if err := s.db.Exec(ctx, `
		INSERT INTO email_codes (email, purpose, code, guesses, expires_at) VALUES ($1, $2, $3, 0, $4)
		ON CONFLICT (email, purpose) DO UPDATE SET code = excluded.code, guesses = 0, expires_at = excluded.expires_at`,
		email, p.key, code, time.Now().Add(codeLifetime).UnixMilli()); err != nil {
		return err
	}
	return s.Mailer.Send(ctx, email, "Your Baize code", fmt.Sprintf(
		"Enter this code to %s:\n\n%s\n\nIt works once, within %.0f minutes.\nIf you did not ask for it, ignore this message.\n",
		p.text, code, codeLifetime.Minutes()))
}

// withCode writes only if guess is the code sent to email, and uses the code up
// if the write succeeds. Without a Mailer it simply writes.
func (s *Service) withCode(ctx context.Context, email string, p purpose, guess string, work func(context.Context, *store.Tx) error) error {
	if s.Mailer == nil {
		return s.db.Write(ctx, work)
	}
	var wrong bool
	err := s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		var code string
		wrong = false
		if err := tx.QueryRowContext(ctx, `
			SELECT code FROM email_codes WHERE email = $1 AND purpose = $2 AND guesses < $3 AND expires_at > $4`,
			email, p.key, maxGuesses, time.Now().UnixMilli()).Scan(&code); err != nil {
			return store.OrMissing(err, ErrWrongCode)
		}
		// Returning the refusal from here would undo the count.
		if wrong = subtle.ConstantTimeCompare([]byte(code), []byte(strings.TrimSpace(guess))) == 0; wrong {
			return tx.Exec(ctx, `UPDATE email_codes SET guesses = guesses + 1 WHERE email = $1 AND purpose = $2`, email, p.key)
		}
		if err := work(ctx, tx); err != nil {
			return err
		}
		return tx.Exec(ctx, `DELETE FROM email_codes WHERE email = $1 AND purpose = $2`, email, p.key)
	})
	if wrong && err == nil {
		return ErrWrongCode
	}
	return err
}
