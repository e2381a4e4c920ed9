package api

import (
	"context"
	"crypto/subtle"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/refusal"
)

const (
	cookieName = "token"
	csrfHeader = "X-CSRF-Token"
	// longestCookie is the most that browsers allow.
	longestCookie = 400 * 24 * time.Hour
)

// A call is one request to a route: its context, and who made it. The session is
// zero only on a public route.
type call struct {
	context.Context
	account.Session
	w       http.ResponseWriter
	r       *http.Request
	proxied bool
}

// begin identifies the caller, so that a stranger is refused before their body is read.
func (a *API) begin(e endpoint, w http.ResponseWriter, r *http.Request) (c *call, err error) {
	w.Header()["Cache-Control"] = noStore
	c = &call{Context: r.Context(), w: w, r: r, proxied: a.proxied}
	token := bearer(r)
	byCookie := token == ""
	if byCookie {
		token = cookie(r)
	}
	c.Session, err = a.Accounts.Authenticate(c, token)
	if err != nil && (!e.public || !errors.Is(err, account.ErrSignedOut)) {
		return nil, err
	}
	if err := c.checkCSRF(); err != nil {
		return nil, err
	}
	if limiter := a.limits.byAddress(e.id); limiter != nil {
		if err := pay(charge{limiter, c.address()}); err != nil {
			return nil, err
		}
	}
	if c.Renewed && byCookie {
		c.setCookie(c.Session)
	}
	return c, nil
}

var errCSRF = refusal.New(refusal.Forbidden, "csrf_token", "Send the token from GET /api/user/csrf in the header X-CSRF-Token.")

// checkCSRF refuses a write by cookie to a motion route that lacks the session's CSRF
// token. That is on top of the check of origins, which every route has.
func (c *call) checkCSRF() error {
	if !strings.HasPrefix(c.r.URL.Path, motionPrefix) || c.r.Method == http.MethodGet || c.r.Method == http.MethodHead || bearer(c.r) != "" {
		return nil
	}
	if subtle.ConstantTimeCompare([]byte(c.r.Header.Get(csrfHeader)), []byte(c.CSRFToken())) == 0 {
		return errCSRF
	}
	return nil
}

func bearer(r *http.Request) string {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}

func cookie(r *http.Request) string {
	c, err := r.Cookie(cookieName)
	if err != nil {
		return ""
	}
	return c.Value
}

// setCookie gives the browser a session's token for its whole lifetime, or with the
// zero Session takes it away.
func (c *call) setCookie(session account.Session) {
	maxAge := int(account.SessionLifetime.Seconds())
	switch {
	case session.Token == "":
		maxAge = -1
	case session.User.Guest():
		maxAge = int(longestCookie.Seconds())
	}
	c.w.Header().Set("Set-Cookie", (&http.Cookie{
		Name:     cookieName,
		Value:    session.Token,
		Path:     "/",
		MaxAge:   maxAge,
		HttpOnly: true,
		SameSite: http.SameSiteLaxMode,
		// Believing this header is safe: a false one only costs its sender the cookie.
		Secure: c.r.TLS != nil || c.r.Header.Get("X-Forwarded-Proto") == "https",
	}).String())
}
