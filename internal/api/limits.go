package api

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/limit"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/room"
)

// limits are the rate limits; the zero value has none. Those per address are
// loose, since a whole classroom may share one. The tight ones are per target.
//
// Those that guard a secret or a mailbox are named, and hold for a whole cluster.
// The rest guard a node's own time, and each node counts for itself.
type limits struct {
	newUsers       *limit.Limiter // per address
	mailFrom       *limit.Limiter // per address
	mailTo         *limit.Limiter // per recipient
	wrongFrom      *limit.Limiter // wrong guesses of anything, per address
	wrongAtFrom    *limit.Limiter // wrong guesses at one target, per address
	wrongAt        *limit.Limiter // wrong guesses at one target, from anywhere
	wrongRoomCodes *limit.Limiter // per user
	heavyWork      *limit.Limiter // uploading, saving, compiling, searching, hashing and changing rooms, per user
	chatLines      *limit.Limiter // per user
	visits         *limit.Limiter // arrivals as a spectator, per user
	roomLists      *limit.Limiter // per address
	newRooms       *limit.Limiter // per address
	newRules       *limit.Limiter // drafts and published versions, per address
	newPlaytests   *limit.Limiter // per address
	uploads        *limit.Limiter // in units of uploadUnit, per address
	twinCommands   *limit.Limiter // facilitators' commands, per address
	exports        *limit.Limiter // of an account, per user
}

func defaultLimits() limits {
	return limits{
		newUsers:       limit.New(2000, time.Second),
		mailFrom:       limit.New(200, 10*time.Second).Named("mailFrom"),
		mailTo:         limit.New(5, 5*time.Minute).Named("mailTo"),
		wrongFrom:      limit.New(500, time.Second).Named("wrongFrom"),
		wrongAtFrom:    limit.New(15, 20*time.Second).Named("wrongAtFrom"),
		wrongAt:        limit.New(100, 10*time.Second).Named("wrongAt"),
		wrongRoomCodes: limit.New(30, 5*time.Second).Named("wrongRoomCodes"),
		heavyWork:      limit.New(600, time.Second),
		chatLines:      limit.New(10, 2*time.Second),
		visits:         limit.New(30, 2*time.Second),
		roomLists:      limit.New(600, 20*time.Millisecond),
		newRooms:       limit.New(2000, 500*time.Millisecond),
		newRules:       limit.New(2000, 2*time.Second),
		newPlaytests:   limit.New(1000, time.Second),
		uploads:        limit.New(2<<30/uploadUnit, time.Second),
		twinCommands:   limit.New(3000, 100*time.Millisecond),
		exports:        limit.New(10, 5*time.Minute),
	}
}

// uploadUnit is how many bytes of an image are one charge.
const uploadUnit = 64 << 10

// byAddress returns the limit on an operation that makes something, if it has one. A
// user's own quotas are not enough, since anyone can become another guest.
func (l limits) byAddress(operationID string) *limit.Limiter {
	switch operationID {
	case "createRoom", "playNow", "quickMatch":
		return l.newRooms
	case "createDraft", "copyDraft", "forkRule", "publishDraft", "listDraft":
		return l.newRules
	case "startPlaytest":
		return l.newPlaytests
	}
	return nil
}

// A charge is one attempt against one limit.
type charge struct {
	limiter *limit.Limiter
	key     string
}

// pay takes all of the charges, or none and refuses.
func pay(charges ...charge) error {
	for i, c := range charges {
		if wait := c.limiter.Take(c.key); wait > 0 {
			refund(charges[:i])
			return tooFrequent(wait)
		}
	}
	return nil
}

// payEverywhere is pay for limits that hold across nodes. This node's own count comes
// first, so a flood is refused without a query.
func (a *API) payEverywhere(ctx context.Context, charges []charge) error {
	if err := pay(charges...); err != nil {
		return err
	}
	wait, err := a.Ledger.Take(ctx, each(charges, charge.shared))
	if wait > 0 {
		err = tooFrequent(wait)
	}
	if err != nil {
		refund(charges)
	}
	return err
}

func (c charge) shared() limit.Charge { return limit.Charge{Limiter: c.limiter, Key: c.key} }

func tooFrequent(wait time.Duration) error {
	err := refusal.New(refusal.TooFrequent, "rate_limited", "Too many attempts. Try again in %v.", wait.Truncate(time.Second)+time.Second)
	err.RetryAfter = wait
	return err
}

func refund(charges []charge) {
	for _, c := range charges {
		c.limiter.Refund(c.key)
	}
}

var wrongGuesses = []error{account.ErrWrongLogin, account.ErrWrongPassword, account.ErrWrongCode, room.ErrUnknown, room.ErrWrongPassword}

// guess runs an attempt that could be a guess at a secret, and charges for it
// only if it is a wrong one.
func (a *API) guess[T any](ctx context.Context, charges []charge, attempt func() (T, error)) (result T, err error) {
	if err := a.payEverywhere(ctx, charges); err != nil {
		return result, err
	}
	result, err = attempt()
	if !slices.ContainsFunc(wrongGuesses, func(wrong error) bool { return errors.Is(err, wrong) }) {
		refund(charges)
		_ = a.Ledger.Refund(context.WithoutCancel(ctx), each(charges, charge.shared)) // or else time gives it back
	}
	return result, err
}

// guessAt returns the charges for a guess at the password or code of a target.
// The limit per address runs out long before the target's own, so one stranger
// cannot lock its owner out.
func (l limits) guessAt(c *call, target string) []charge {
	from, at := c.address(), digest(target)
	return []charge{{l.wrongAtFrom, at + from}, {l.wrongAt, at}, {l.wrongFrom, from}}
}

// digest makes a short key of text whose length the client chooses, the same on every node.
func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return string(sum[:16])
}

// address returns where a call came from. One IPv6 subscriber has a whole /64.
func (c *call) address() string {
	peer, _ := netip.ParseAddrPort(c.r.RemoteAddr)
	addr := peer.Addr()
	if c.proxied {
		addr = cmp.Or(forwardedFor(c.r), addr)
	}
	addr = addr.Unmap()
	prefix, _ := addr.Prefix(min(addr.BitLen(), 64))
	return prefix.String()
}

// forwardedFor returns the address that the nearest proxy saw, if it says. That is
// the header's last one: those before it are the client's to make up.
func forwardedFor(r *http.Request) netip.Addr {
	list := strings.Join(r.Header.Values("X-Forwarded-For"), ",")
	last := strings.TrimSpace(list[strings.LastIndex(list, ",")+1:])
	withPort, _ := netip.ParseAddrPort(last)
	bare, _ := netip.ParseAddr(last)
	return cmp.Or(bare, withPort.Addr())
}

// payForWork charges a request that costs much disk or processor time.
func (a *API) payForWork(c *call) error { return pay(charge{a.limits.heavyWork, c.User.ID}) }
