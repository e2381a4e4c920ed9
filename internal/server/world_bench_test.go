package server

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/baize-games/baize/internal/ranking"
	. "github.com/baize-games/baize/internal/server/servertest"
	"github.com/baize-games/baize/internal/store"
)

// crowdedWorld has n characters, each but the last with a lot for sale. It returns that last one, who is
// behind nearly all the others in every ranking. Most share a realm, and hardly two have the same wealth.
func crowdedWorld(b *testing.B, n int) cultivator {
	f := start(b)
	random := rand.New(rand.NewPCG(1, 2))
	if err := f.db.Write(b.Context(), func(ctx context.Context, tx *store.Tx) (err error) {
		for id := int64(1); id < int64(n) && err == nil; id++ {
			realm, price := max(0, random.Int64N(40)-32), 1+random.Int64N(1000)
			err = cmp.Or(
				tx.Exec(ctx, `INSERT INTO world_characters VALUES ($1, $2, FALSE, $2, $2, 1, 0, $3, 100, 100, 50, 25, 0, 0, 0, 0)`, id, fmt.Sprint("player", id), realm),
				tx.Exec(ctx, `INSERT INTO world_listings VALUES ($1, $1, 'healing_pill', 1, $2, 0)`, id, price),
			)
			for ladder, score := range map[ranking.Ladder]int64{
				"realm": realm, "spirit_stones": 101 + random.Int64N(1e9), "market": id, "market/healing_pill": -price,
			} {
				err = cmp.Or(err, ("world/"+ladder).Set(ctx, tx, id, score))
			}
		}
		return cmp.Or(err, tx.Exec(ctx, `INSERT INTO world_ids VALUES ('character', $1)`, n-1))
	}); err != nil {
		b.Fatal(err)
	}
	return f.cultivator("Last")
}

// BenchmarkWorldPages times pages of 50 over HTTP, in a world of 100,000 characters.
// Each page of a ranking has the caller's own place too.
func BenchmarkWorldPages(b *testing.B) {
	me := crowdedWorld(b, 100_000)
	me.Want("GET /world/rank?type=spirit_stones", nil, 200, `"rank":100000`)
	for _, list := range []struct{ name, path, row string }{
		{"Realms", "rank?type=realm", `"rank":`},
		{"Stones", "rank?type=spirit_stones", `"rank":`},
		{"Market", "market?", `"listingId":`},
		{"MarketByPrice", "market?itemKey=healing_pill", `"listingId":`},
	} {
		for _, offset := range []int{0, 50_000, 99_900} {
			b.Run(fmt.Sprint(list.name, "/", offset), func(b *testing.B) {
				for b.Loop() {
					reply, err := me.Try(fmt.Sprint("GET /world/", list.path, "&offset=", offset), nil)
					if strings.Count(reply.Body, list.row) < 50 {
						b.Fatal(reply.Body, err)
					}
				}
			})
		}
	}
}

// BenchmarkWorldCommands times pairs of commands, each from its sending until it is on disk and acknowledged.
func BenchmarkWorldCommands(b *testing.B) {
	f := start(b, withContent(b, `{"start": {"goods": [{"itemKey": "spirit_stone", "quantity": 1000000000}, {"itemKey": "rice", "quantity": 1000000000}]}}`),
		func(c *Config) { c.NoRateLimits = true })
	ann, bob := f.cultivator("Ann"), f.cultivator("Bob")
	b.Run("ListAndBuy", func(b *testing.B) {
		for b.Loop() {
			lot := Call[struct{ ListingID int64 }](ann.Client, "POST /world/market/list", JSON{"itemKey": "rice", "quantity": 1, "price": 20})
			bob.Want("POST /world/market/buy", JSON{"listingId": lot.ListingID}, 200)
		}
	})
	b.Run("ChallengeAndAccept", func(b *testing.B) {
		for b.Loop() {
			ann.fight(bob)
		}
	})
}
