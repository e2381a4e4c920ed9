package server

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/catalog"
	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/room"
	"github.com/baize-games/baize/internal/store"
)

var memoSteps = flag.Int("memo-steps", 480, "how many random changes the test of remembered rooms makes")

// A recollection compares what a server remembers with what a Service that has just started reads.
type recollection struct {
	*fixture
	users, games []string
	rooms        []room.Room // the latest, open or closed
}

func recollect(t *testing.T, users int) *recollection {
	r := &recollection{fixture: start(t, onSQLite(t), func(c *Config) { c.BotPause = time.Hour })} // so that only the test changes rooms
	for i := range users {
		r.users = append(r.users, r.guest(fmt.Sprint("Guest ", i)).ID)
	}
	return r
}

func (r *recollection) answers(rooms func() *room.Service, games func() *catalog.Service) (all []any) {
	ctx := r.t.Context()
	note := func(answer any, err error) { all = append(all, answer, err) }
	for _, userID := range r.users {
		note(rooms().Of(ctx, userID))
		for _, gameID := range r.games {
			note(games().Hostable(ctx, userID, gameID))
		}
	}
	for _, known := range r.rooms {
		note(rooms().Find(ctx, known.Code))
		note(rooms().Find(ctx, known.ID))
		lines, err := rooms().Lines(ctx, known)
		note(append([]room.Line{}, lines...), err)
	}
	return all
}

// after checks the state that some changes have left.
func (r *recollection) after(change string, err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatalf("%s: %v", change, err)
	}
	remembered := r.answers(func() *room.Service { return r.api.Rooms }, func() *catalog.Service { return r.api.Games })
	stored := r.answers(func() *room.Service { return room.New(r.db, nil, nil) }, func() *catalog.Service { return catalog.New(r.db, nil) })
	for i := range stored {
		if !reflect.DeepEqual(remembered[i], stored[i]) {
			r.t.Fatalf("after %s the server remembers\n%+v\nand has stored\n%+v", change, remembered[i], stored[i])
		}
	}
	if err := r.db.Probe(r.t.Context()); err != nil { // for only a busy server goes by memory
		r.t.Fatal(err)
	}
}

func (r *recollection) transfer(transfer account.Transfer, guestID, userID string) error {
	return r.db.Write(r.t.Context(), func(ctx context.Context, tx *store.Tx) error { return transfer(ctx, tx, guestID, userID) })
}

func (r *recollection) account(userID string) account.User {
	user, err := account.Get(r.t.Context(), r.db, userID)
	if err != nil {
		r.t.Error(err)
	}
	return user
}

// A whim is what a random change is made of.
type whim struct {
	user, other string
	own, theirs room.Room // the zero Room for none
	number      int
}

func (w whim) usually() bool { return w.number%4 > 0 }

func (w whim) settings() room.Settings {
	return room.Settings{GameID: "kuhn-poker", Takeover: w.usually(), StartsItself: w.number%5 < 2, Listing: room.ListedIf(w.number%3 == 0)}
}

type roomChange struct {
	name   string
	weight int
	make   func(whim) (room.Room, error)
}

