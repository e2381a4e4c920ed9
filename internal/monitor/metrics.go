// Package monitor shows an operator how the server is doing: its readiness, Prometheus
// metrics, and a line in the log for each request.
//
// Features do not know of it. They keep their own counts, which are read at each scrape.
package monitor

import (
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// Metrics are one server's.
type Metrics struct {
	registry                 *prometheus.Registry
	requests                 *prometheus.CounterVec
	requestTimes             *prometheus.HistogramVec
	commitSizes, commitTimes prometheus.Histogram
	commitFailures           prometheus.Counter
}

// NewMetrics returns the metrics of the process, of requests and of commits.
func NewMetrics() *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewBuildInfoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	return &Metrics{
		registry: registry,
		requests: add.NewCounterVec(prometheus.CounterOpts{
			Name: "baize_http_requests_total", Help: "HTTP requests answered.",
		}, []string{"route", "status"}),
		requestTimes: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "baize_http_request_duration_seconds", Help: "Time taken to answer a request, but for WebSockets.",
			Buckets: []float64{.001, .005, .02, .1, .5, 2, 10},
		}, []string{"route"}),
		commitSizes: add.NewHistogram(prometheus.HistogramOpts{
			Name: "baize_commit_writes", Help: "Writes that shared a commit.",
			Buckets: prometheus.ExponentialBuckets(1, 2, 9),
		}),
		commitTimes: add.NewHistogram(prometheus.HistogramOpts{
			Name: "baize_commit_duration_seconds", Help: "Time taken by a commit, its sync included.",
			Buckets: prometheus.ExponentialBuckets(.00025, 2, 14),
		}),
		commitFailures: add.NewCounter(prometheus.CounterOpts{
			Name: "baize_commit_failures_total", Help: "Commits that failed.",
		}),
	}
}

// Gauge adds a figure that goes up and down.
func (m *Metrics) Gauge(name, help string, read func() int) {
	m.registry.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(read()) }))
}

// Counter adds a figure that only grows.
func (m *Metrics) Counter(name, help string, read func() int64) {
	m.registry.MustRegister(prometheus.NewCounterFunc(prometheus.CounterOpts{Name: name, Help: help}, func() float64 { return float64(read()) }))
}

// Committed records a commit.
func (m *Metrics) Committed(writes int, took time.Duration, err error) {
	m.commitSizes.Observe(float64(writes))
	m.commitTimes.Observe(took.Seconds())
	if err != nil {
		m.commitFailures.Inc()
	}
}

// Handler answers Prometheus's scrapes.
func (m *Metrics) Handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}
