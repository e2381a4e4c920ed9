package match

import (
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"testing/cryptotest"
	"time"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/games"
	"github.com/baize-games/baize/internal/catalog"
	"github.com/baize-games/baize/internal/cluster"
	"github.com/baize-games/baize/internal/pool"
	"github.com/baize-games/baize/internal/store/storetest"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/load"
	"github.com/baize-games/baize/scenario"
)

// A session is people playing a bundled game at random, and asking for moves back.
type session struct {
	*testing.T
	s      *Service
	id     string
	users  []string // by seat, and then Anyone
	random *rand.Rand

	seen    [][]View // what each viewer saw after each line that stands
	sent    []sent   // the move of each of those lines
	prompts map[string]bool
}

type sent struct {
	userID string
	Command
}

func TestPitfall6NoBundledGameLetsATakeBackShowAnything(t *testing.T) {
	db := storetest.Open(t)
	catalogue := catalog.New(db, pool.New(1))
	must(t, catalogue.InstallBundled(t.Context()))
	s, err := New(t.Context(), db, cluster.Alone(), catalogue, Bots{Pool: pool.New(1), Wait: time.Hour}, slog.New(slog.DiscardHandler))
	must(t, err)
	for seed, name := range games.Names() {
		t.Run(name, func(t *testing.T) {
			cryptotest.SetGlobalRandom(t, uint64(seed))
			source, _ := games.Source(name)
			design, _ := load.Design(source, load.About{})
			p := begin(t, s, name, design.Players.Min)
			granted, refused := p.playOut()
			t.Logf("%d moves stand; %d take-backs were granted and %d refused", len(p.seen)-1, granted, refused)
			if ordinary := []string{"tic-tac-toe", "hearts", "oh-hell", "crazy-eights", "dou-dizhu", "guandan", "gin-rummy", "holdem"}; slices.Contains(ordinary, name) && granted == 0 {
				t.Error("no move could be taken back")
			}
			p.checkReplays()
			p.checkExport(design)
		})
	}
}

func begin(t *testing.T, s *Service, game string, players int) *session {
	p := &session{T: t, s: s, random: rand.New(rand.NewPCG(1, 2)), sent: []sent{{}}, prompts: map[string]bool{}}
	hosted, err := s.games.Hostable(t.Context(), "", game)
	must(t, err)
	setup := Setup{Game: hosted.Ref, Labels: hosted.Labels, RoundSeconds: 3600}
	for seat := range players {
		p.users = append(p.users, fmt.Sprint("user ", seat))
		setup.Seats = append(setup.Seats, Seat{UserID: p.users[seat]})
	}
	dealt, err := s.Deal(t.Context(), setup)
	must(t, err)
	must(t, s.db.Write(t.Context(), dealt.Begin))
	p.id, p.users = dealt.ID(), append(p.users, Anyone)
	p.seen = [][]View{p.look()}
	return p
}

func (p *session) look() (views []View) {
	for _, user := range p.users {
		must(p.T, p.s.Watch(p.Context(), p.id, user, func(v View) { views = append(views, v) }))
	}
	return views
}

func (p *session) playOut() (granted, refused int) {
	for now := p.seen[0]; !now[0].Over(); now = p.seen[len(p.seen)-1] {
		p.move(now[0].Prompts[p.random.IntN(len(now[0].Prompts))])
		if p.seen[len(p.seen)-1][0].Over() || p.random.IntN(2+granted*granted) > 0 {
			continue
		}
		// Whoever made one of the last two moves asks.
		asker := slices.Index(p.users, p.sent[max(len(p.sent)-1-p.random.IntN(2), 1)].userID)
		if p.takeBack(asker) {
			granted++
		} else {
			refused++
		}
	}
	return granted, refused
}

func (p *session) move(prompt Prompt) {
	user := p.users[prompt.Seat]
	hints, _, err := p.s.Hints(p.Context(), p.id, user, prompt.ID)
	must(p.T, err)
	cmd := hints[p.random.IntN(len(hints))]
	if p.prompts[prompt.ID] {
		p.Fatalf("the prompt %s has been answered before", prompt.ID)
	}
	if p.prompts[prompt.ID] = true; p.random.IntN(2) == 0 {
		cmd.ID = fmt.Sprint("move ", len(p.prompts))
	}
	before := p.seen[len(p.seen)-1][0].Version
	must(p.T, p.s.Submit(p.Context(), p.id, user, cmd, func(r Receipt) error {
		if r.Version != before+1 {
			p.Errorf("a move took the version from %d to %d", before, r.Version)
		}
		return nil
	}))
	p.seen, p.sent = append(p.seen, p.look()), append(p.sent, sent{user, cmd})
}

