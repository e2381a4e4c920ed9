package api

import (
	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/upload"
)

// User is the caller's own account.
type User struct {
	ID            string `json:"id"`
	Username      string `json:"username"`
	Email         string `json:"email" doc:"Empty for a guest"`
	EmailVerified bool   `json:"emailVerified"`
	Avatar        string `json:"avatar" doc:"A URL, or empty"`
	Role          string `json:"role" enum:"user,admin"`
	Guest         bool   `json:"guest"`
	Token         string `json:"token,omitempty" doc:"The new session's token on signing in; otherwise the bearer token of the request, if it had one"`
}

func wireUser(u account.User, token string) User {
	return User{
		ID: u.ID, Username: u.Name, Email: u.Email, EmailVerified: u.EmailVerified,
		Avatar: u.Avatar, Role: string(u.Role), Guest: u.Guest(), Token: token,
	}
}

// CodeSent is the result of asking for a code.
type CodeSent struct {
	CodeRequired bool `json:"codeRequired" doc:"False on a server that sends no mail"`
}

// CSRFToken proves that a write by cookie comes from a page that can read the server's replies.
type CSRFToken struct {
	Token string `json:"csrfToken" doc:"For the header X-CSRF-Token. It changes with the session"`
}

type (
	nameForm struct {
		Lenient
		Username string `json:"username"`
	}
	emailForm struct {
		Lenient
		Email string `json:"email"`
	}
	registerForm struct {
		Lenient
		Email            string `json:"email"`
		Username         string `json:"username"`
		Password         string `json:"password"`
		VerificationCode string `json:"verificationCode,omitempty"`
	}
	loginForm struct {
		Lenient
		Email    string `json:"email" doc:"An e-mail address or, without an @, a username"`
		Password string `json:"password"`
	}
	resetForm struct {
		Lenient
		Email            string `json:"email"`
		VerificationCode string `json:"verificationCode"`
		NewPassword      string `json:"newPassword"`
	}
	passwordForm struct {
		Lenient
		CurrentPassword string `json:"currentPassword"`
		NewPassword     string `json:"newPassword"`
	}
	newEmailForm struct {
		Lenient
		NewEmail         string `json:"newEmail"`
		VerificationCode string `json:"verificationCode,omitempty"`
	}
)

func (a *API) accountRoutes() {
	route(a, endpoint{pattern: "POST /user/guest", id: "enterAsGuest", summary: "Sign in as a new guest", public: true}, a.enterAsGuest)
	routeWhole(a, endpoint{pattern: "POST /user/send-code", id: "sendCode", summary: "Mail a code that proves an address", public: true}, a.sendCode)
	route(a, endpoint{pattern: "POST /user/register", id: "register", summary: "Sign up", public: true}, a.register)
	route(a, endpoint{pattern: "POST /user/login", id: "login", summary: "Sign in", public: true}, a.login)
	routeWhole(a, endpoint{pattern: "POST /user/password-reset-code", id: "sendResetCode", summary: "Mail a code that resets a password", public: true}, a.sendResetCode)
	routeWhole(a, endpoint{pattern: "POST /user/password-reset", id: "resetPassword", summary: "Reset a password with a code", public: true}, a.resetPassword)
	routeWhole(a, endpoint{pattern: "POST /user/logout", id: "logout", summary: "Sign out"}, a.logout)
	route(a, endpoint{pattern: "GET /user/current", id: "currentUser", summary: "Get the caller's account"}, a.currentUser)
	route(a, endpoint{pattern: "GET /user/csrf", id: "getCSRFToken", summary: "Get the session's CSRF token"}, a.getCSRFToken)
	route(a, endpoint{pattern: "PUT /user/username", id: "changeUsername", summary: "Change the caller's name"}, a.changeUsername)
	routeWhole(a, endpoint{pattern: "PUT /user/password", id: "changePassword", summary: "Change the caller's password"}, a.changePassword)
	route(a, endpoint{pattern: "PUT /user/email", id: "changeEmail", summary: "Change the caller's address"}, a.changeEmail)
	route(a, endpoint{pattern: "POST /user/avatar", id: "changeAvatar", summary: "Upload the caller's picture", maxBytes: formBytes(upload.Avatar)}, a.changeAvatar)
	a.personalDataRoutes()
	a.adminRoutes()
}

// signedIn hands a new session to the client, as a cookie and in the reply.
func (c *call) signedIn(session account.Session, err error) (User, error) {
	if err != nil {
		return User{}, err
	}
	c.setCookie(session)
	return wireUser(session.User, session.Token), nil
}

func (a *API) enterAsGuest(c *call, in *body[nameForm]) (User, error) {
	if err := pay(charge{a.limits.newUsers, c.address()}); err != nil {
		return User{}, err
	}
	return c.signedIn(a.Accounts.NewGuest(c, in.Body.Username))
}

