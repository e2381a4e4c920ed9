package api

import (
	"cmp"
	"context"
	"time"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/refusal"
)

// banCheckEvery is how long a ban or a deletion by the operator's command can go unnoticed.
const banCheckEvery = 500 * time.Millisecond

var errNotAdmin = refusal.New(refusal.Forbidden, "not_admin", "Only an administrator can do this.")

// Sanction is an administrator's decision against a game or an account.
type Sanction struct {
	Reason string `json:"reason" doc:"It may be empty"`
}

// Account is a user as an administrator sees them.
type Account struct {
	ID        string    `json:"id"`
	Username  string    `json:"username"`
	Email     string    `json:"email" doc:"Empty for a guest"`
	Role      string    `json:"role" enum:"user,admin"`
	CreatedAt int64     `json:"createdAt"`
	Ban       *Sanction `json:"ban,omitempty"`
}

func wireAccount(r account.Record) Account {
	wire := Account{ID: r.ID, Username: r.Name, Email: r.Email, Role: string(r.Role), CreatedAt: r.CreatedAt}
	if r.Banned {
		wire.Ban = &Sanction{r.BanReason}
	}
	return wire
}

type (
	adminSearch struct {
		Search
		Sanctioned bool `query:"sanctioned" doc:"Only those that are unlisted, or banned"`
	}
	sanctionForm struct {
		Reason string `json:"reason,omitempty" doc:"For the author or the user to read; at most 200 characters"`
	}
	toSanction struct {
		ID   string `path:"id"`
		Body *sanctionForm
	}
)

func (s *toSanction) reason() string { return cmp.Or(s.Body, &sanctionForm{}).Reason }

func (a *API) adminRoutes() {
	route(a, endpoint{pattern: "GET /admin/games", id: "overseeGames", summary: "Search the games that are listed or have been unlisted"}, forAdmin(a.overseeGames))
	routeWhole(a, endpoint{pattern: "PUT /admin/games/{id}/unlisting", id: "unlistGame", summary: "Take a game out of the gallery"}, forAdmin(a.unlistGame))
	routeWhole(a, endpoint{pattern: "DELETE /admin/games/{id}/unlisting", id: "relistGame", summary: "Let a game back into the gallery"}, forAdmin(a.relistGame))
	route(a, endpoint{pattern: "GET /admin/users", id: "overseeUsers", summary: "Search accounts"}, forAdmin(a.overseeUsers))
	routeWhole(a, endpoint{pattern: "PUT /admin/users/{id}/ban", id: "banUser", summary: "Ban an account"}, forAdmin(a.banUser))
	routeWhole(a, endpoint{pattern: "DELETE /admin/users/{id}/ban", id: "unbanUser", summary: "Lift a ban"}, forAdmin(a.unbanUser))
}

// forAdmin refuses everyone else.
func forAdmin[In, Out any](handle func(*call, *In) (Out, error)) func(*call, *In) (Out, error) {
	return func(c *call, in *In) (out Out, err error) {
		if c.User.Role != account.RoleAdmin {
			return out, errNotAdmin
		}
		return handle(c, in)
	}
}

// decided replies to an administrator's decision and, if it was carried out, logs
// it for the operator.
func (a *API) decided(c *call, what, id string, err error) (Status, error) {
	if err == nil {
		a.log.Info(what, "id", id, "admin", c.User.ID)
	}
	return succeeded(""), err
}

func (a *API) overseeGames(c *call, in *adminSearch) ([]Exhibit, error) {
	page, err := a.Games.Overseen(c, in.query(), in.Sanctioned)
	return each(page, wireExhibit), err
}

func (a *API) unlistGame(c *call, in *toSanction) (Status, error) {
	return a.decided(c, "game unlisted", in.ID, a.Games.Unlist(c, in.ID, in.reason()))
}

func (a *API) relistGame(c *call, in *byID) (Status, error) {
	return a.decided(c, "game relisted", in.ID, a.Games.Relist(c, in.ID))
}

func (a *API) overseeUsers(c *call, in *adminSearch) ([]Account, error) {
	page, err := a.Accounts.Search(c, in.query(), in.Sanctioned)
	return each(page, wireAccount), err
}

func (a *API) banUser(c *call, in *toSanction) (Status, error) {
	if err := a.Accounts.Ban(c, in.ID, in.reason()); err != nil {
		return Status{}, err
	}
	return a.decided(c, "user banned", in.ID, a.eject(c, in.ID))
}

func (a *API) unbanUser(c *call, in *byID) (Status, error) {
	return a.decided(c, "user unbanned", in.ID, a.Accounts.Unban(c, in.ID))
}

// eject closes a banned user's connections, and takes them out of their room.
func (a *API) eject(ctx context.Context, userID string) error {
	a.disconnect(signOut{UserID: userID})
	return a.Rooms.Leave(ctx, userID)
}

// WatchBans ejects each user who is banned and erases each who is deleted, by whichever process, until ctx is done.
func (a *API) WatchBans(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(banCheckEvery):
			if err := a.Accounts.EnforceBans(ctx, a.eject); err != nil && ctx.Err() == nil {
				a.log.Error("cannot enforce a ban", "err", err)
			}
			if err := a.finishDeletions(ctx); err != nil && ctx.Err() == nil {
				a.log.Error("cannot finish deleting an account", "err", err)
			}
		}
	}
}
