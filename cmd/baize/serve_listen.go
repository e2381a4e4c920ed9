package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strings"

	"github.com/spf13/pflag"
	"golang.org/x/crypto/acme/autocert"

	"github.com/baize-games/baize/internal/https"
	"github.com/baize-games/baize/internal/server"
)

// An edge is how the server meets the network.
type edge struct {
	addr, metricsAddr, redirectAddr string
	pprof                           bool
	certFile, keyFile               string
	acme                            https.ACME
	// certificates must be filled in before anything is served.
	certificates struct{ autocert.Cache }

	// These are set by open, and are nil if they are not wanted.
	site                      *https.Site
	public, metrics, redirect net.Listener
}

func (e *edge) addFlags(flags *pflag.FlagSet) {
	flags.StringVar(&e.addr, "addr", "127.0.0.1:3000", "`address` to listen on; 0.0.0.0:3000 lets other machines in")
	flags.StringVar(&e.metricsAddr, "metrics-addr", "", "private `address` for Prometheus metrics, such as 127.0.0.1:9300")
	flags.BoolVar(&e.pprof, "pprof", false, "serve Go's profiles at --metrics-addr too")
	flags.StringVar(&e.certFile, "tls-cert", "", "serve HTTPS with the certificate chain in this PEM `file`, read again when it changes")
	flags.StringVar(&e.keyFile, "tls-key", "", "PEM `file` with the certificate's key")
	flags.StringSliceVar(&e.acme.Domains, "acme-domains", nil, "serve HTTPS for these `domains` with certificates from Let's Encrypt, accepting its terms")
	flags.StringVar(&e.acme.Email, "acme-email", "", "`address` at which the certificate authority may reach you")
	flags.StringVar(&e.acme.Directory, "acme-directory", autocert.DefaultACMEDirectory, "`URL` of the certificate authority")
	flags.StringVar(&e.redirectAddr, "redirect-addr", "", "`address` at which to send plain HTTP on to HTTPS, such as :80")
}

// open checks the settings and takes the addresses. The caller must close, even after an error.
func (e *edge) open(log *slog.Logger) (err error) {
	byFiles, byACME := e.certFile != "", len(e.acme.Domains) > 0
	switch {
	case byFiles != (e.keyFile != ""):
		return errors.New("--tls-cert and --tls-key go together")
	case byFiles && byACME:
		return errors.New("choose one of --tls-cert and --acme-domains")
	case e.redirectAddr != "" && !byFiles && !byACME:
		return errors.New("--redirect-addr needs --tls-cert or --acme-domains")
	case e.pprof && e.metricsAddr == "":
		return errors.New("--pprof needs --metrics-addr")
	case byFiles:
		e.site, err = https.FromFiles(e.certFile, e.keyFile, log)
	case byACME:
		e.acme.Cache = &e.certificates
		e.site, err = https.FromACME(e.acme, log)
	}
	if err != nil {
		return err
	}
	if e.public, err = listen(e.addr, "--addr"); err != nil {
		return err
	}
	if e.site != nil {
		e.public = tls.NewListener(e.public, e.site.TLS)
	}
	if e.metricsAddr != "" {
		if e.metrics, err = listen(e.metricsAddr, "--metrics-addr"); err != nil {
			return err
		}
	}
	if e.redirectAddr != "" {
		e.redirect, err = listen(e.redirectAddr, "--redirect-addr")
	}
	return err
}

func listen(addr, flag string) (net.Listener, error) {
	// The server has its own time limits, so the system's timing of TCP keep-alives will do.
	// Go's would take three more system calls for each connection.
	config := net.ListenConfig{KeepAliveConfig: net.KeepAliveConfig{Enable: true, Idle: -1, Interval: -1, Count: -1}}
	listener, err := config.Listen(context.Background(), "tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another address with %s", err, flag)
	}
	return listener, nil
}

func (e *edge) close() {
	for _, listener := range []net.Listener{e.public, e.metrics, e.redirect} {
		if listener != nil {
			_ = listener.Close() // the public one is closed already, if it was served
		}
	}
}

// serveBeside answers at the addresses other than the public one until they are closed,
// and returns a line about each.
func (e *edge) serveBeside(s *server.Server, log *slog.Logger) (lines string) {
	serve := func(listener net.Listener, handler http.Handler) {
		if err := server.NewHTTP(handler, log).Serve(listener); !errors.Is(err, net.ErrClosed) {
			log.Error("cannot serve", "addr", listener.Addr().String(), "err", err)
		}
	}
	if e.metrics != nil {
		go serve(e.metrics, s.Operator(e.pprof))
		lines += fmt.Sprintf("Metrics are at http://%s/metrics\n", e.metrics.Addr())
	}
	if e.redirect != nil {
		go serve(e.redirect, e.site.Redirect(e.at().Port))
		lines += fmt.Sprintf("Plain HTTP is redirected from http://%s\n", e.redirect.Addr())
	}
	return lines
}

func (e *edge) at() net.TCPAddr { return *e.public.Addr().(*net.TCPAddr) }

// greeting says where to point a browser. No browser can open "all interfaces",
// so for that it gives the addresses that friends can.
func (e *edge) greeting(at net.TCPAddr, interfaces []net.Addr, data string) string {
	scheme, others := "http", ""
	if e.site != nil {
		scheme = "https"
	}
	if at.IP.IsUnspecified() {
		for _, addr := range interfaces {
			if network, ok := addr.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
				others += fmt.Sprintf("Other machines can try %s://%s:%d\n", scheme, network.IP, at.Port)
			}
		}
		at.IP = net.IPv4(127, 0, 0, 1)
	}
	host := at.String()
	if len(e.acme.Domains) > 0 { // whose certificates are good for no bare address
		host, others = strings.TrimSuffix(fmt.Sprintf("%s:%d", e.acme.Domains[0], at.Port), ":443"), ""
	}
	return fmt.Sprintf("Baize is at %s://%s with its data in %s\n%s", scheme, host, data, others)
}
