package api

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/upload"
	"github.com/baize-games/baize/playtest"
	"github.com/baize-games/baize/rules"
)

// huma is configured through package variables.
func init() {
	huma.DefaultArrayNullable = false
	huma.NewError = malformed
	humago.MultipartMaxMemory = formBytes(upload.RuleImage) // so that no upload is left in a temporary file
}

// Status begins every reply.
type Status struct {
	Success bool   `json:"success"`
	Code    int    `json:"code" doc:"The HTTP status"`
	Message string `json:"message" doc:"A sentence to show; often empty on success"`
}

func succeeded(message string) Status {
	return Status{Success: true, Code: http.StatusOK, Message: message}
}

// Reply is a success that has data.
type Reply[T any] struct {
	Status
	Data T `json:"data"`
}

// Failure is every reply that is not a success.
type Failure struct {
	Status
	Data Cause `json:"data"`
}

// Cause is a failure in terms for programs.
type Cause struct {
	Reason   string           `json:"reason" doc:"A stable code, such as not_your_turn"`
	Problems rules.Problems   `json:"problems,omitempty" doc:"Every mistake in the rules, when they are refused"`
	Readings []engine.Reading `json:"readings,omitempty" doc:"The ways to play the cards, when the reason is ambiguous"`
	Match    *FailedMatch     `json:"match,omitempty" doc:"That shows it, when the reason is rules_fault or rules_endless"`
}

func (f *Failure) Error() string { return f.Message }

// GetStatus implements huma.StatusError.
func (f *Failure) GetStatus() int { return f.Code }

func failure(status int, reason, message string) *Failure {
	return &Failure{Status{Code: status, Message: message}, Cause{Reason: reason}}
}

var statuses = map[refusal.Kind]int{
	refusal.Malformed:   http.StatusBadRequest,
	refusal.SignedOut:   http.StatusUnauthorized,
	refusal.Forbidden:   http.StatusForbidden,
	refusal.Unknown:     http.StatusNotFound,
	refusal.Conflict:    http.StatusConflict,
	refusal.Illegal:     http.StatusUnprocessableEntity,
	refusal.TooLarge:    http.StatusRequestEntityTooLarge,
	refusal.TooFrequent: http.StatusTooManyRequests,
	refusal.Unavailable: http.StatusServiceUnavailable,
}

// explain turns an error into what the client is told. An error that is the
// server's fault is logged under what it was doing, and the client learns nothing
// of it.
func (a *API) explain(doing string, err error) *Failure {
	if r, ok := errors.AsType[*refusal.Error](err); ok {
		f := failure(statuses[r.Kind], r.Reason, r.Message)
		ambiguous, _ := errors.AsType[match.Ambiguous](err)
		f.Data.Readings = ambiguous.Readings
		return f
	}
	if problems, ok := errors.AsType[rules.Problems](err); ok {
		f := failure(http.StatusUnprocessableEntity, "invalid_rules", problems.Error())
		f.Data.Problems = problems
		return f
	}
	if failed, ok := errors.AsType[*playtest.Failure](err); ok {
		return refuseFailed(failed)
	}
	gone := errors.Is(err, context.Canceled) || errors.Is(err, store.ErrClosed)
	if !gone {
		a.log.Error("request failed", "doing", doing, "err", err)
	}
	if gone || errors.Is(err, store.ErrUncertain) || errors.Is(err, store.ErrUnavailable) {
		return failure(http.StatusServiceUnavailable, "resend", "The server could not confirm that this was saved. Send it again.")
	}
	return failure(http.StatusInternalServerError, "internal", "Something went wrong on the server.")
}

// fail is explain for an HTTP request, and sets the headers that go with it.
func (a *API) fail(w http.ResponseWriter, r *http.Request, err error) *Failure {
	if refused, ok := errors.AsType[*refusal.Error](err); ok && refused.RetryAfter > 0 {
		w.Header().Set("Retry-After", fmt.Sprint(math.Ceil(refused.RetryAfter.Seconds())))
	}
	return a.explain(r.Pattern+" "+w.Header().Get(requestID), err)
}

func (a *API) writeFailure(w http.ResponseWriter, r *http.Request, err error) {
	f := a.fail(w, r, err)
	writeJSON(w, f.Code, f)
}

func writeJSON(w http.ResponseWriter, status int, v any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(v) // fails only if the client has gone
}

// jsonFormat is huma's, except that a reply may encode itself.
var jsonFormat = huma.Format{
	Unmarshal: json.Unmarshal,
	Marshal: func(w io.Writer, v any) error {
		reply, ok := v.(interface{ verbatim() ([]byte, error) })
		if !ok {
			return huma.DefaultJSONFormat.Marshal(w, v)
		}
		encoded, err := reply.verbatim()
		if err == nil {
			_, err = w.Write(encoded)
		}
		return err
	},
}

// malformed words huma's refusal of a request that does not fit its route. The
// values at fault are left out, as they may be passwords.
func malformed(status int, message string, details ...error) huma.StatusError {
	const mostDetails = 10
	reason := "malformed"
	switch status {
	case http.StatusUnprocessableEntity: // which we keep for rules and moves
		status = http.StatusBadRequest
	case http.StatusUnsupportedMediaType:
		return failure(http.StatusBadRequest, reason, errNotJSON.Message)
	case http.StatusRequestEntityTooLarge:
		reason = "too_large"
	}
	var faults []string
	for _, err := range details[:min(len(details), mostDetails)] {
		if detail, ok := errors.AsType[*huma.ErrorDetail](err); ok {
			faults = append(faults, detail.Location+": "+detail.Message)
		}
	}
	return failure(status, reason, invalid(cmp.Or(strings.Join(faults, "; "), message)).Message)
}

// orNull is a T or JSON's null. A plain pointer would encode alike, but huma
// cannot describe one that leads to an object.
type orNull[T any] struct{ value *T }

func (n orNull[T]) MarshalJSON() ([]byte, error) { return json.Marshal(n.value) }

// Schema implements huma.SchemaProvider.
func (orNull[T]) Schema(r huma.Registry) *huma.Schema {
	return &huma.Schema{OneOf: []*huma.Schema{r.Schema(reflect.TypeFor[T](), true, ""), {Type: "null"}}}
}

// each maps a slice. Its result is never nil, so that it encodes as an array.
func each[From, To any](from []From, convert func(From) To) []To {
	to := make([]To, len(from))
	for i, v := range from {
		to[i] = convert(v)
	}
	return to
}