// takeBack has a seat ask and all others agree, and reports whether that was granted.
func (p *session) takeBack(asker int) bool {
	last := p.seen[len(p.seen)-1]
	offer, ignore := last[asker].TakeBack, func(View) {}
	var log []engine.Entry
	must(p.T, p.s.with(p.Context(), p.id, func(sl *slot) error { log = sl.match.state.Log(); return nil }))

	err := p.s.AskTakeBack(p.Context(), p.id, p.users[asker], offer.Move, ignore)
	if offer.Barred != nil && !errors.Is(err, offer.Barred) {
		p.Fatalf("the view says %v, but asking gives %v", offer.Barred, err)
	}
	for seat := 0; seat < len(p.users)-1 && err == nil; seat++ {
		err = p.s.AnswerTakeBack(p.Context(), p.id, p.users[seat], offer.Move, true, ignore)
	}
	if err != nil {
		if offer.Barred == nil && !errors.Is(err, errRevealed) {
			p.Fatal(err)
		}
		p.seen[len(p.seen)-1] = p.look()
		return false
	}

	from := len(p.sent) - 1
	for p.sent[from].userID != p.users[asker] {
		from--
	}
	p.checkNothingWasShown(asker, from, log)
	now := p.look()
	for viewer := range now {
		if !reflect.DeepEqual(frameOf(now[viewer]), frameOf(p.seen[from-1][viewer])) || now[viewer].Version <= last[viewer].Version {
			p.Fatalf("back before move %d, viewer %d has\n%+v\nbut had\n%+v", from, viewer, now[viewer], p.seen[from-1][viewer])
		}
	}
	undone := p.sent[from:]
	p.seen, p.sent = append(p.seen[:from-1], now), p.sent[:from:from]
	p.checkReload(undone)
	return true
}

// checkNothingWasShown goes by the views that were sent, and not by the engine's own verdict.
func (p *session) checkNothingWasShown(asker, from int, log []engine.Entry) {
	for n := from; n < len(log); n++ {
		if len(log[n].Shuffles)+len(log[n].Rolls) > 0 {
			p.Errorf("move %d was taken back across chance", n)
		}
		for viewer, view := range p.seen[n] {
			known := facesIn(p.seen[from-1][viewer], func(engine.ZoneView) bool { return true })
			known = append(known, facesIn(p.seen[from-1][asker], func(z engine.ZoneView) bool { return int(z.Owner) == asker })...)
			shown := facesIn(view, func(engine.ZoneView) bool { return true })
			for _, event := range view.Recent[len(view.Recent)-1].Events {
				for _, card := range event.Cards {
					shown = append(shown, card.String())
				}
			}
			if shown = slices.DeleteFunc(shown, func(face string) bool { return slices.Contains(known, face) }); len(shown) > 0 {
				p.Errorf("move %d was taken back, having shown %v to viewer %d", n, shown, viewer)
			}
		}
	}
}

func facesIn(view View, counts func(engine.ZoneView) bool) (faces []string) {
	for _, zone := range view.Zones {
		for i := 0; i < len(zone.Cards) && counts(zone); i++ {
			faces = append(faces, zone.Cards[i].String())
		}
	}
	return faces
}

// checkReload makes sure that the match comes back from disk as it is, and that undone moves stay so.
func (p *session) checkReload(undone []sent) {
	p.s.forget(p.id)
	for viewer, reloaded := range p.look() {
		was := p.seen[len(p.seen)-1][viewer]
		if reloaded.Now = was.Now; !reflect.DeepEqual(reloaded, was) {
			p.Fatalf("after a reload viewer %d has\n%+v\nbut had\n%+v", viewer, reloaded, was)
		}
	}
	ignore := func(Receipt) error { return nil }
	for _, move := range undone {
		if err := p.s.Submit(p.Context(), p.id, move.userID, move.Command, ignore); !errors.Is(err, errStale) {
			p.Fatalf("sending an undone move again gives %v", err)
		}
	}
	if standing := p.sent[len(p.sent)-1]; len(p.sent) > 1 {
		must(p.T, p.s.Submit(p.Context(), p.id, standing.userID, standing.Command, ignore))
	}
}

// frameOf returns the part of a view that a replay has, without the prompts' ids.
func frameOf(v View) Frame {
	return anonymous(Frame{v.Recent[len(v.Recent)-1], v.Zones, v.Variables, v.Boards, v.Prompts})
}

func anonymous(f Frame) Frame {
	f.Prompts = slices.Clone(f.Prompts)
	for i, prompt := range f.Prompts {
		f.Prompts[i] = Prompt{Prompt: prompt.Prompt}
	}
	return f
}

func (p *session) checkReplays() {
	for i := range p.users {
		viewer := engine.Seat(i)
		if p.users[i] == Anyone {
			viewer = engine.Spectator
		}
		for n := 0; n < len(p.seen); {
			replay, err := p.s.Replay(p.Context(), p.id, p.users[0], viewer, n, 60)
			if err != nil || replay.Length != len(p.seen) || replay.Frames == nil {
				p.Fatalf("the replay has %d frames, want %d: %v", replay.Length, len(p.seen), err)
			}
			for _, frame := range replay.Frames {
				if live := frameOf(p.seen[n][i]); !reflect.DeepEqual(anonymous(frame), live) {
					p.Fatalf("frame %d of viewer %d is\n%+v\nbut they saw\n%+v", n, viewer, frame, live)
				}
				n++
			}
		}
	}
}

func (p *session) checkExport(design *rules.Design) {
	_, written, err := p.s.Export(p.Context(), p.id, p.users[0])
	must(p.T, err)
	read, err := scenario.Read(written.Encode())
	must(p.T, err)
	game, err := load.Game(design, read[0].Setup())
	must(p.T, err)
	must(p.T, read[0].Run(game))
	end := p.seen[len(p.seen)-1][0]
	if len(read[0].Steps) != len(p.seen)-1 || !slices.EqualFunc(read[0].Results, end.Seats, func(n int64, s Seat) bool { return n == s.Score }) {
		p.Errorf("a match of %d moves that ended as %+v is exported as %s", len(p.seen)-1, end.Seats, written.Encode())
	}
}
