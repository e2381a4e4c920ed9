package server

import (
	"context"
	"log"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/baize-games/baize/internal/direct"
)

// NewHTTP returns an HTTP server that slow clients cannot tie up, and that complains to the given log.
func NewHTTP(handler http.Handler, to *slog.Logger) *http.Server {
	return &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
		ConnContext:       direct.ConnContext,
		ErrorLog:          log.New(complaints{to}, "", 0),
	}
}

// complaints logs what net/http has to say.
type complaints struct{ log *slog.Logger }

func (c complaints) Write(line []byte) (int, error) {
	text, level := strings.TrimSpace(string(line)), slog.LevelWarn
	if strings.HasPrefix(text, "http: TLS handshake error") { // which every passing scanner causes
		level = slog.LevelDebug
	}
	c.log.Log(context.Background(), level, text)
	return len(line), nil
}
