package api

import (
	"encoding/json"
	"net/http"
	"reflect"
	"slices"
	"strconv"

	"github.com/danielgtaylor/huma/v2"
)

// Written is a T as JSON. With no text it is null.
type Written[T any] []byte

// MarshalJSON implements [json.Marshaler].
func (w Written[T]) MarshalJSON() ([]byte, error) { return json.RawMessage(w).MarshalJSON() }

// UnmarshalJSON implements [json.Unmarshaler].
func (w *Written[T]) UnmarshalJSON(text []byte) error {
	return (*json.RawMessage)(w).UnmarshalJSON(text)
}

// Schema implements huma.SchemaProvider.
func (Written[T]) Schema(r huma.Registry) *huma.Schema {
	return r.Schema(reflect.TypeFor[T](), true, "")
}

// writtenReply is a Reply that is not parsed again on its way out.
type writtenReply[T any] Reply[Written[T]]

const beforeData, afterData = `{"success":true,"code":200,"message":"","data":`, "}\n"

func (r writtenReply[T]) verbatim() ([]byte, error) {
	return slices.Concat([]byte(beforeData), r.Data, []byte(afterData)), nil
}

// announce sets the length of a reply that net/http would send in chunks, as those take another system call.
func announce(w http.ResponseWriter, length int) {
	if length > 2<<10 {
		w.Header().Set("Content-Length", strconv.Itoa(length))
	}
}

// routeWritten is route for a handler whose result is written already.
func routeWritten[In, T any](a *API, e endpoint, handle func(*call, *In) (Written[T], error)) {
	routeWhole(a, e, func(c *call, in *In) (reply writtenReply[T], err error) {
		if reply.Data, err = handle(c, in); err == nil {
			announce(c.w, len(beforeData)+len(reply.Data)+len(afterData))
		}
		return reply, err
	})
}
