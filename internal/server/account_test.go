package server

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io"
	"mime/multipart"
	"net/http"
	"strings"
	"testing"

	"github.com/baize-games/baize/internal/api"
	. "github.com/baize-games/baize/internal/server/servertest"
)

func TestAccounts(t *testing.T) {
	t.Parallel()
	f := start(t)
	nobody, ann, guest := f.stranger(), f.register("Ann"), f.guest("<b>访客</b>")
	login := func(name, password string) JSON { return JSON{"email": name, "password": password} }
	follow(t, []step{
		{ann, "GET /user/current", nil, 200, has(`"email":"ann@example.org"`, `"emailVerified":false`, `"role":"user"`, `"avatar":""`, ann.Token, "!argon2")},
		{ann.ByCookie(), "GET /user/current", nil, 200, has(ann.ID, "!"+ann.Token)},
		{ann.With("Cookie", "token="+guest.Token), "GET /user/current", nil, 200, has(ann.ID)},
		{guest.With("x-player-id", ann.ID), "GET /user/current", nil, 200, has(`"guest":true`, "<b>访客</b>", "!"+ann.ID)},
		{nobody.With("Authorization", "Bearer made-up"), "GET /user/current", nil, 401, has("signed_out")},

		{nobody, "POST /user/guest", JSON{"username": " "}, 400, has("must not be empty")},
		{nobody, "POST /user/guest", JSON{"username": strings.Repeat("x", 33)}, 400, has("at most 32")},
		{nobody, "POST /user/guest", `{"username":`, 400, has("malformed")},
		{nobody, "POST /user/login", JSON{"email": 1, "password": secretWord}, 400, has("body.email", "!"+secretWord)},
		{nobody, "POST /user/register", signUp("ANN"), 409, has("email_taken")},
		{nobody, "POST /user/register", JSON{"email": "b@example.org", "username": "ａｎｎ", "password": secretWord}, 409, has("username_taken")},
		{nobody, "POST /user/register", JSON{"email": "bob", "username": "bob", "password": secretWord}, 400, has("invalid_email")},
		{nobody, "POST /user/register", JSON{"email": "b@example.org", "username": "bob", "password": " abc   "}, 400, has("invalid_password")},

		{nobody, "POST /user/login", login("ANN@example.org", " "+secretWord+" "), 200, has(ann.ID, `"token"`)},
		{nobody, "POST /user/login", login("ann", secretWord), 200, has(ann.ID)},
		{nobody, "POST /user/login", login("ann", "wrong"), 401, has("wrong_login")},
		{nobody, "POST /user/login", login("nobody", "wrong"), 401, has("wrong_login")},

		{nobody, "POST /user/send-code", JSON{"email": "b@example.org"}, 200, has("No code is needed", `"codeRequired":false`)},
		{nobody, "POST /user/password-reset-code", JSON{"email": "ann@example.org"}, 409, has("no_mail")},
		{nobody, "POST /user/password-reset", JSON{"email": "ann@example.org", "verificationCode": "", "newPassword": "my own now"}, 409, has("no_mail")},

		{ann, "PUT /user/username", JSON{"username": "Anna"}, 200, has(`"username":"Anna"`, ann.Token)},
		{ann, "PUT /user/email", JSON{"newEmail": "Anna@example.org"}, 200, has("anna@example.org")},
		{ann, "PUT /user/password", JSON{"currentPassword": "wrong", "newPassword": "another one"}, 403, has("wrong_password")},
		{guest, "PUT /user/password", JSON{"currentPassword": "", "newPassword": "another one"}, 409, has("Sign up first")},
	})

	if f.traces("$argon2id$") == nil || f.traces(secretWord, ann.Token) != nil {
		t.Error("the database must hold hashes, and neither passwords nor tokens")
	}
}

func TestCookie(t *testing.T) {
	t.Parallel()
	nobody, name := start(t).stranger(), JSON{"username": "Ann"}
	cookie := func(r Reply) string { return r.Header.Get("Set-Cookie") }
	reply := nobody.Want("POST /user/guest", name, 200)
	token := "token=" + Data[api.User](t, reply.Body).Token
	Holds(t, cookie(reply), token, "HttpOnly", "Path=/", "SameSite=Lax", "Max-Age=34560000", "!Secure")
	Holds(t, cookie(nobody.Want("POST /user/register", signUp("bob"), 200)), "Max-Age=2592000")
	Holds(t, cookie(nobody.With("X-Forwarded-Proto", "https").Want("POST /user/guest", name, 200)), "Secure")
	Holds(t, cookie(nobody.With("Cookie", token).Want("POST /user/logout", JSON{}, 200)), "token=;", "Max-Age=0")
}

