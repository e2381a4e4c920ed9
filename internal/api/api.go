// Package api is the server's transport: the HTTP routes, and the events and
// commands of live connections. It turns requests into calls on the features,
// and their results into the wire's shapes; it decides nothing about a game.
//
// The wire keeps the names that existing clients know: a published game is a
// "rule" there, a match a "game" or "session", and a prompt an "action".
package api

import (
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/baize-games/baize/effects"
	"github.com/baize-games/baize/effects/battle"
	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/career"
	"github.com/baize-games/baize/internal/catalog"
	"github.com/baize-games/baize/internal/cluster"
	"github.com/baize-games/baize/internal/hub"
	"github.com/baize-games/baize/internal/lab"
	"github.com/baize-games/baize/internal/limit"
	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/internal/motion"
	"github.com/baize-games/baize/internal/pool"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/room"
	"github.com/baize-games/baize/internal/twin"
	"github.com/baize-games/baize/internal/upload"
	"github.com/baize-games/baize/internal/world"
	"github.com/baize-games/baize/playtest"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/builtin"
	"github.com/baize-games/baize/rules/check"
)

// Features are what the API serves.
type Features struct {
	Node     *cluster.Node
	Accounts *account.Service
	Uploads  *upload.Service
	Games    *catalog.Service
	Rooms    *room.Service
	Matches  *match.Service
	Careers  *career.Service
	Lab      *lab.Service
	Twins    *twin.Service
	World    *world.Service
	Motion   *motion.Service
	// Editing is where rules are checked as they are written.
	Editing *pool.Pool
	// Ledger counts guesses for a whole cluster. It is nil on a node without peers.
	Ledger *limit.Ledger
}

// Config is how the API serves them.
type Config struct {
	// Origins lists the sites, besides the server's own, whose pages may call it.
	Origins []string
	// BehindProxy says that every request comes through a proxy which adds its
	// sender's address to X-Forwarded-For.
	BehindProxy  bool
	NoRateLimits bool
	Connections  hub.Limits
	// App answers every path that the API does not.
	App http.Handler
	Log *slog.Logger
}

// API is an http.Handler for the whole server.
type API struct {
	Features
	http.Handler

	log        *slog.Logger
	origins    origins
	proxied    bool
	limits     limits
	edits      *limit.Limiter // of the studio's questions about rules, per user
	hub        *hub.Hub
	presence   *presence
	spectators *cluster.Roster // by room code, and user
	twinLinks  *cluster.Roster // by twin
	relays     relays
	live       worldLive
	roomTurn   stripes
	rest       huma.API
	closing    atomic.Bool
}

// New returns an API, and has the features tell it of their events.
func New(features Features, cfg Config) (*API, error) {
	origins, err := parseOrigins(cfg.Origins)
	if err != nil {
		return nil, err
	}
	a := &API{Features: features, log: cfg.Log, origins: origins, proxied: cfg.BehindProxy}
	if !cfg.NoRateLimits {
		a.limits, a.edits = defaultLimits(), limit.New(editBurst, editInterval)
	}
	a.presence = newPresence(a.Node, func(userID string) {
		a.later("user "+userID, func(ctx context.Context) { a.showPresence(ctx, userID) })
	})
	a.hub = hub.New(hub.Config{
		AllowOrigin:  origins.allow,
		Authenticate: a.identify,
		OnConnect:    a.connected,
		OnMessage:    a.received,
		OnClose:      a.closed,
		Register:     a.presence,
		Hands:        a.Matches.Hands(),
		Limits:       cfg.Connections,
		Logger:       cfg.Log,
	})
	a.Accounts.OnRevoke = func(id string) { a.disconnect(signOut{Session: id}) }
	a.listenToNodes()
	a.listenToRooms()
	a.listenToWorld()
	a.listenToTwins()
	a.Matches.OnChange = a.publishMatch
	a.Matches.Watched = a.watched
	a.Matches.OnEnd = a.publishRoom

	mux := http.NewServeMux()
	a.declareRoutes(mux)
	mux.HandleFunc("/api", a.serveUnknown) // or the mux would redirect it, with a reply that is not JSON
	mux.HandleFunc("/api/", a.serveUnknown)
	mux.HandleFunc("GET /healthz", serveHealth)
	mux.HandleFunc("GET "+upload.Prefix, a.serveImage)
	mux.HandleFunc("/socket.io/", a.hub.ServeSocketIO)
	mux.HandleFunc("/ws", a.hub.ServePlain)
	mux.Handle("/", cfg.App)
	a.Handler = a.guard(mux)
	a.relays.serving.Store(true)
	return a, nil
}

