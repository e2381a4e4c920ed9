package server

import (
	"fmt"
	"strings"
	"testing"

	"github.com/baize-games/baize/internal/catalog"
	. "github.com/baize-games/baize/internal/server/servertest"
)

func TestAnAuthorsQuotasCanBeFreedAgain(t *testing.T) {
	t.Parallel()
	f := start(t, func(c *Config) { c.Quotas.Rules = catalog.Quota{Drafts: 2, MiB: 1} })
	ann := f.guest("Ann")
	large := highCard + strings.Repeat("#", 600<<10)
	first, second := "/rules/drafts/"+draft(ann, large), "/rules/drafts/"+draft(ann, highCard)
	follow(t, []step{
		{ann, "POST /rules/drafts", JSON{"design": highCard}, 409, has("too_many_drafts")},
		{ann, "POST /rules/published/hearts/fork", JSON{}, 409, has("too_many_drafts")},
		{ann, "PUT " + second, JSON{"design": large}, 409, has("rules_quota", "1 MiB")},
		{ann, "GET " + second, nil, 200, has("!###")},
		{ann, "POST " + first + "/publish", nil, 409, has("rules_quota")},
		{f.guest("Bob"), "POST /rules/drafts", JSON{"design": large}, 200, nil},
		{ann, "DELETE " + first, nil, 200, nil},
		{ann, "PUT " + second, JSON{"design": large}, 200, nil},
		{ann, "POST " + second + "/copy", JSON{}, 409, has("rules_quota")},
		{ann, "POST /rules/drafts", JSON{"design": highCard}, 200, nil},
	})
}

func TestPicturesCountOnceForEachWhoSendsThem(t *testing.T) {
	t.Parallel()
	f := start(t, func(c *Config) { c.Quotas.PicturesMiB = 1 })
	const request = "POST /user/avatar"
	large := func(mark byte) []byte { return append(append(picture(), make([]byte, 600<<10)...), mark) }
	ann, bob, cat := f.guest("Ann"), f.register("Bob"), f.guest("Cat")
	for _, c := range []*Client{ann, bob} {
		sendFile(c, request, large(1), 200)
		sendFile(c, request, large(1), 200)
		sendFile(c, request, large(2), 409, "pictures_quota", "1 MiB")
	}
	sendFile(ann.SignIn("POST /user/login", JSON{"email": "Bob", "password": secretWord}), request, large(1), 200)

	for i := range 32 {
		sendFile(cat, request, fmt.Append(picture(), i), 200)
	}
	sendFile(cat, request, picture(), 409, "pictures_quota")
}
