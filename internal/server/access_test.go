package server

import (
	"bytes"
	"maps"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	. "github.com/baize-games/baize/internal/server/servertest"
)

// An outcome is the status for each of a stranger, a guest, another user and the owner.
type outcome [4]int

var (
	public   = outcome{200, 200, 200, 200}
	signedIn = outcome{401, 200, 200, 200}
	barred   = outcome{401, 403, 403, 200} // others are told that it is not theirs
	unseen   = outcome{401, 404, 404, 200} // others are not even told that it exists
	members  = outcome{401, 403, 200, 200} // it takes an account
)

// An access is a request about something of the owner's, which all four send in turn.
type access struct {
	request string
	body    any // or a func(*Client) any, for one that differs by caller
	want    outcome
}

// A visit takes four callers through every route. The owner goes last, so
// a request of the others' that wrongly had its effect shows in the owner's too.
type visit struct {
	*fixture
	guestUser, other, owner *Client
	routes                  *http.ServeMux // which finds a request's route in the description
	untried                 map[string]bool
}

// ownersSecret is in all that the owner keeps to themselves.
const ownersSecret = "xyzzy"

func TestEveryRouteAsAStrangerAGuestAnotherUserAndTheOwner(t *testing.T) {
	t.Parallel()
	f := start(t, withContent(t, armed))
	f.visitEveryRoute(f.register("Owner"))
}

// visitEveryRoute needs the armed world, and an owner who has signed up as Owner. It ends by deleting them.
func (f *fixture) visitEveryRoute(owner *Client) {
	t := f.t
	v := &visit{fixture: f, guestUser: f.guest("Guest"), other: f.register("Other"), owner: owner, routes: http.NewServeMux(), untried: map[string]bool{}}
	description, err := f.stranger().Try("GET /openapi.json", nil)
	if err != nil {
		t.Fatal(err)
	}
	for path, methods := range decode[struct{ Paths map[string]JSON }](t, description.Body).Paths {
		for method := range methods {
			pattern := strings.ToUpper(method) + " " + path
			v.routes.Handle(pattern, http.NotFoundHandler())
			v.untried[pattern] = true
		}
	}
	if len(v.untried) < 150 {
		t.Fatalf("the description has only %d routes", len(v.untried))
	}

	for _, part := range []func(){v.studio, v.gallery, v.rooms, v.matches, v.twins, v.motion, v.characters, v.sects, v.administration, v.accounts} {
		part()
	}
	for _, pattern := range slices.Sorted(maps.Keys(v.untried)) {
		t.Errorf("%s has no row", pattern)
	}
}

func (v *visit) try(table []access) { v.t.Helper(); v.tryWith(v.owner, table) }

func (v *visit) tryWith(owner *Client, table []access) {
	v.t.Helper()
	for _, row := range table {
		method, path, _ := strings.Cut(row.request, " ")
		_, pattern := v.routes.Handler(httptest.NewRequest(method, "/api"+path, nil))
		if pattern == "" {
			v.t.Errorf("%s is not in the description", row.request)
		}
		delete(v.untried, pattern)
		for i, caller := range []*Client{v.stranger(), v.guestUser, v.other, owner} {
			role := []string{"a stranger", "a guest", "another user", "the owner"}[i]
			reply := send(caller, row)
			if reply.Status != row.want[i] {
				v.t.Errorf("%s as %s: got %d, want %d: %.300s", row.request, role, reply.Status, row.want[i], reply.Body)
			}
			if caller != owner {
				Holds(v.t, row.request+" as "+role+": "+reply.Body, "!"+ownersSecret, "!"+v.owner.Email, "!"+owner.Token)
			}
		}
		for _, spoilt := range row.spoilings(owner) {
			if reply := send(owner, spoilt); reply.Status >= http.StatusInternalServerError {
				v.t.Errorf("%s with %q: got %d: %.300s", spoilt.request, spoilt.body, reply.Status, reply.Body)
			}
		}
	}
}

