// Package httpstest is a certificate authority for tests.
package httpstest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"net"
	"os"
	"testing"
	"time"
)

// An Authority signs whatever it is given.
type Authority struct {
	Roots *x509.CertPool // for clients that trust it
	t     testing.TB
	root  *x509.Certificate
	key   *ecdsa.PrivateKey
}

// New returns an Authority with a new root.
func New(t testing.TB) *Authority {
	a := &Authority{Roots: x509.NewCertPool(), t: t}
	a.key = a.newKey()
	a.root = &x509.Certificate{IsCA: true, BasicConstraintsValid: true, NotAfter: time.Now().AddDate(1, 0, 0)}
	a.root.Subject.CommonName = "Test root"
	der, err := x509.CreateCertificate(rand.Reader, a.root, a.root, a.key.Public(), a.key)
	a.must(err)
	a.root, err = x509.ParseCertificate(der)
	a.must(err)
	a.Roots.AddCert(a.root)
	return a
}

// Sign returns a certificate in PEM, good for a domain and for 127.0.0.1.
func (a *Authority) Sign(domain string, publicKey any) []byte {
	der, err := x509.CreateCertificate(rand.Reader, &x509.Certificate{
		DNSNames: []string{domain}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().AddDate(0, 0, 90),
	}, a.root, publicKey, a.key)
	a.must(err)
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})
}

// Write writes a new certificate and its key.
func (a *Authority) Write(domain, certFile, keyFile string) {
	key := a.newKey()
	der, err := x509.MarshalPKCS8PrivateKey(key)
	a.must(err)
	a.must(os.WriteFile(certFile, a.Sign(domain, key.Public()), 0o600))
	a.must(os.WriteFile(keyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der}), 0o600))
}

func (a *Authority) newKey() *ecdsa.PrivateKey {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	a.must(err)
	return key
}

func (a *Authority) must(err error) {
	if err != nil {
		a.t.Fatal(err)
	}
}
