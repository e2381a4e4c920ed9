package world

import (
	_ "embed" // for the default content
	jsonv1 "encoding/json"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"

	"github.com/baize-games/baize/internal/world/datafile"
)

var (
	//go:embed content/world.json
	defaultWorld []byte
	//go:embed content/effects.json
	defaultEffects []byte
	//go:embed content/campaign.json
	defaultCampaign []byte
)

// DefaultContent returns the world that Baize comes with.
func DefaultContent() *Content {
	c, err := ParseContent("the default content", []byte("{}"))
	if err != nil {
		panic(err)
	}
	return c
}

// defaults returns the default content, not yet checked.
func defaults() *Content {
	c := new(Content)
	for _, part := range [][]byte{defaultWorld, defaultEffects, defaultCampaign} {
		if err := json.Unmarshal(part, c, json.RejectUnknownMembers(true)); err != nil {
			panic(err)
		}
	}
	return c
}

// contentFields is Content without its methods.
type contentFields Content

// MarshalJSON writes a list that a file left out as an empty one, and never as null.
func (c *Content) MarshalJSON() ([]byte, error) {
	return json.Marshal((*contentFields)(c), jsonv1.DefaultOptionsV1(), json.FormatNilSliceAsNull(false))
}

// WriteTo writes the content as a file that ParseContent reads.
func (c *Content) WriteTo(w io.Writer) (int64, error) {
	text, err := json.Marshal((*contentFields)(c), jsontext.WithIndent("  "), json.Deterministic(true))
	if err != nil {
		return 0, err
	}
	n, err := w.Write(append(text, '\n'))
	return int64(n), err
}

// ParseContent reads a JSON file on top of the default content: an object changes only the
// fields that it names, and a list replaces the default's. The error joins a [datafile.Mistake] for
// each fault, under the given name of the file.
func ParseContent(name string, text []byte) (*Content, error) {
	c := defaults()
	if err := datafile.Read(name, text, c, c.check); err != nil {
		return nil, err
	}
	return c, nil
}
