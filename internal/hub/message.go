package hub

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	"net/http"
	"strconv"
	"sync"
	"time"

	fastjson "github.com/goccy/go-json"
)

// A Message is something a client sent. Its slices are the handler's to keep.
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

// around returns what goes before an event's data, added to a slice, and what goes after.
func (f framing) around(to []byte, typ string) (before []byte, after string) {
	if f == socketIO {
		to, _ = jsontext.AppendQuote(append(to, engineMessage, socketEvent, '['), typ) // it replaces what is not UTF-8
		return append(to, ','), "]"
	}
	to, _ = jsontext.AppendQuote(append(to, `{"type":`...), typ)
	to = strconv.AppendInt(append(to, `,"timestamp":`...), time.Now().UnixMilli(), 10)
	return append(to, `,"data":`...), "}"
}

var drafts = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// frame encodes an event or, for the empty type, its data alone. Failing is a bug in the
// sender, and one it could do nothing about, so it is logged and the frame is nil.
func (h *Hub) frame(f framing, typ string, data any) []byte {
	draft := drafts.Get().(*bytes.Buffer)
	defer drafts.Put(draft)
	draft.Reset()
	var before []byte
	var after string
	if typ != "" {
		before, after = f.around(draft.AvailableBuffer(), typ)
	}
	draft.Write(before)
	if err := encode(draft, data); err != nil {
		h.cfg.Logger.Error("cannot encode an event", "type", typ, "err", err)
		return nil
	}
	draft.Truncate(draft.Len() - len("\n"))
	draft.WriteString(after)
	return bytes.Clone(draft.Bytes())
}

// Frequent marks data that is sent so often that encoding it matters. The encoder that it
// gets takes a quarter of the time, but knows nothing of json/v2's tags and methods.
type Frequent struct{ Data any }

func encode(to *bytes.Buffer, data any) error {
	if frequent, ok := data.(Frequent); ok {
		return fastjson.NewEncoder(to).Encode(frequent.Data)
	}
	return json.NewEncoder(to).Encode(data)
}

// mustMarshal encodes the hub's own values, which are strings and numbers.
func mustMarshal(v any) []byte {
	b, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return b
}