func (r *recollection) roomChanges() []roomChange {
	ctx, rooms := r.t.Context(), r.api.Rooms
	only := func(err error) (room.Room, error) { return room.Room{}, err }
	return []roomChange{
		{"create", 1, func(w whim) (room.Room, error) { return rooms.Create(ctx, w.user, w.settings()) }},
		{"join", 7, func(w whim) (room.Room, error) {
			if w.theirs.ID == "" {
				return rooms.Create(ctx, w.user, w.settings())
			}
			return rooms.Join(ctx, r.account(w.user), w.theirs, "", w.usually())
		}},
		{"quick match", 1, func(w whim) (room.Room, error) { return rooms.QuickMatch(ctx, w.user, "kuhn-poker") }},
		{"play now", 1, func(w whim) (room.Room, error) {
			return rooms.PlayNow(ctx, account.User{ID: w.user}, w.settings(), match.Easy)
		}},
		{"leave", 2, func(w whim) (room.Room, error) { return only(rooms.Leave(ctx, w.user)) }},
		{"ready", 1, func(w whim) (room.Room, error) { return rooms.SetReady(ctx, w.user, w.usually()) }},
		{"start", 4, func(w whim) (room.Room, error) { return rooms.Start(ctx, w.user) }},
		{"rematch", 2, func(w whim) (room.Room, error) { return rooms.Rematch(ctx, w.user, w.own.MatchID) }},
		{"end", 3, func(w whim) (room.Room, error) { return only(r.api.Matches.Abandon(ctx, w.own.MatchID, w.user)) }},
		{"add a bot", 1, func(w whim) (room.Room, error) { return rooms.AddBots(ctx, w.user, match.Easy, false) }},
		{"remove a bot", 3, func(w whim) (room.Room, error) { return rooms.RemoveBot(ctx, w.user, lastOf(w.own)) }},
		{"remove", 1, func(w whim) (room.Room, error) { return rooms.Remove(ctx, w.user, lastOf(w.own)) }},
		{"silence", 4, func(w whim) (room.Room, error) { return rooms.Silence(ctx, w.user, lastOf(w.own), w.usually()) }},
		{"amend", 1, func(w whim) (room.Room, error) {
			return rooms.Amend(ctx, w.user, room.Amendment{RoundSeconds: new(1000 + w.number)})
		}},
		{"say", 4, func(w whim) (room.Room, error) {
			_, err := rooms.Say(ctx, w.user, w.own.Code, "", "Hello", func() error { return nil })
			return only(err)
		}},
		{"rename", 1, func(w whim) (room.Room, error) {
			return only(r.api.Accounts.Rename(ctx, w.user, fmt.Sprint("Ann ", w.number)))
		}},
		{"avatar", 1, func(w whim) (room.Room, error) {
			return only(r.api.Accounts.SetAvatar(ctx, w.user, fmt.Sprint(w.number)))
		}},
		{"transfer", 3, func(w whim) (room.Room, error) { return only(r.transfer(rooms.Transfer, w.user, w.other)) }},
		{"erase", 1, func(w whim) (room.Room, error) { return only(rooms.Erase(ctx, w.user)) }},
		{"sweep", 1, func(w whim) (room.Room, error) {
			return only(rooms.Sweep(ctx, time.Now().Add(time.Duration(w.number%3-1)*time.Hour)))
		}},
	}
}

func (r *recollection) whim(rng *rand.Rand) whim {
	order := rng.Perm(len(r.users))
	w := whim{user: r.users[order[0]], other: r.users[order[1]], number: rng.IntN(120)}
	w.own, _ = r.api.Rooms.Of(r.t.Context(), w.user)
	w.theirs, _ = r.api.Rooms.Of(r.t.Context(), w.other)
	if w.own.ID != "" && !slices.ContainsFunc(r.rooms, func(known room.Room) bool { return known.ID == w.own.ID }) {
		r.rooms = append(r.rooms[max(0, len(r.rooms)-3):], w.own)
	}
	return w
}

func unlessRefused(err error) error {
	if _, refused := errors.AsType[*refusal.Error](err); refused {
		return nil
	}
	return err
}

