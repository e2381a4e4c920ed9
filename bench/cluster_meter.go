package main

import (
	"context"
	"encoding/json/v2"
	"errors"
	"net/http"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/prometheus/procfs"

	"github.com/baize-games/baize/deploy/local"
)

// A cost is what one move or game takes. It includes its share of what an idle cluster does.
type cost struct {
	Name      string  `json:"name"`
	PerSecond float64 `json:"perSecond"`

	Nodes    float64 `json:"nodesMicros"` // of processor time, for all three together
	Postgres float64 `json:"postgresMicros"`
	NATS     float64 `json:"natsMicros"`

	Commits    float64 `json:"commits"` // transactions that write
	WALBytes   float64 `json:"walBytes"`
	TableBytes float64 `json:"tableBytes"` // with indexes, and without dead rows
	Published  float64 `json:"natsPublished"`
	Delivered  float64 `json:"natsDelivered"`
	NATSBytes  float64 `json:"natsBytes"` // of those delivered
}

// meter returns what each of the things that work counts has cost.
func meter(cluster *local.Cluster, work func() (int, error)) (cost, error) {
	ctx := context.Background()
	db, err := pgx.Connect(ctx, cluster.Database())
	if err != nil {
		return cost{}, err
	}
	defer db.Close(ctx)

	// Packing the tables is costly, and so stays outside the other readings.
	sizeBefore, err1 := packedSize(ctx, db)
	before, err2 := totals(ctx, cluster, db)
	began := time.Now()
	count, err3 := work()
	took := time.Since(began)
	after, err4 := totals(ctx, cluster, db)
	sizeAfter, err5 := packedSize(ctx, db)

	each := func(before, after float64) float64 { return round((after-before)/float64(count), 2) }
	return cost{
		PerSecond: round(float64(count)/took.Seconds(), 0),
		Nodes:     each(before.Nodes, after.Nodes), Postgres: each(before.Postgres, after.Postgres), NATS: each(before.NATS, after.NATS),
		Commits: each(before.Commits, after.Commits), WALBytes: each(before.WALBytes, after.WALBytes), TableBytes: each(sizeBefore, sizeAfter),
		Published: each(before.Published, after.Published), Delivered: each(before.Delivered, after.Delivered),
		NATSBytes: each(before.NATSBytes, after.NATSBytes),
	}, errors.Join(err1, err2, err3, err4, err5)
}

func packedSize(ctx context.Context, db *pgx.Conn) (bytes float64, err error) {
	if _, err = db.Exec(ctx, `VACUUM FULL`); err == nil {
		err = db.QueryRow(ctx, `SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables`).Scan(&bytes)
	}
	return bytes, err
}

// totals reads the counters, which have run since the cluster began.
func totals(ctx context.Context, cluster *local.Cluster, db *pgx.Conn) (c cost, err error) {
	postmaster, err := cluster.Postgres.PID()
	if err != nil {
		return c, err
	}
	spent, err := processorMicros()
	if err != nil {
		return c, err
	}
	c.Postgres, c.NATS = spent[postmaster], spent[cluster.NATS.PID()]
	for _, node := range cluster.Nodes {
		c.Nodes += spent[node.PID()]
	}

	response, err := http.Get(cluster.NATS.URL() + "/varz")
	if err != nil {
		return c, err
	}
	defer response.Body.Close()
	err = errors.Join(
		json.UnmarshalRead(response.Body, &struct {
			In    *float64 `json:"in_msgs"`
			Out   *float64 `json:"out_msgs"`
			Bytes *float64 `json:"out_bytes"`
		}{&c.Published, &c.Delivered, &c.NATSBytes}),
		db.QueryRow(ctx, `SELECT pg_snapshot_xmax(pg_current_snapshot())::text::bigint, pg_current_wal_insert_lsn() - '0/0'`).
			Scan(&c.Commits, &c.WALBytes),
	)
	return c, err
}

// processorMicros returns, by process id, the time spent by each process and its children, living or not.
func processorMicros() (map[int]float64, error) {
	const tick = 10_000 // microseconds
	all, err := procfs.AllProcs()
	spent := map[int]float64{}
	for _, p := range all {
		if stat, err := p.Stat(); err == nil { // or else it has just ended
			micros := stat.CPUTime()*1e6 + float64(stat.CUTime+stat.CSTime)*tick
			spent[stat.PID] += micros
			spent[stat.PPID] += micros
		}
	}
	return spent, err
}
