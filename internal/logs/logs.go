// Package logs makes the server's logger.
//
// No code logs a credential on purpose. But an error may quote what it was given,
// so the logger also blanks whatever has the name or the shape of one.
package logs

import (
	"fmt"
	"io"
	"log/slog"
	"regexp"
)

// New returns a logger whose format is "text" or "json", and whose level is named as slog does.
func New(w io.Writer, format, level string) (*slog.Logger, error) {
	var least slog.Level
	if least.UnmarshalText([]byte(level)) != nil {
		return nil, fmt.Errorf("the log's level must be debug, info, warn or error, not %q", level)
	}
	options := &slog.HandlerOptions{Level: least, ReplaceAttr: redact}
	switch format {
	case "text":
		return slog.New(slog.NewTextHandler(w, options)), nil
	case "json":
		return slog.New(slog.NewJSONHandler(w, options)), nil
	}
	return nil, fmt.Errorf("the log's format must be text or json, not %q", format)
}

const (
	blank       = "[redacted]"
	secretNames = `token|password|secret|cookie|authorization`
)

var (
	secretKey = regexp.MustCompile(`(?i)` + secretNames)
	// Each shape's first group is what leads up to the secret, and its second what follows.
	secretShapes = []*regexp.Regexp{
		regexp.MustCompile(`(?i)(bearer\s+)[^\s"']+()`),
		regexp.MustCompile(`(?i)((?:` + secretNames + `)=)[^\s"'&;]+()`),             // in a query or a cookie
		regexp.MustCompile(`(?i)((?:` + secretNames + `)"\s*:\s*")(?:\\.|[^"])*(")`), // in JSON
		regexp.MustCompile(`(://[^\s/:@]*:)[^\s/]+(@)`),                              // before a URL's host
	}
)

func redact(_ []string, a slog.Attr) slog.Attr {
	if secretKey.MatchString(a.Key) {
		return slog.String(a.Key, blank)
	}
	if kind := a.Value.Kind(); kind != slog.KindString && kind != slog.KindAny {
		return a
	}
	text := a.Value.String()
	for _, shape := range secretShapes {
		text = shape.ReplaceAllString(text, "${1}"+blank+"${2}")
	}
	if text == a.Value.String() {
		return a // so that a list is still one in JSON
	}
	return slog.String(a.Key, text)
}
