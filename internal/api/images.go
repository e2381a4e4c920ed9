package api

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"slices"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/baize-games/baize/internal/upload"
)

// ImageForm is the input of an upload. It is exported because huma passes over
// embedded fields that are not.
type ImageForm struct {
	RawBody huma.MultipartFormFiles[struct {
		File huma.FormFile `form:"file" required:"true" doc:"A PNG, JPEG or WebP image"`
	}]
}

// formBytes is the largest form that can hold an image of the given kind.
func formBytes(kind upload.Kind) int64 { return kind.MaxBytes + 16<<10 }

func (a *API) putImage(c *call, kind upload.Kind, form *ImageForm) (path string, err error) {
	file := form.RawBody.Data().File
	content, err := io.ReadAll(file)
	if err := errors.Join(err, file.Close(), a.payForWork(c)); err != nil {
		return "", err
	}
	units := slices.Repeat([]charge{{a.limits.uploads, c.address()}}, 1+len(content)/uploadUnit)
	return ifDone(units, func() (string, error) { return a.Uploads.Put(c, c.User.ID, kind, content) })
}

func (a *API) serveImage(w http.ResponseWriter, r *http.Request) {
	content, mediaType, err := a.Uploads.Get(r.Context(), r.URL.Path)
	if err != nil {
		a.writeFailure(w, r, err)
		return
	}
	w.Header().Set("Content-Type", mediaType)
	w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
}
