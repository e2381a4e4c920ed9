package api

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/baize-games/baize/internal/account"
)

type deletion struct {
	Body struct {
		Password string `json:"password,omitempty" doc:"A guest has none"`
	}
}

func (a *API) personalDataRoutes() {
	routeWhole(a, endpoint{pattern: "GET /user/export", id: "exportAccount", summary: "Download all of the caller's data"}, a.exportAccount)
	a.rest.OpenAPI().Paths["/api/user/export"].Get.Responses["200"].Content = map[string]*huma.MediaType{
		"application/zip": {Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}},
	}
	routeWhole(a, endpoint{pattern: "POST /user/delete", id: "deleteAccount", summary: "Delete the caller's account for good"}, a.deleteAccount)
}

func (a *API) exportAccount(c *call, _ *none) (func(huma.Context), error) {
	if err := pay(charge{a.limits.exports, c.User.ID}); err != nil {
		return nil, err
	}
	return func(huma.Context) {
		c.w.Header().Set("Content-Type", "application/zip")
		c.w.Header().Set("Content-Disposition", `attachment; filename="baize-account.zip"`)
		if err := a.Accounts.Export(c, c.User.ID, c.w); err != nil {
			if c.Err() == nil {
				a.log.Error("cannot export an account", "err", err)
			}
			// It is too late for a status, so break the reply off: a part must not pass for the whole.
			_ = http.NewResponseController(c.w).SetWriteDeadline(time.Now())
		}
	}, nil
}

func (a *API) deleteAccount(c *call, in *deletion) (Status, error) {
	return a.guess(c, a.limits.guessAt(c, "user "+c.User.ID), func() (Status, error) {
		if err := a.Accounts.CloseOwn(c, c.User, in.Body.Password); err != nil {
			return Status{}, err
		}
		c.setCookie(account.Session{})
		return succeeded("Your account is deleted."), a.Accounts.Erase(context.WithoutCancel(c), c.User.ID)
	})
}

// finishDeletions erases the accounts that the operator's command has closed, or whose erasure was cut short.
func (a *API) finishDeletions(ctx context.Context) error {
	closed, err := a.Accounts.Closed(ctx)
	for _, userID := range closed {
		a.disconnect(signOut{UserID: userID})
		err = errors.Join(err, a.Accounts.Erase(ctx, userID))
	}
	return err
}