func TestEndedSessionsLoseTheirConnections(t *testing.T) {
	t.Parallel()
	f := start(t)
	laptop := f.register("ann")
	signIn := func(password string) (*Client, *Socket) {
		c := f.stranger().SignIn("POST /user/login", JSON{"email": "ann", "password": password})
		socket := c.Connect("")
		socket.Drain()
		return c, socket
	}
	check := func(c *Client, socket *Socket) {
		t.Helper()
		socket.Await("error", `"code":401`)
		c.Want("GET /user/current", nil, 401)
	}

	phone, socket := signIn(secretWord)
	phone.Want("POST /user/logout", nil, 200)
	check(phone, socket)

	phone, socket = signIn(secretWord)
	laptop.Want("PUT /user/password", JSON{"currentPassword": secretWord, "newPassword": "another one"}, 200)
	check(phone, socket)
	laptop.Want("GET /user/current", nil, 200)

	phone, socket = signIn("another one")
	f.exec(`UPDATE sessions SET used_at = 0`)
	if err := f.api.CloseExpired(t.Context()); err != nil {
		t.Fatal(err)
	}
	check(phone, socket)
}

func TestGuestsKeepWhatTheyMade(t *testing.T) {
	t.Parallel()
	f := start(t)
	f.register("bob")
	for request, form := range map[string]JSON{
		"POST /user/register": signUp("ann"),
		"POST /user/login":    {"email": "bob", "password": secretWord},
	} {
		table := f.play(highCard)
		guest := table.Players[0]
		if request == "POST /user/login" {
			guest.Want(request, form, 409, "match_in_progress")
		}
		ruleID := table.Finish().RuleID
		user := guest.SignIn(request, form)
		follow(t, []step{
			{user, "GET /rules/drafts", nil, 200, has(ruleID)},
			{user, "GET /room/rules", nil, 200, has(ruleID)},
			{user, "GET /room/current", nil, 200, has(table.Code, `"hostId":"`+user.ID)},
			{user, "GET /replays/history", nil, 200, has(table.MatchID, `"result":"lose"`)},
			{user, "GET /replays/" + table.MatchID, nil, 200, has(user.ID)},
			{guest, "GET /user/current", nil, 401, nil},
		})
	}
}

func TestRateLimits(t *testing.T) {
	t.Parallel()
	const tries = 25
	for _, lifted := range []bool{false, true} {
		f := start(t, func(c *Config) { c.NoRateLimits = lifted })
		for range 150 { // a few classes behind one address
			f.guest("Pupil")
		}
		f.register("ann")
		var last Reply
		for range tries {
			last, _ = f.stranger().Try("POST /user/login", JSON{"email": "bob", "password": "a guess"})
		}
		if limited := last.Status == 429 && last.Header.Get("Retry-After") != ""; limited == lifted {
			t.Errorf("with limits lifted %v, guess %d got %v", lifted, tries, last)
		}
		f.stranger().Want("POST /user/login", JSON{"email": "ann", "password": secretWord}, 200)
	}
}

func TestBehindAProxyEachClientHasItsOwnLimits(t *testing.T) {
	t.Parallel()
	for proxied, othersStatus := range map[bool]int{true: 200, false: 429} {
		f := start(t, func(c *Config) { c.BehindProxy = proxied })
		f.register("ann")
		signIn := func(forwardedFor, password string) int {
			reply, _ := f.stranger().With("X-Forwarded-For", forwardedFor).Try("POST /user/login", JSON{"email": "ann", "password": password})
			return reply.Status
		}
		// What a client puts before the proxy's own entry does not make it another client.
		for n := 0; signIn(fmt.Sprintf("198.51.100.%d, 192.0.2.1", n), "a guess") != 429; n++ {
			if n == 30 {
				t.Fatalf("with a proxy %v, guesses are not limited", proxied)
			}
		}
		if got := signIn("192.0.2.2:4711", secretWord); got != othersStatus {
			t.Errorf("with a proxy %v, another forwarded address got %d, want %d", proxied, got, othersStatus)
		}
	}
}

// sendFile posts a form with one file, which claims to be a PNG.
func sendFile(c *Client, request string, content []byte, status int, texts ...string) string {
	c.T.Helper()
	var body strings.Builder
	form := multipart.NewWriter(&body)
	file, _ := form.CreateFormFile("file", "picture.png")
	_, _ = file.Write(content)
	_ = form.Close()
	return c.With("Content-Type", form.FormDataContentType()).Want(request, body.String(), status, texts...).Body
}

func picture() []byte {
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, image.NewGray(image.Rect(0, 0, 4, 4)))
	return encoded.Bytes()
}

func TestAvatars(t *testing.T) {
	t.Parallel()
	f := start(t)
	const request = "POST /user/avatar"
	ann := f.guest("Ann")
	sendFile(ann, request, []byte("<svg></svg>"), 400, "invalid_image")
	sendFile(ann, request, append(picture(), make([]byte, 2<<20)...), 413, "2 MiB")
	path := Data[api.User](t, sendFile(ann, request, picture(), 200, "/static/avatars/")).Avatar

	response, err := http.Get(f.url + path)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if got, _ := io.ReadAll(response.Body); !bytes.Equal(got, picture()) || response.Header.Get("Content-Type") != "image/png" {
		t.Errorf("%s is %q with %v", path, got, response.Header)
	}
}