func (a *API) register(c *call, in *body[registerForm]) (User, error) {
	if err := pay(charge{a.limits.newUsers, c.address()}); err != nil {
		return User{}, err
	}
	form := in.Body
	return c.signedIn(a.guess(c, a.guessAtCode(c, form.Email), func() (account.Session, error) {
		return a.Accounts.Register(c, c.Session, account.SignUp{
			Email: form.Email, Name: form.Username, Password: form.Password, Code: form.VerificationCode,
		})
	}))
}

func (a *API) login(c *call, in *body[loginForm]) (User, error) {
	session, err := a.guess(c, a.limits.guessAt(c, "login "+account.LoginKey(in.Body.Email)), func() (account.Session, error) {
		return a.Accounts.SignIn(c, c.Session, in.Body.Email, in.Body.Password)
	})
	// The new cookie replaces the same user's old one, as it does a guest's. Another user's
	// session is left alone: a second tab may be using it as a bearer token.
	if err == nil && bearer(c.r) == "" && c.User.ID == session.User.ID {
		err = a.Accounts.SignOut(c, c.Session)
	}
	return c.signedIn(session, err)
}

func (a *API) getCSRFToken(c *call, _ *none) (CSRFToken, error) {
	return CSRFToken{c.CSRFToken()}, nil
}

func (a *API) logout(c *call, _ *none) (Status, error) {
	if err := a.Accounts.SignOut(c, c.Session); err != nil {
		return Status{}, err
	}
	c.setCookie(account.Session{})
	return succeeded("You are signed out."), nil
}

func (a *API) guessAtCode(c *call, email string) []charge {
	return a.limits.guessAt(c, "code "+account.LoginKey(email))
}

func (a *API) payForMail(c *call, email string) error {
	if a.Accounts.Mailer == nil {
		return nil
	}
	return a.payEverywhere(c, []charge{{a.limits.mailFrom, c.address()}, {a.limits.mailTo, digest(account.LoginKey(email))}})
}

func (a *API) sendCode(c *call, in *body[emailForm]) (Reply[CodeSent], error) {
	if err := a.payForMail(c, in.Body.Email); err != nil {
		return Reply[CodeSent]{}, err
	}
	sent, err := a.Accounts.SendCode(c, in.Body.Email)
	message := "A code is on its way."
	if !sent {
		message = "No code is needed on this server. If the form asks for one, type any six digits."
	}
	return Reply[CodeSent]{succeeded(message), CodeSent{sent}}, err
}

func (a *API) sendResetCode(c *call, in *body[emailForm]) (Status, error) {
	if err := a.payForMail(c, in.Body.Email); err != nil {
		return Status{}, err
	}
	return succeeded("If that address has an account, a code is on its way."), a.Accounts.SendResetCode(c, in.Body.Email)
}

func (a *API) resetPassword(c *call, in *body[resetForm]) (Status, error) {
	form := in.Body
	return a.guess(c, a.guessAtCode(c, form.Email), func() (Status, error) {
		return succeeded("The password is changed. Sign in with it."), a.Accounts.ResetPassword(c, form.Email, form.VerificationCode, form.NewPassword)
	})
}

// currentUser echoes a bearer token because some clients store whatever token
// this reply holds. It never echoes a cookie, which scripts must not learn.
func (a *API) currentUser(c *call, _ *none) (User, error) {
	return wireUser(c.User, bearer(c.r)), nil
}

// changedUser returns the caller's account after a change to it, and shows the
// change to their room.
func (a *API) changedUser(c *call, err error) (User, error) {
	if err != nil {
		return User{}, err
	}
	if c.Session, err = a.Accounts.Authenticate(c, c.Token); err != nil {
		return User{}, err
	}
	if room, err := a.Rooms.Of(c, c.User.ID); err == nil {
		a.publishRoom(room.Code)
	}
	return a.currentUser(c, nil)
}

func (a *API) changeUsername(c *call, in *body[nameForm]) (User, error) {
	return a.changedUser(c, a.Accounts.Rename(c, c.User.ID, in.Body.Username))
}

func (a *API) changePassword(c *call, in *body[passwordForm]) (Status, error) {
	if err := a.payForWork(c); err != nil {
		return Status{}, err
	}
	return a.guess(c, a.limits.guessAt(c, "user "+c.User.ID), func() (Status, error) {
		return succeeded("The password is changed."), a.Accounts.ChangePassword(c, c.Session, in.Body.CurrentPassword, in.Body.NewPassword)
	})
}

func (a *API) changeEmail(c *call, in *body[newEmailForm]) (User, error) {
	return a.guess(c, a.guessAtCode(c, in.Body.NewEmail), func() (User, error) {
		return a.changedUser(c, a.Accounts.ChangeEmail(c, c.User, in.Body.NewEmail, in.Body.VerificationCode))
	})
}

func (a *API) changeAvatar(c *call, in *ImageForm) (User, error) {
	path, err := a.putImage(c, upload.Avatar, in)
	if err != nil {
		return User{}, err
	}
	return a.changedUser(c, a.Accounts.SetAvatar(c, c.User.ID, path))
}
