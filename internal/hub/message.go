package hub

import (
	"encoding/json"
	"net/http"
)

// A Message is something a client sent. Its slices, but for Fields, are the handler's to keep.
type Message struct {
	Type string

	// Data is the data field of a plain message, or the first argument of a
	// Socket.IO event. It is nil if there is none.
	Data json.RawMessage

	// Raw is the whole of a plain message, or the same as Data on Socket.IO. Fields
	// holds its members, which is where to find those of a flat command.
	Raw    json.RawMessage
	Fields []Field
}

// An Error is a refusal meant for the client, and the data of an error event.
type Error struct {
	Code    int    `json:"code"` // as in HTTP
	Message string `json:"message"`
}

func (e *Error) Error() string { return e.Message }

const errorEvent = "error"

var (
	errOrigin       = &Error{http.StatusForbidden, "Pages from this origin may not connect."}
	errSilent       = &Error{http.StatusRequestTimeout, "The connection timed out: send a ping at least every 30 seconds."}
	errTooManyConns = &Error{http.StatusTooManyRequests, "You have too many connections open. Close another tab and try again."}
	errInternal     = &Error{http.StatusInternalServerError, "Something went wrong on the server."}
	errUnavailable  = &Error{http.StatusServiceUnavailable, "The server cannot take another connection now."}
)

// refuse answers a request that will not become a connection.
func refuse(w http.ResponseWriter, e *Error) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(e.Code)
	_, _ = w.Write(mustMarshal(e))
}

// A framing is a way to put events into frames.
type framing uint8

const (
	plain framing = iota
	socketIO
	framings
)

// mustMarshal encodes the hub's own values, which are strings and numbers.
func mustMarshal(v any) []byte {
	b, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return b
}
