package https

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"

	"github.com/baize-games/baize/internal/https/httpstest"
)

var quiet = slog.New(slog.DiscardHandler)

// serve shakes hands for a site on a loopback port until the test ends.
func serve(t *testing.T, site *Site) (addr string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	server := &http.Server{Handler: http.NotFoundHandler(), ErrorLog: slog.NewLogLogger(quiet.Handler(), slog.LevelDebug)}
	go func() { _ = server.Serve(tls.NewListener(listener, site.TLS)) }()
	t.Cleanup(func() { _ = server.Close() })
	return listener.Addr().String()
}

// visit connects to addr as a browser would that had looked up the domain.
func visit(addr, domain string, ca *httpstest.Authority) error {
	conn, err := tls.Dial("tcp", addr, &tls.Config{ServerName: domain, RootCAs: ca.Roots})
	if err != nil {
		return err
	}
	return conn.Close()
}

func TestARenewedCertificateIsServedOnceItIsWhole(t *testing.T) {
	ca, dir := httpstest.New(t), t.TempDir()
	cert, key, nextKey := filepath.Join(dir, "cert"), filepath.Join(dir, "key"), filepath.Join(dir, "next")
	ca.Write("old.test", cert, key)
	site, err := FromFiles(cert, key, quiet)
	if err != nil {
		t.Fatal(err)
	}
	addr := serve(t, site)
	for _, step := range []struct {
		when, domain string
		change       func() error
	}{
		{"at first", "old.test", func() error { return nil }},
		{"with the wrong key", "old.test", func() error { ca.Write("new.test", cert, nextKey); return nil }},
		{"with no key", "old.test", func() error { return os.Remove(key) }},
		{"with both", "new.test", func() error { return os.Rename(nextKey, key) }},
	} {
		if err := step.change(); err != nil {
			t.Fatal(err)
		}
		if err := visit(addr, step.domain, ca); err != nil {
			t.Errorf("%s: %v", step.when, err)
		}
	}
}

// A mockACME is just enough of RFC 8555 to issue for one domain, once the site has met its challenge.
type mockACME struct {
	ca     *httpstest.Authority
	site   atomic.Value // its address
	proven atomic.Bool
	orders atomic.Int32
	issued atomic.Value // PEM
}

const domain = "baize.test"

func (m *mockACME) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	reply := func(status int, body string) {
		w.WriteHeader(status)
		fmt.Fprint(w, strings.ReplaceAll(body, "@", "http://"+r.Host))
	}
	w.Header().Set("Replay-Nonce", "nonce")
	w.Header().Set("Location", "http://"+r.Host+"/order")
	stage := map[bool]struct{ order, authorization string }{false: {"pending", "pending"}, true: {"ready", "valid"}}[m.proven.Load()]
	order := `{"status": "` + stage.order + `", "authorizations": ["@/authorization"], "finalize": "@/finalize"}`
	switch r.URL.Path {
	case "/":
		reply(200, `{"newNonce": "@/nonce", "newAccount": "@/account", "newOrder": "@/new-order"}`)
	case "/account":
		reply(201, `{"status": "valid"}`)
	case "/new-order":
		m.orders.Add(1)
		reply(201, order)
	case "/order":
		reply(200, order)
	case "/authorization":
		reply(200, `{"status": "`+stage.authorization+`", "identifier": {"type": "dns", "value": "`+domain+`"},
			"challenges": [{"type": "tls-alpn-01", "url": "@/challenge", "token": "challenge"}]}`)
	case "/challenge":
		// The answer to a challenge is self-signed by design.
		conn, err := tls.Dial("tcp", m.site.Load().(string), &tls.Config{ServerName: domain, NextProtos: []string{acme.ALPNProto}, InsecureSkipVerify: true})
		if err != nil {
			reply(403, `{}`)
			return
		}
		defer conn.Close()
		m.proven.Store(conn.ConnectionState().NegotiatedProtocol == acme.ALPNProto)
		reply(200, `{}`)
	case "/finalize":
		request, err := signingRequest(r)
		if err != nil || !m.proven.Load() {
			reply(403, `{}`)
			return
		}
		m.issued.Store(m.ca.Sign(domain, request.PublicKey))
		reply(200, `{"status": "valid", "certificate": "@/certificate"}`)
	case "/certificate":
		reply(200, string(m.issued.Load().([]byte)))
	}
}

func signingRequest(r *http.Request) (*x509.CertificateRequest, error) {
	var signed struct{ Payload, CSR string }
	if err := json.NewDecoder(r.Body).Decode(&signed); err != nil {
		return nil, err
	}
	if err := json.NewDecoder(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(signed.Payload))).Decode(&signed); err != nil {
		return nil, err
	}
	der, err := base64.RawURLEncoding.DecodeString(signed.CSR)
	if err != nil {
		return nil, err
	}
	return x509.ParseCertificateRequest(der)
}

func TestACertificateIsOrderedOnceAndOnlyForOurDomain(t *testing.T) {
	mock := &mockACME{ca: httpstest.New(t)}
	authority := httptest.NewServer(mock)
	defer authority.Close()
	cfg := ACME{Domains: []string{" Baize.Test. "}, Directory: authority.URL, Cache: autocert.DirCache(t.TempDir())}
	for _, when := range []string{"at first", "after a restart"} {
		site, err := FromACME(cfg, quiet)
		if err != nil {
			t.Fatal(err)
		}
		addr := serve(t, site)
		mock.site.Store(addr)
		if err := visit(addr, domain, mock.ca); err != nil {
			t.Errorf("%s: %v", when, err)
		}
		if visit(addr, "other.test", mock.ca) == nil || mock.orders.Load() != 1 {
			t.Errorf("%s: another domain is served, or there were %d orders", when, mock.orders.Load())
		}
	}
}

func TestPlainHTTPIsSentOnToHTTPS(t *testing.T) {
	for _, c := range []struct {
		port     int
		from, to string
	}{
		{443, "http://baize.test:8080/room/A%2FB?x=1", "https://baize.test/room/A%2FB?x=1"},
		{8443, "http://[::1]:8080/", "https://[::1]:8443/"},
		{3000, "http://baize.test//other.test", "https://baize.test//other.test"},
	} {
		reply := httptest.NewRecorder()
		new(Site).Redirect(c.port).ServeHTTP(reply, httptest.NewRequest("GET", c.from, nil))
		if got := reply.Header().Get("Location"); got != c.to {
			t.Errorf("%s leads to %s, want %s", c.from, got, c.to)
		}
	}
}
