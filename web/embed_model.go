package web

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"sync"
)

// The script of the workers that run the model is the one file with a policy of
// its own. MediaPipe compiles code as it loads, so it may do that, but it has no
// page, and like a page it can reach no other host.
const (
	workerPrefix = "dist/assets/model.worker-"
	workerPolicy = "default-src 'none'; script-src 'self' 'unsafe-eval'; connect-src 'self'"
)

// modelFiles holds only a README in a build from a bare clone.
//
//go:embed model
var modelFiles embed.FS

var poseModel = &model{files: modelFiles}

// A model serves the files of the folder "model". They are large and their names
// outlive their contents, so a browser keeps them and asks whether they changed.
type model struct {
	files fs.FS
	tags  sync.Map // file name to ETag
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := path.Join("model", path.Base(r.URL.Path))
	tag, known := m.tags.Load(name)
	if !known {
		content, err := fs.ReadFile(m.files, name)
		if err != nil {
			http.NotFound(w, r)
			return
		}
		tag = fmt.Sprintf(`W/"%x"`, sha256.Sum256(content)) // weak, since it may be sent compressed
		m.tags.Store(name, tag)
	}
	w.Header().Set("ETag", fmt.Sprint(tag))
	http.ServeFileFS(w, r, m.files, name)
}
