//go:build unix

package server

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"syscall"
	"text/tabwriter"
	"time"
)

// A cost is the time that something took, and how much of a processor's. The latter varies
// less on a busy machine, but leaves out PostgreSQL's.
type cost struct{ wall, cpu time.Duration }

func costOf(work func()) cost {
	cpu := func() time.Duration {
		var usage syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // which fails only for a bad argument
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	began, used := time.Now(), cpu()
	work()
	return cost{time.Since(began), cpu() - used}
}

// leastCostOf runs work five times, or fewer if it is slow.
func leastCostOf(work func()) cost {
	began := time.Now()
	least := costOf(work)
	for i := 1; i < 5 && time.Since(began) < 5*time.Second; i++ {
		c := costOf(work)
		least = cost{min(least.wall, c.wall), min(least.cpu, c.cpu)}
	}
	return least
}

// meanCostOf is for work whose cost varies too much for the least of five runs to be compared.
func meanCostOf(times int, work func()) cost {
	all := costOf(func() {
		for range times {
			work()
		}
	})
	return cost{all.wall / time.Duration(times), all.cpu / time.Duration(times)}
}

// A stopwatch keeps the highest cost under each name.
type stopwatch struct {
	mu    sync.Mutex
	costs map[string]cost
}

func (s *stopwatch) note(name string, c cost) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.costs[name] = cost{max(c.wall, s.costs[name].wall), max(c.cpu, s.costs[name].cpu)}
}

// timedAs is a header that names a request's row, in place of its route.
const timedAs = "X-Timed-As"

// around times each request that a handler answers. It repeats a GET, and can make any other only once.
func (s *stopwatch) around(handler http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Upgrade") != "" {
			handler.ServeHTTP(w, r)
			return
		}
		measure := costOf
		if r.Method == http.MethodGet {
			measure = leastCostOf
		}
		var reply *httptest.ResponseRecorder
		c := measure(func() {
			reply = httptest.NewRecorder()
			handler.ServeHTTP(reply, r)
		})
		s.note(cmp.Or(r.Header.Get(timedAs), strings.Replace(r.Pattern, " /api/", " /", 1)), c)
		maps.Copy(w.Header(), reply.Header())
		w.WriteHeader(reply.Code)
		_, _ = reply.Body.WriteTo(w)
	})
}

// compare prints every row, beginning with those that lose most time on the full server.
func compare(out io.Writer, empty, full map[string]cost) {
	loss := func(name string) time.Duration { return full[name].wall - empty[name].wall }
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "ms empty\tfull\tCPU ms empty\tfull\t")
	for _, name := range slices.SortedFunc(maps.Keys(full), func(a, b string) int { return cmp.Compare(loss(b), loss(a)) }) {
		for _, d := range []time.Duration{empty[name].wall, full[name].wall, empty[name].cpu, full[name].cpu} {
			fmt.Fprintf(table, "%.1f\t", d.Seconds()*1000)
		}
		fmt.Fprintln(table, "  "+name)
	}
	_ = table.Flush()
}
