package api

import (
	"errors"
	"net/http"

	"github.com/baize-games/baize/internal/monitor"
)

// ServeReady answers whether the server should be sent players.
func ServeReady(readiness *monitor.Readiness) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		switch err := readiness.Check(); {
		case err == nil:
			writeJSON(w, http.StatusOK, succeeded("Ready."))
		case errors.Is(err, monitor.ErrStopping):
			writeJSON(w, http.StatusServiceUnavailable, failure(http.StatusServiceUnavailable, "stopping", "The server is stopping."))
		default:
			writeJSON(w, http.StatusServiceUnavailable, failure(http.StatusServiceUnavailable, "cannot_write", "The server cannot write to its data."))
		}
	}
}
