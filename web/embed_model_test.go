package web

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"
)

func TestTheModelIsSentOnceAndAgainWhenItChanges(t *testing.T) {
	get := func(content, tag string) *httptest.ResponseRecorder {
		w, r := httptest.NewRecorder(), httptest.NewRequest("GET", "/model/pose.wasm", nil)
		r.Header.Set("If-None-Match", tag)
		(&model{files: fstest.MapFS{"model/pose.wasm": {Data: []byte(content)}}}).ServeHTTP(w, r)
		return w
	}
	first := get("old", "")
	if first.Body.String() != "old" || first.Header().Get("Content-Type") != "application/wasm" {
		t.Errorf("the file came as %q, with %v", first.Body, first.Header())
	}
	tag := first.Header().Get("ETag")
	if w := get("old", tag); w.Code != http.StatusNotModified {
		t.Errorf("the same file again = %d", w.Code)
	}
	if w := get("new", tag); w.Body.String() != "new" {
		t.Errorf("a changed file = %d %q", w.Code, w.Body)
	}
}

// The page takes a 404 to mean that the binary was built without the model.
func TestAFileThatTheModelLacksIsNotFound(t *testing.T) {
	w := httptest.NewRecorder()
	(&model{files: fstest.MapFS{"model/README.md": {}}}).ServeHTTP(w, httptest.NewRequest("HEAD", "/model/pose.js", nil))
	if w.Code != http.StatusNotFound {
		t.Errorf("a build with no model answers %d", w.Code)
	}
	for _, path := range []string{"/model/none", "/model/none.js", "/model/..%2fembed.go"} {
		if w := request("GET", path); w.Code != http.StatusNotFound {
			t.Errorf("GET %s = %d", path, w.Code)
		}
	}
}

func TestOnlyTheModelsWorkerMayCompileCode(t *testing.T) {
	names, _ := fs.Glob(files, "dist/assets/*")
	var lax []string
	for _, name := range append(names, "dist/motion/play/ball", "dist/model/pose.js", workerPrefix+"page") {
		if got := request("HEAD", strings.TrimPrefix(name, "dist")).Header().Get("Content-Security-Policy"); got != policy {
			lax = append(lax, name)
		}
	}
	if len(lax) != 1 || !strings.HasPrefix(lax[0], workerPrefix) {
		t.Errorf("these have a policy of their own: %q", lax)
	}
}
