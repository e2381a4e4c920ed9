// Package web serves the web app, which "make web" builds from src into dist,
// and the pose model, if "make model" has copied it into model.
package web

import (
	"bytes"
	"embed"
	"io/fs"
	"net/http"
	"path"
	"strings"

	"github.com/klauspost/compress/gzhttp"
)

//go:embed dist
var files embed.FS

//go:embed dist/index.html
var page []byte

// policy lets a page use nothing but this server's own files and connections,
// so that even a slip in showing a user's text cannot run or fetch anything.
const policy = "default-src 'self'; img-src 'self' data:; object-src 'none'; " +
	"base-uri 'self'; form-action 'self'; frame-ancestors 'none'"

// Handler serves the app's files, and its one page at every other path, where
// the app's own router takes over.
func Handler() http.Handler { return gzhttp.GzipHandler(http.HandlerFunc(serve)) }

func serve(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", policy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "same-origin")
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		header.Set("Allow", "GET, HEAD")
		http.Error(w, "Method not allowed.", http.StatusMethodNotAllowed)
		return
	}

	clean := path.Clean("/" + r.URL.Path)
	name := "dist" + clean
	header.Set("Cache-Control", "no-cache")
	switch info, err := fs.Stat(files, name); {
	case path.Dir(clean) == "/model":
		poseModel.ServeHTTP(w, r)
	case err == nil && !info.IsDir():
		if strings.HasPrefix(name, "dist/assets/") { // named by their content
			header.Set("Cache-Control", "public, max-age=31536000, immutable")
		}
		if strings.HasPrefix(name, workerPrefix) {
			header.Set("Content-Security-Policy", workerPolicy)
		}
		http.ServeFileFS(w, r, files, name)
	case path.Ext(name) != "":
		http.NotFound(w, r)
	default:
		servePage(w, r)
	}
}

// servePage gives the page a base that climbs from its own address to the server's root.
// The app takes every address from that, and so works under whatever path a proxy puts it.
func servePage(w http.ResponseWriter, r *http.Request) {
	root := "./" + strings.Repeat("../", max(strings.Count(r.URL.EscapedPath(), "/")-1, 0))
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = w.Write(bytes.Replace(page, []byte(`<base href="/"`), []byte(`<base href="`+root+`"`), 1)) // fails only if the client has gone
}
