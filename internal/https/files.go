package https

import (
	"bytes"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync"
)

// FromFiles serves the certificate chain and key in two PEM files, and follows them as they change.
func FromFiles(certFile, keyFile string, log *slog.Logger) (*Site, error) {
	p := &pair{certFile: certFile, keyFile: keyFile, log: log}
	if _, err := p.reload(); err != nil {
		return nil, fmt.Errorf("load the certificate: %w", err)
	}
	return &Site{TLS: &tls.Config{GetCertificate: p.get, NextProtos: []string{"h2", "http/1.1"}}}, nil
}

// A pair is a certificate and its key. Reading their files costs little beside a
// handshake, and unlike their times cannot miss a change, so each handshake does it.
type pair struct {
	certFile, keyFile string
	log               *slog.Logger

	mu        sync.Mutex
	cert, key []byte           // as last read, good or not
	good      *tls.Certificate // the last that was
}

// get keeps to the old certificate while the files are bad, as they are halfway through a renewal.
func (p *pair) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch changed, err := p.reload(); {
	case changed && err != nil:
		p.log.Warn("keeping the old certificate", "err", err)
	case changed:
		p.log.Info("loaded a new certificate", "expires", p.good.Leaf.NotAfter)
	}
	return p.good, nil
}

func (p *pair) reload() (changed bool, err error) {
	cert, certErr := os.ReadFile(p.certFile)
	key, keyErr := os.ReadFile(p.keyFile)
	if p.good != nil && bytes.Equal(cert, p.cert) && bytes.Equal(key, p.key) {
		return false, nil
	}
	p.cert, p.key = cert, key
	if err := errors.Join(certErr, keyErr); err != nil {
		return true, err
	}
	loaded, err := tls.X509KeyPair(cert, key)
	if err == nil {
		p.good = &loaded
	}
	return true, err
}
