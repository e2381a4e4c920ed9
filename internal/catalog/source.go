package catalog

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/upload"
	"github.com/baize-games/baize/rules"
)

// A Source is rules as their author sent them, byte for byte. It is one JSON
// value: an object for a WildCard export or a design, or a string of rule text.
type Source []byte

// IsText reports whether the source is a string of rule text.
func (s Source) IsText() bool { return bytes.HasPrefix(s, []byte(`"`)) }

// File returns the source as it would be in a rule file.
func (s Source) File() []byte {
	var text string
	if s.IsText() && json.Unmarshal(s, &text) == nil {
		return []byte(text)
	}
	return s
}

// check refuses what could never be rules. Anything else may be unfinished work.
func (s Source) check() error {
	switch {
	case !s.IsText() && !bytes.HasPrefix(s, []byte("{")) || !json.Valid(s):
		return refusal.New(refusal.Malformed, "invalid_design", "The design must be a JSON object, or a string of rule text.")
	case len(s.File()) > rules.MaxBytes:
		return refusal.New(refusal.TooLarge, "too_large", "The design is larger than %d MiB.", rules.MaxBytes>>20)
	}
	return nil
}

// assets returns the pictures that the source names, if any. Players' browsers
// fetch them, so one on another site would tell that site who holds which card.
func (s Source) assets(problems *rules.Problems) json.RawMessage {
	var fields map[string]json.RawMessage
	var assets map[string]any
	if json.Unmarshal(s, &fields) != nil || json.Unmarshal(fields["assets"], &assets) != nil || assets == nil {
		return nil
	}
	checkImages(assets, "assets", false, problems)
	checked, _ := json.Marshal(assets) // as read, so that no repeated key can hide a picture from the check
	return checked
}

// checkPictures refuses a card whose picture is an address but not an upload's.
func checkPictures(faces []engine.Face) error {
	var problems rules.Problems
	for _, face := range faces {
		if strings.ContainsAny(face.Picture, `/\.:`) && !upload.IsPath(face.Picture) {
			problems.Errorf(rules.Place{}, "the picture %.80q must be an emoji, or be uploaded to this server so that its address begins %s", face.Picture, upload.Prefix)
			break
		}
	}
	return problems.Err()
}

func checkImages(value any, path string, isImage bool, problems *rules.Problems) {
	switch value := value.(type) {
	case string:
		if isImage && value != "" && !upload.IsPath(value) {
			problems.Errorf(rules.Place{Flow: path}, "a picture must be uploaded to this server, so that its address begins %s", upload.Prefix)
		}
	case []any:
		for _, item := range value {
			checkImages(item, path, isImage, problems)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			checkImages(value[key], path+"."+key, key == "image_url" || key == "card_back" || key == "background", problems)
		}
	}
}
