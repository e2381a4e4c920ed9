package monitor

import (
	"bufio"
	"cmp"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"time"
)

// A Request is what is recorded of one. It has the route's pattern and never the path or
// query, which hold credentials and room codes, and would let anyone add series without end.
type Request struct {
	Route  string
	Status int
	Took   time.Duration
	Header http.Header // of the reply
}

// Observe tells each observer of every request that next answers; of a WebSocket, as it opens.
// Next must pass its own request, not a copy, to the ServeMux that notes the route in it.
func Observe(next http.Handler, observers ...func(Request)) http.Handler {
	if len(observers) == 0 {
		return next
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		rec := &recorder{ResponseWriter: w, request: r, began: time.Now(), observers: observers}
		next.ServeHTTP(rec, r)
		rec.report()
	})
}

// Answered is the observer that counts and times requests.
func (m *Metrics) Answered(r Request) {
	m.requests.WithLabelValues(r.Route, strconv.Itoa(r.Status)).Inc()
	if r.Status != http.StatusSwitchingProtocols {
		m.requestTimes.WithLabelValues(r.Route).Observe(r.Took.Seconds())
	}
}

// LogTo returns the observer that logs requests, at the debug level.
func LogTo(log *slog.Logger) func(Request) {
	return func(r Request) {
		log.Debug("request", "route", r.Route, "status", r.Status, "took", r.Took, "id", r.Header.Get("X-Request-Id"))
	}
}

type recorder struct {
	http.ResponseWriter
	request   *http.Request
	began     time.Time
	status    int
	observers []func(Request) // nil once they have been told
}

func (r *recorder) WriteHeader(status int) {
	r.status = cmp.Or(r.status, status)
	r.ResponseWriter.WriteHeader(status)
}

// Unwrap is for http.ResponseController.
func (r *recorder) Unwrap() http.ResponseWriter { return r.ResponseWriter }

// Hijack implements http.Hijacker.
func (r *recorder) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(r.ResponseWriter).Hijack()
	if err == nil {
		r.status = http.StatusSwitchingProtocols
		r.report()
	}
	return conn, buffers, err
}

func (r *recorder) report() {
	for _, observe := range r.observers {
		observe(Request{cmp.Or(r.request.Pattern, "none"), cmp.Or(r.status, http.StatusOK), time.Since(r.began), r.Header()})
	}
	r.observers = nil
}
