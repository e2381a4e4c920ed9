package api

import (
	"hash/maphash"
	"sync/atomic"

	"github.com/baize-games/baize/engine"
)

// Face is what is printed on a card.
type Face struct {
	Properties map[string]int64  `json:"properties"`
	Labels     map[string]string `json:"labels" doc:"Each property's value as text"`
	Display    CardDisplay       `json:"display"`
}

// Card is a card that the viewer sees.
type Card struct {
	ID string `json:"id" doc:"Opaque; it changes whenever the card goes out of anyone's sight"`
	Face
}

// CardDisplay is the labels that make a card's face. Any may be empty.
type CardDisplay struct {
	Rank    string `json:"rank"`
	Suit    string `json:"suit"`
	Title   string `json:"title,omitempty"`
	Text    string `json:"text,omitempty"`
	Picture string `json:"picture,omitempty" doc:"An image if it begins with /static/, and otherwise text, such as an emoji"`
}

func wireFace(f *engine.Face) Face {
	return Face{f.Values, f.Labels, CardDisplay{f.Rank, f.Suit, f.Title, f.Text, f.Picture}}
}

func (t *teller) card(c *engine.CardView) {
	t.token(`{"id":`, c.ID)
	t.raw(`,`, faceText(c.Face)[len("{"):])
}

func (t *teller) cardID(c *engine.CardView) { t.token(``, c.ID) }

// faceTexts has the faces that were last encoded, each in the place that its address hashes to.
var (
	faceTexts [4096]atomic.Pointer[encodedFace]
	faceSeed  = maphash.MakeSeed()
)

type encodedFace struct {
	of *engine.Face
	pen
}

// faceText returns a [Face] as JSON. Do not change it.
func faceText(f *engine.Face) []byte {
	place := &faceTexts[maphash.Comparable(faceSeed, f)%uint64(len(faceTexts))]
	known := place.Load()
	if known == nil || known.of != f {
		known = &encodedFace{of: f}
		known.other(``, wireFace(f))
		place.Store(known)
	}
	return known.text
}