func TestRememberedRoomsAreTheStoredOnes(t *testing.T) {
	t.Parallel()
	r, rng, ctx := recollect(t, 4), rand.New(rand.NewPCG(1, 2)), t.Context()
	var lots []roomChange
	untried := map[string]bool{}
	for _, change := range r.roomChanges() {
		lots, untried[change.name] = append(lots, slices.Repeat([]roomChange{change}, change.weight)...), true
	}
	for step := 0; step < *memoSteps || len(untried) > 0; step++ {
		change := lots[rng.IntN(len(lots))]
		returned, err := change.make(r.whim(rng))
		r.after(fmt.Sprintf("step %d (%s)", step, change.name), unlessRefused(err))
		if err != nil {
			continue
		}
		delete(untried, change.name)
		if stored, _ := room.New(r.db, nil, nil).Find(ctx, returned.ID); !reflect.DeepEqual(returned, stored) {
			t.Fatalf("step %d (%s) returns\n%+v\nand has stored\n%+v", step, change.name, returned, stored)
		}
	}

	for burst := range *memoSteps / 8 {
		var changes []func() error
		for range 8 {
			change, w := lots[rng.IntN(len(lots))], r.whim(rng)
			changes = append(changes, func() error {
				_, err := change.make(w)
				return unlessRefused(err)
			})
		}
		r.after(fmt.Sprint("burst ", burst), r.together(0, changes...))
	}
}

// together has changes queue up behind a slow write, so that they are likely to share a commit.
func (r *recollection) together(apart time.Duration, changes ...func() error) error {
	var all errgroup.Group
	begin := sync.OnceFunc(func() {
		for _, change := range changes {
			all.Go(change)
			time.Sleep(apart)
		}
		time.Sleep(time.Millisecond)
	})
	err := r.db.Write(r.t.Context(), func(context.Context, *store.Tx) error { begin(); return nil })
	return errors.Join(err, all.Wait())
}

// Chance seldom comes upon these.
func TestRememberedRoomsFollowASanctionsTransferAndAMatchsEnd(t *testing.T) {
	t.Parallel()
	r, ctx := recollect(t, 3), t.Context()
	rooms, ann, bob, guest := r.api.Rooms, r.users[0], r.users[1], r.users[2]
	must := func(changed room.Room, err error) room.Room {
		t.Helper()
		r.after("a change", err)
		return changed
	}
	opened := must(rooms.Create(ctx, ann, room.Settings{GameID: "kuhn-poker", Takeover: true}))
	must(rooms.Join(ctx, r.account(guest), opened, "", true))
	must(rooms.Silence(ctx, ann, guest, true))
	r.after("leaving", rooms.Leave(ctx, guest))
	must(rooms.Join(ctx, r.account(bob), opened, "", true))
	r.after("a transfer", r.transfer(rooms.Transfer, guest, bob))

	playing := must(rooms.Start(ctx, ann))
	r.after("an end and a departure", r.together(5*time.Millisecond,
		func() error { return r.api.Matches.Abandon(ctx, playing.MatchID, ann) },
		func() error { return rooms.Leave(ctx, bob) }))
}

func lastOf(r room.Room) (memberID string) {
	for _, m := range r.Members {
		memberID = m.ID
	}
	return memberID
}

func TestRememberedGamesAreTheStoredOnes(t *testing.T) {
	t.Parallel()
	r, ctx := recollect(t, 2), t.Context()
	games, ann, bob := r.api.Games, r.users[0], r.users[1]
	var drafts []string
	for range 2 {
		author := r.guest("Author")
		draftID, gameID := author.Publish(highCard, 2)
		r.users, r.games, drafts = append(r.users, author.ID), append(r.games, gameID), append(drafts, draftID)
	}
	author := r.users[2]
	_, err := games.Publish(ctx, author, drafts[0], catalog.Everyone)
	r.after("publishing", err)
	r.after("unlisting", games.Unlist(ctx, r.games[0], ""))
	r.after("relisting", games.Relist(ctx, r.games[0]))
	r.after("a ban", r.api.Accounts.Ban(ctx, author, ""))
	r.after("its lifting", r.api.Accounts.Unban(ctx, author))
	_, err = games.Publish(ctx, author, drafts[0], catalog.AuthorOnly)
	r.after("a new version", err)
	r.after("a transfer", r.transfer(games.Transfer, author, ann))
	_, err = games.DeleteDraft(ctx, ann, drafts[0])
	r.after("withdrawing", err)
	r.after("another transfer", r.transfer(games.Transfer, r.users[3], bob))
	r.after("erasure", games.Erasure()(ctx, bob))
}
