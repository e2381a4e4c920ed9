package server

import (
	"context"
	"log/slog"
	"net/http"
	"net/http/pprof"

	"github.com/baize-games/baize/internal/api"
	"github.com/baize-games/baize/internal/monitor"
)

// handler answers at the public address. Requests cost nothing more unless someone is watching.
func (s *Server) handler(ctx context.Context) http.Handler {
	var observers []func(monitor.Request)
	if s.metrics != nil {
		observers = append(observers, s.metrics.Answered)
	}
	if s.cfg.Log.Enabled(ctx, slog.LevelDebug) {
		observers = append(observers, monitor.LogTo(s.cfg.Log))
	}
	ready := api.ServeReady(s.readiness, s.node)
	return monitor.Observe(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/readyz" {
			r.Pattern = r.URL.Path
			ready(w, r)
		} else {
			s.api.ServeHTTP(w, r)
		}
	}), observers...)
}

// Operator returns the handler for an address that is not public: metrics, health, readiness
// and, if asked for, profiles. It needs Config.Metrics, and goes on answering during a stop.
func (s *Server) Operator(profiles bool) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", s.metrics.Handler())
	mux.Handle("GET /healthz", s.api)
	mux.Handle("GET /readyz", api.ServeReady(s.readiness, s.node))
	if profiles {
		// There is no /debug/pprof/cmdline, as a flag may hold a password.
		mux.HandleFunc("GET /debug/pprof/", pprof.Index)
		mux.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
		mux.HandleFunc("GET /debug/pprof/trace", pprof.Trace)
	}
	return mux
}

// measure sets up the metrics, before anything is written.
func (s *Server) measure() {
	s.metrics = monitor.NewMetrics()
	s.metrics.Gauge("baize_matches_loaded", "Matches in memory.", func() int { return s.api.Matches.Loaded() })
	s.metrics.Gauge("baize_connections", "Live connections.", func() int { return s.api.Connections() })
	s.metrics.Counter("baize_moves_total", "Moves stored, by people, bots and deadlines.", func() int64 { return s.api.Matches.Moves() })
}
