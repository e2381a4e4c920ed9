// Package https finds the server's certificates: in files that someone else renews,
// or from an ACME authority such as Let's Encrypt.
package https

import (
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"
	"golang.org/x/net/idna"
)

// A Site is the means of serving HTTPS.
type Site struct {
	TLS     *tls.Config
	manager *autocert.Manager // nil with files
}

// ACME says where to ask for certificates. Asking accepts the authority's terms of service.
type ACME struct {
	Domains   []string
	Email     string         // for the authority's notices; optional
	Directory string         // the authority's URL
	Cache     autocert.Cache // for keys and certificates
}

// FromACME gets each domain's certificate when it is first visited, and renews it in good time.
func FromACME(cfg ACME, log *slog.Logger) (*Site, error) {
	var domains []string
	for _, given := range cfg.Domains {
		domain, err := idna.Lookup.ToASCII(strings.TrimSuffix(strings.TrimSpace(given), "."))
		if err != nil || !strings.Contains(domain, ".") || net.ParseIP(domain) != nil {
			return nil, fmt.Errorf("%q must be a domain name alone, such as games.example.org", given)
		}
		domains = append(domains, domain)
	}
	if u, err := url.Parse(cfg.Directory); err != nil || u.Host == "" {
		return nil, errors.New("the ACME directory must be a URL")
	}
	manager := &autocert.Manager{
		Prompt:     autocert.AcceptTOS,
		HostPolicy: autocert.HostWhitelist(domains...),
		Cache:      cfg.Cache,
		Email:      cfg.Email,
		Client:     &acme.Client{DirectoryURL: cfg.Directory},
	}
	config := manager.TLSConfig()
	config.GetCertificate = func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
		certificate, err := manager.GetCertificate(hello)
		if err != nil && manager.HostPolicy(hello.Context(), hello.ServerName) == nil {
			log.Error("cannot get a certificate", "domain", hello.ServerName, "err", err)
		}
		return certificate, err
	}
	return &Site{config, manager}, nil
}

// Redirect answers plain HTTP: an authority's challenges, and all else with its address under
// HTTPS, which is served on the given port. Whoever came by the usual port is sent to the usual
// one, which stays right when a container's or a router's ports are mapped to ours.
func (s *Site) Redirect(port int) http.Handler {
	redirect := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host := r.Host
		if name, _, err := net.SplitHostPort(host); err == nil {
			host = strings.TrimSuffix(net.JoinHostPort(name, strconv.Itoa(port)), ":443")
		}
		to := url.URL{Scheme: "https", Host: host, Path: r.URL.Path, RawPath: r.URL.RawPath, RawQuery: r.URL.RawQuery}
		http.Redirect(w, r, to.String(), http.StatusTemporaryRedirect)
	})
	if s.manager == nil {
		return redirect
	}
	return s.manager.HTTPHandler(redirect)
}