// spoilings returns a request with a NUL or invalid UTF-8, which PostgreSQL cannot store, at the
// end of each part of its address in turn, and with a NUL in each text of its body.
func (a access) spoilings(caller *Client) (all []access) {
	if varying, ok := a.body.(func(*Client) any); ok {
		a.body = varying(caller)
	}
	for i := strings.Index(a.request, "/") + 1; i <= len(a.request); i++ {
		if i == len(a.request) || strings.Contains("/?&", a.request[i:i+1]) {
			for _, bad := range []string{"%00", "%FF"} {
				all = append(all, access{request: a.request[:i] + bad + a.request[i:], body: a.body})
			}
		}
	}
	body, _ := a.body.(JSON)
	for name, value := range body {
		// A design is stored as bytes, and a password is hashed, so those two would be accepted.
		if text, ok := value.(string); ok && name != "design" && name != "newPassword" {
			spoilt := maps.Clone(body)
			spoilt[name] = text + "\x00"
			all = append(all, access{request: a.request, body: spoilt})
		}
	}
	return all
}

// A pictureForm is the body of an upload.
type pictureForm struct{}

func send(c *Client, row access) Reply {
	body := row.body
	switch given := body.(type) {
	case func(*Client) any:
		body = given(c)
	case pictureForm:
		var encoded bytes.Buffer
		form := multipart.NewWriter(&encoded)
		file, _ := form.CreateFormFile("file", "picture.png")
		_, _ = file.Write(picture())
		_ = form.Close()
		c, body = c.With("Content-Type", form.FormDataContentType()), encoded.String()
	}
	reply, err := c.Try(row.request, body)
	if err != nil {
		c.T.Fatalf("%s: %v", row.request, err)
	}
	return reply
}

func (v *visit) administration() {
	admin := v.administrator()
	v.try([]access{{"GET /admin/users", nil, outcome{401, 403, 403, 403}}})
	v.tryWith(admin, []access{
		{"GET /admin/games", nil, barred},
		{"PUT /admin/games/hearts/unlisting", JSON{}, barred},
		{"DELETE /admin/games/hearts/unlisting", nil, barred},
		{"GET /admin/users", nil, barred},
		{"PUT /admin/users/" + v.guest("Rogue").ID + "/ban", JSON{}, barred},
		{"DELETE /admin/users/" + v.owner.ID + "/ban", nil, barred},
		{"POST /world/notice", JSON{"title": "Soon", "content": "We stop at noon.", "type": "maintenance"}, barred},
	})
}

func (v *visit) accounts() {
	const newWord = "battery staple"
	noMail := outcome{409, 409, 409, 409}
	v.try([]access{
		{"GET /user/current", nil, signedIn},
		{"GET /user/csrf", nil, signedIn},
		{"GET /user/export", nil, signedIn},
		{"POST /user/avatar", pictureForm{}, signedIn},
		{"PUT /user/username", JSON{"username": "OWNER"}, outcome{401, 200, 409, 200}},
		{"PUT /user/email", JSON{"newEmail": v.owner.Email}, outcome{401, 409, 409, 200}},
		{"POST /user/guest", JSON{"username": "Owner"}, public},
		{"POST /user/send-code", JSON{"email": v.owner.Email}, public},
		{"POST /user/register", signUp("Owner"), outcome{409, 409, 409, 409}},
		{"POST /user/login", JSON{"email": "Owner", "password": "a guess"}, outcome{401, 401, 401, 401}},
		{"POST /user/password-reset-code", JSON{"email": v.owner.Email}, noMail},
		{"POST /user/password-reset", JSON{"email": v.owner.Email, "verificationCode": "000000", "newPassword": newWord}, noMail},
	})
	v.owner.Want("PUT /user/password", JSON{"currentPassword": secretWord, "newPassword": newWord}, 200)
	v.try([]access{
		{"PUT /user/password", JSON{"currentPassword": newWord, "newPassword": newWord}, outcome{401, 409, 403, 200}},
		{"POST /user/delete", JSON{"password": newWord}, outcome{401, 200, 403, 200}},
		{"POST /user/logout", nil, outcome{401, 401, 200, 401}},
	})
}
