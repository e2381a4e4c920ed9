package rng_test

import (
	"bytes"
	"crypto/sha512"
	"encoding/binary"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/baize-games/baize/effects/rng"
)

func Example() {
	key := rng.Key(rng.Str("secret"), rng.Str("白泽"), rng.Int(-7))
	fmt.Println(key)
	dice := rng.New(key)
	fmt.Println(dice.IntBetween(1, 6), dice.IntBetween(1, 6), dice.IntBetween(1, 6))
	// Output:
	// str(6,secret)|str(2,白泽)|int(-7)
	// 1 2 5
}

func TestHelloWorldStreamsItsKnownBytes(t *testing.T) {
	got := make([]byte, 8)
	_, _ = rng.New("HelloWorld").Read(got)
	if fmt.Sprintf("%x", got) != "24d9ccd648556255" {
		t.Errorf("it streams %x", got)
	}
}

// A plain is the stream's definition, a byte at a time.
type plain struct{ bytes.Buffer }

func newPlain(key string, blocks uint32) *plain {
	var p plain
	for counter := range blocks {
		block := sha512.Sum512(binary.LittleEndian.AppendUint32([]byte(key), counter))
		p.Write(block[:])
	}
	return &p
}

func (p *plain) bits(n int) (value uint64) {
	for i, b := range p.Next((n + 7) / 8) {
		value |= uint64(b) << (8 * i)
	}
	return value << (64 - n) >> (64 - n)
}

func (p *plain) upTo(most uint64) uint64 {
	if n := p.bits(bits.Len64(most)); n <= most {
		return n
	}
	return p.upTo(most)
}

func (p *plain) float() float64 { return float64(p.upTo(1<<53)) / (1 << 53) }

func TestEveryDrawTakesTheBytesOfItsDefinition(t *testing.T) {
	choose := rand.New(rand.NewPCG(1, 2))
	stream := rng.New("a longer key, which is then replaced")
	stream.Float()
	stream.Reset("key")
	want := newPlain("key", 2000)
	for i := range 10_000 {
		var same bool
		switch n, kind := choose.IntN(65), choose.IntN(7); kind {
		case 0:
			same = stream.Bits(n) == want.bits(n)
		case 1:
			same = stream.Int(n*n) == int(want.upTo(uint64(n*n)))
		case 2:
			same = stream.IntBetween(-n, 3) == int(want.upTo(uint64(n+3)))-n
		case 3:
			same = stream.Between(2, 6) == 2+4*want.float()
		case 4:
			same = stream.Chance(0.5) == (want.bits(1) == 1)
		case 5:
			same = stream.Chance(0.3) == (want.float() < 0.3)
		case 6: // these draw nothing, or the next draw would differ
			same = !stream.Chance(0) && !stream.Chance(-1) && stream.Chance(1) && stream.Chance(2)
		}
		if !same {
			t.Fatalf("draw %d differs", i)
		}
	}
}
