// Command bench measures a Baize server beside its peers, in one run and over loopback.
//
// Every server is a process of its own, and is charged with that process's user and
// system time. Baize runs with its default settings, but for rate limits and quotas, so
// each move is on disk before anyone sees it. The command needs Linux, for /proc.
package main

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"slices"
	"time"
)

// A row is one comparison.
type row struct {
	name        string
	baize, peer func(*rig) (float64, error)
}

var rows = []row{
	{"ws-moves", socketMoves, peerFigure("perCpuSecond", "colyseus-immediate", "moves")},
	{"http-moves", httpMoves, peerFigure("perCpuSecond", "bgio-memory", "moves")},
	{"games", wholeGames, peerFigure("perCpuSecond", "colyseus-immediate", "lifecycle")},
	{"fanout", chatFanout, peerFanout},
	{"memory", seatedMemory, peerFigure("rssKBPerConn", "colyseus-immediate", "rss")},
}

// A rig is what the command was told.
type rig struct {
	binary, peers string
	rounds        int
	soak          time.Duration
	wholeViews    bool
	byRequests    bool
	cluster       bool
	profiles      string
}

func main() {
	var r rig
	flag.StringVar(&r.binary, "baize", "bin/baize", "the `binary` to measure")
	flag.StringVar(&r.peers, "peers", "", "`folder` of the peers' scripts, with their packages installed; without it, Baize runs alone")
	flag.IntVar(&r.rounds, "rounds", 3, "how often each row runs; the round with the median ratio is printed")
	flag.DurationVar(&r.soak, "soak", 0, "in place of the rows, play at a steady rate for this long")
	flag.BoolVar(&r.wholeViews, "snapshots", false, "ask for a whole snapshot after every move")
	flag.BoolVar(&r.byRequests, "requests", false, "start each match and leave each room by a request, where by default a room starts itself and is left over /ws")
	flag.BoolVar(&r.cluster, "cluster", false, "in place of the rows, measure what a move and a game cost each part of a local cluster")
	flag.StringVar(&r.profiles, "profiles", "", "`folder` for a processor profile of the server in each round of moves or games")
	flag.Parse()
	log.SetFlags(0)
	if err := r.run(flag.Args()); err != nil {
		log.Fatal("bench: ", err)
	}
}

// run measures the named rows, or all of them.
func (r *rig) run(names []string) error {
	if r.cluster {
		return clusterCosts(r)
	}
	if r.soak > 0 {
		_, err := withServer(r, soak)
		return err
	}
	for _, name := range names {
		if !slices.ContainsFunc(rows, func(row row) bool { return row.name == name }) {
			return fmt.Errorf("there is no row %q", name)
		}
	}
	for _, row := range rows {
		if len(names) > 0 && !slices.Contains(names, row.name) {
			continue
		}
		if err := r.compare(row); err != nil {
			return fmt.Errorf("%s: %w", row.name, err)
		}
	}
	return nil
}

type result struct {
	Name  string  `json:"name"`
	Baize float64 `json:"baize"`
	Peer  float64 `json:"peer,omitzero"`
	Ratio float64 `json:"ratio,omitzero"` // Baize's figure over the peer's
}

func (r *rig) compare(row row) (err error) {
	results := make([]result, max(r.rounds, 1))
	for i := range results {
		res := result{Name: row.name}
		if res.Baize, err = row.baize(r); err != nil {
			return err
		}
		if r.peers != "" {
			if res.Peer, err = row.peer(r); err != nil {
				return fmt.Errorf("the peer: %w", err)
			}
			res.Ratio = round(res.Baize/res.Peer, 2)
		}
		res.Baize, res.Peer = round(res.Baize, 1), round(res.Peer, 1)
		log.Printf("round %d: %+v", i+1, res)
		results[i] = res
	}
	slices.SortFunc(results, func(x, y result) int { return cmp.Or(cmp.Compare(x.Ratio, y.Ratio), cmp.Compare(x.Baize, y.Baize)) })
	return json.NewEncoder(os.Stdout).Encode(results[len(results)/2])
}

func round(x float64, digits int) float64 {
	return math.Round(x*math.Pow10(digits)) / math.Pow10(digits)
}
