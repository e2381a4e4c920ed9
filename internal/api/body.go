package api

import (
	"bytes"
	jsonv1 "encoding/json"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"net/http"
	"reflect"
	"strings"
	"time"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/jsonhint"
	"github.com/baize-games/baize/internal/refusal"
)

const (
	usualBodyBytes = 1 << 20
	// bodyTimeout lets the largest upload through a slow phone connection.
	bodyTimeout = 2 * time.Minute
)

var (
	errNotJSON  = refusal.New(refusal.Malformed, "malformed", "The body must be JSON, sent with Content-Type: application/json.")
	errTooLarge = refusal.New(refusal.TooLarge, "too_large", "The body is larger than %d MiB.", usualBodyBytes>>20)
)

func invalid(why string) *refusal.Error {
	return refusal.New(refusal.Malformed, "malformed", "The request is not valid: %s.", why)
}

// likeHuma admits the bodies that the other routes do.
var likeHuma = json.JoinOptions(lax, json.MatchCaseInsensitiveNames(true), jsonv1.MatchCaseSensitiveDelimiter(true),
	json.WithUnmarshalers(json.JoinUnmarshalers(json.UnmarshalFromFunc(refuseNull), json.UnmarshalFromFunc(readStrictly))))

// readStrictly keeps a misspelt part of a reading from standing for any.
func readStrictly(d *jsontext.Decoder, r *engine.Reading) error {
	type fields engine.Reading
	return json.UnmarshalDecode(d, (*fields)(r), json.RejectUnknownMembers(true))
}

// refuseNull keeps null, which is how JavaScript sends NaN, from passing for 0.
func refuseNull(d *jsontext.Decoder, _ *int64) error {
	if d.PeekKind() == jsontext.KindNull {
		return &json.SemanticError{GoType: reflect.TypeFor[int64]()}
	}
	return errors.ErrUnsupported
}

// readBody decodes the body, if there is one, for a route that huma does not bind.
func (c *call) readBody(buffer *bytes.Buffer, into any) error {
	_ = http.NewResponseController(c.w).SetReadDeadline(time.Now().Add(bodyTimeout)) // a closed connection fails below too
	buffer.Reset()
	_, err := buffer.ReadFrom(http.MaxBytesReader(c.w, c.r.Body, usualBodyBytes))
	mediaType, _, _ := strings.Cut(c.r.Header.Get("Content-Type"), ";")
	switch _, tooLarge := errors.AsType[*http.MaxBytesError](err); {
	case tooLarge:
		return errTooLarge
	case err != nil:
		return invalid("its body did not arrive whole")
	case buffer.Len() == 0:
		return nil
	case mediaType != "" && !strings.HasSuffix(strings.ToLower(strings.TrimSpace(mediaType)), "json"):
		return errNotJSON
	}
	err = json.Unmarshal(buffer.Bytes(), into, likeHuma)
	misfit, ok := errors.AsType[*json.SemanticError](err)
	switch {
	case err == nil:
		return nil
	case !ok:
		return errNotJSON
	}
	field := "body" + strings.ReplaceAll(string(misfit.JSONPointer), "/", ".")
	if errors.Is(err, json.ErrUnknownName) {
		return invalid("there is no field " + field)
	}
	return invalid(field + " must be " + jsonhint.Needed(misfit.GoType))
}
