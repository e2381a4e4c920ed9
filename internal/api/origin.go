package api

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"runtime/debug"
	"strconv"
	"strings"

	"github.com/baize-games/baize/internal/refusal"
)

// origins is the set of other sites whose pages may call the server.
type origins map[string]bool

func parseOrigins(list []string) (origins, error) {
	set := origins{}
	for _, given := range list {
		origin := strings.ToLower(strings.TrimSuffix(strings.TrimSpace(given), "/"))
		u, err := url.Parse(origin)
		if err != nil || u.Host == "" || origin != u.Scheme+"://"+u.Host || strings.Contains(origin, "*") {
			return nil, fmt.Errorf("the origin %q must be one site's scheme and host, such as https://games.example.org", given)
		}
		set[origin] = true
	}
	return set, nil
}

// allow reports whether r comes from the server's own pages, from a listed site,
// or from something that is not a browser and so holds nobody else's cookie.
func (o origins) allow(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	_, host, _ := strings.Cut(origin, "://")
	return origin == "" || o[origin] || strings.EqualFold(host, r.Host) ||
		r.Header.Get("Sec-Fetch-Site") == "same-origin" // which holds behind a proxy that rewrites Host
}

// requestID is the header by which a failed request can be found in the log.
const requestID = "X-Request-Id"

// These values of headers are in nearly every reply, and so are made once.
var (
	noSniff  = []string{"nosniff"}
	byOrigin = []string{"Origin"}
	noStore  = []string{"no-store"}
	isJSON   = []string{"application/json"}
)

var errOrigin = refusal.New(refusal.Forbidden, "origin_not_allowed", "Pages from this origin may not use this server.")

// guard does what every request needs: CORS, the refusal of writes forged by
// other sites, and a JSON reply to a panic.
func (a *API) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer func() {
			if p := recover(); p != nil {
				a.writeFailure(w, r, fmt.Errorf("panic: %v\n%s", p, debug.Stack()))
			}
		}()
		h := w.Header()
		h["X-Content-Type-Options"], h["Vary"], h[requestID] = noSniff, byOrigin, []string{strconv.FormatUint(rand.Uint64(), 36)}
		if origin := r.Header.Get("Origin"); a.origins[origin] {
			h.Set("Access-Control-Allow-Origin", origin)
			h.Set("Access-Control-Allow-Credentials", "true")
			h.Set("Access-Control-Expose-Headers", requestID)
		}
		// A browser sends a cookie by itself, but never a bearer token.
		forgeable := r.Method != http.MethodGet && r.Method != http.MethodHead && bearer(r) == ""
		switch {
		case forgeable && !a.origins.allow(r):
			a.writeFailure(w, r, errOrigin)
		case r.Method == http.MethodOptions:
			h.Set("Access-Control-Allow-Methods", "GET, POST, PUT, DELETE")
			h.Set("Access-Control-Allow-Headers", "Content-Type, Authorization, X-CSRF-Token, x-player-id, x-player-name, x-player-avatar")
			h.Set("Access-Control-Max-Age", "7200")
			w.WriteHeader(http.StatusNoContent)
		default:
			next.ServeHTTP(w, r)
		}
	})
}
