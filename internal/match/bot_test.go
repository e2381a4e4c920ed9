package match

import (
	"context"
	"errors"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/store"
)

func TestABotWhoseCommitFailsMovesOnceLater(t *testing.T) {
	s, id := hearts(t)
	ctx, stop := context.WithTimeout(t.Context(), 30*time.Second)
	var running sync.WaitGroup
	defer running.Wait()
	defer stop()

	failed, shown := make(chan struct{}), make(chan int, 8)
	var once sync.Once
	s.write = func(ctx context.Context, work func(context.Context, *store.Tx) error) (err error) {
		once.Do(func() { err = errors.New("the disk failed"); close(failed) })
		if err != nil {
			return err
		}
		return s.db.Write(ctx, work)
	}
	s.OnChange = func(c Change) {
		if view, _ := c.View("b"); c.News == Advanced {
			shown <- view.Version
		}
	}
	must(t, s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		_, err := SetQuit(ctx, tx, id, "a", true)
		return err
	}))
	must(t, s.Reseat(ctx, id))
	<-failed
	running.Go(func() { s.Run(ctx, time.Hour) })

	for want := range 2 { // first what was stored, and then the move
		select {
		case got := <-shown:
			if got != want {
				t.Fatalf("move %d was shown, want %d", got, want)
			}
		case <-ctx.Done():
			t.Fatalf("move %d was never shown", want)
		}
	}
}

func TestOnlyASearchThatStopsWhenToldIsWaitedFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		best := new(engine.Move)
		for _, c := range []struct {
			overrun time.Duration
			want    *engine.Move
		}{{lastWord / 2, best}, {time.Hour, nil}} {
			stopAt := time.Now().Add(time.Second)
			got := inTime(t.Context(), stopAt, func(ctx context.Context) *engine.Move {
				<-ctx.Done()
				time.Sleep(c.overrun)
				return best
			})
			if late := time.Since(stopAt); got != c.want || late > lastWord {
				t.Errorf("a search that overran by %v gave %v, %v late", c.overrun, got, late)
			}
			time.Sleep(c.overrun)
		}
	})
}

func TestOnlyTheLatestBotsAreKept(t *testing.T) {
	c := newCrew(Bots{})
	var minds []mind
	for n := range maxMinds + 1 {
		minds = append(minds, c.take(strconv.Itoa(n), 0, era{}, Easy))
		c.keep(minds[n])
	}
	c.dismiss("2")
	for n, kept := range []bool{false, true, false, true} {
		if got := c.take(strconv.Itoa(n), 0, era{}, Easy) == minds[n]; got != kept {
			t.Errorf("bot %d was kept: %v, want %v", n, got, kept)
		}
	}
}