// watched reports whether publishMatch would have anyone to tell of a match.
func (a *API) watched(roomCode, matchID string) bool {
	return slices.ContainsFunc([]string{roomTopic(roomCode), watchTopic(roomCode), matchTopic(matchID)},
		func(topic string) bool { return len(a.hub.Subscribers(topic)) > 0 })
}

// Connections returns how many live connections there are.
func (a *API) Connections() int { return a.hub.Len() }

// Close ends every live connection.
func (a *API) Close() {
	a.closing.Store(true)
	a.hub.Close()
}

// OpenAPI returns the description of the HTTP routes, as /api/openapi.json does.
func OpenAPI() ([]byte, error) {
	var a API
	a.declareRoutes(http.NewServeMux())
	return json.MarshalIndent(a.rest.OpenAPI(), "", "  ")
}

func (a *API) declareRoutes(mux *http.ServeMux) {
	cfg := huma.DefaultConfig("Baize", "1")
	cfg.OpenAPIPath = "/api/openapi"
	cfg.DocsPath = "" // that page would load its script from another site
	cfg.SchemasPath = ""
	cfg.CreateHooks = nil // they would add a $schema field to every reply
	cfg.Formats = map[string]huma.Format{"application/json": jsonFormat, "json": jsonFormat}
	cfg.Components.Schemas = huma.NewMapRegistry("#/components/schemas/", schemaName)
	cfg.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		"bearer": {Type: "http", Scheme: "bearer"},
		"cookie": {Type: "apiKey", In: "cookie", Name: cookieName},
	}
	a.rest = humago.New(mux, cfg)
	a.describeChanges()
	a.accountRoutes()
	a.draftRoutes()
	a.gameRoutes()
	a.roomRoutes()
	a.matchRoutes()
	a.botRoutes()
	a.replayRoutes()
	a.careerRoutes()
	a.playtestRoutes()
	a.studioRoutes()
	a.deckRoutes()
	a.twinRoutes()
	a.printRoutes()
	a.worldRoutes()
	a.campaignRoutes()
	a.simulatorRoutes()
	a.motionRoutes()
}

// schemaName keeps the parts of reports and designs apart from the wire's own Card, Zone and the like.
func schemaName(t reflect.Type, hint string) string {
	name := strings.Replace(huma.DefaultSchemaNamer(t, hint), "WrittenReply", "Reply", 1)
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch path := t.PkgPath(); {
	case path == reflect.TypeFor[playtest.Report]().PkgPath():
		return "Playtest" + name
	case strings.HasPrefix(path, reflect.TypeFor[world.Service]().PkgPath()):
		return "World" + name
	case path == reflect.TypeFor[effects.Data]().PkgPath():
		return "Effects" + name
	case path == reflect.TypeFor[battle.Report]().PkgPath():
		return "Battle" + name
	case strings.HasPrefix(path, reflect.TypeFor[twin.Service]().PkgPath()):
		return "Twin" + name
	case path == reflect.TypeFor[builtin.Entry]().PkgPath():
		return "Builtin" + name
	case path == reflect.TypeFor[check.Outline]().PkgPath():
		return "Check" + name
	case path == reflect.TypeFor[rules.Design]().PkgPath() && !slices.Contains([]string{"Design", "Place", "Problem"}, name):
		return "Design" + name
	}
	return name
}

func (a *API) serveUnknown(w http.ResponseWriter, r *http.Request) {
	a.writeFailure(w, r, refusal.New(refusal.Unknown, "unknown_route", "The API has no route %s %s. Its routes are listed at /api/openapi.json.",
		r.Method, r.URL.EscapedPath()))
}

func serveHealth(w http.ResponseWriter, _ *http.Request) {
	writeJSON(w, http.StatusOK, succeeded("Alive."))
}
