package api

import (
	"cmp"
	"errors"
	"net/http"

	"github.com/baize-games/baize/internal/cluster"
	"github.com/baize-games/baize/internal/monitor"
)

// ServeReady answers whether the server should be sent players.
func ServeReady(readiness *monitor.Readiness, node *cluster.Node) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		switch err := cmp.Or(readiness.Check(), node.Ready()); {
		case err == nil:
			writeJSON(w, http.StatusOK, succeeded("Ready."))
		case errors.Is(err, monitor.ErrStopping):
			writeJSON(w, http.StatusServiceUnavailable, failure(http.StatusServiceUnavailable, "stopping", "The server is stopping."))
		case errors.Is(err, cluster.ErrNoLease):
			writeJSON(w, http.StatusServiceUnavailable, failure(http.StatusServiceUnavailable, "no_lease", "This node cannot renew its lease."))
		case errors.Is(err, cluster.ErrCutOff):
			writeJSON(w, http.StatusServiceUnavailable, failure(http.StatusServiceUnavailable, "cut_off", "This node cannot reach the others."))
		default:
			writeJSON(w, http.StatusServiceUnavailable, failure(http.StatusServiceUnavailable, "cannot_write", "The server cannot write to its data."))
		}
	}
}
