package web

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"
)

func request(method, path string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	Handler().ServeHTTP(w, httptest.NewRequest(method, path, nil))
	return w
}

func TestHandler(t *testing.T) {
	script := regexp.MustCompile(`/assets/[^"]+\.js`).FindString(request("GET", "/").Body.String())
	if script == "" {
		t.Fatal("the page names no script")
	}
	for _, c := range []struct {
		method, path       string
		status             int
		contentType, cache string
	}{
		{"GET", "/", http.StatusOK, "text/html", "no-cache"},
		{"GET", "/room/ABC123", http.StatusOK, "text/html", "no-cache"},
		{"GET", "/assets/", http.StatusOK, "text/html", "no-cache"},
		{"GET", "/icon.svg", http.StatusOK, "image/svg+xml", "no-cache"},
		{"GET", script, http.StatusOK, "javascript", "immutable"},
		{"GET", "/assets/of-an-older-release.js", http.StatusNotFound, "text/plain", "no-cache"},
		{"POST", "/", http.StatusMethodNotAllowed, "text/plain", ""},
	} {
		w := request(c.method, c.path)
		h := w.Header()
		if w.Code != c.status || !strings.Contains(h.Get("Content-Type"), c.contentType) ||
			!strings.Contains(h.Get("Cache-Control"), c.cache) ||
			!strings.Contains(h.Get("Content-Security-Policy"), "default-src 'self'") {
			t.Errorf("%s %s = %d %v", c.method, c.path, w.Code, h)
		}
	}
}

func TestThePageFindsTheRootUnderAnyPath(t *testing.T) {
	base := regexp.MustCompile(`<base href="([^"]*)"`)
	for _, path := range []string{"/", "/history", "/history/", "/room/ABC123", "/games/a%2Fb", "/a/b/c?next=/d/e"} {
		public, _ := url.Parse("https://example.org/play/games" + path)
		root, _ := public.Parse(base.FindStringSubmatch(request("GET", path).Body.String())[1])
		if root.String() != "https://example.org/play/games/" {
			t.Errorf("the page at %s has the base %s", path, root)
		}
	}
}
