package api

import (
	"cmp"
	"context"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
)

// An endpoint describes a route.
type endpoint struct {
	pattern  string // method and path, without /api
	id       string
	summary  string
	public   bool  // it needs no session
	html     bool  // a success is a page, and not JSON
	maxBytes int64 // of the body, if not usualBodyBytes
}

// route declares an endpoint whose result is the data of a Reply.
func route[In, Data any](a *API, e endpoint, handle func(*call, *In) (Data, error)) {
	routeWhole(a, e, func(c *call, in *In) (Reply[Data], error) {
		data, err := handle(c, in)
		return Reply[Data]{succeeded(""), data}, err
	})
}

// routeWhole declares an endpoint whose result is the whole reply.
func routeWhole[In, Out any](a *API, e endpoint, handle func(*call, *In) (Out, error)) {
	op := e.operation(func(ctx huma.Context, next func(huma.Context)) {
		r, w := humago.Unwrap(ctx)
		if c, err := a.begin(e, w, r); err != nil {
			a.writeFailure(w, r, err)
		} else {
			next(huma.WithValue(ctx, callKey{}, c))
		}
	})
	huma.Register(a.rest, op, func(ctx context.Context, in *In) (*body[Out], error) {
		c := ctx.Value(callKey{}).(*call)
		out, err := handle(c, in)
		if err != nil {
			return nil, a.fail(c.w, c.r, err)
		}
		return &body[Out]{out}, nil
	})
}

type callKey struct{}

// operation describes the endpoint to huma, which gives each of its requests to first.
func (e endpoint) operation(first func(ctx huma.Context, next func(huma.Context))) huma.Operation {
	method, path, _ := strings.Cut(e.pattern, " ")
	op := huma.Operation{
		Method:          method,
		Path:            "/api" + path,
		OperationID:     e.id,
		Summary:         e.summary,
		MaxBodyBytes:    cmp.Or(e.maxBytes, usualBodyBytes),
		BodyReadTimeout: bodyTimeout,
		Middlewares:     huma.Middlewares{first},
	}
	if !e.public {
		op.Security = []map[string][]string{{"bearer": {}}, {"cookie": {}}}
	}
	if e.html {
		op.Responses = map[string]*huma.Response{"200": {Content: map[string]*huma.MediaType{"text/html": {Schema: &huma.Schema{Type: huma.TypeString}}}}}
	}
	return op
}

// body is the input or output of a route that has nothing but a JSON body.
type body[T any] struct{ Body T }

// none is the input of a route that has none.
type none struct{}

// Lenient lets a request body that embeds it carry fields that we do not read.
type Lenient struct {
	_ struct{} `json:"-" additionalProperties:"true"`
}
