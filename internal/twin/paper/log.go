package paper

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/load"
)

// A Log is a twin written down. As a file it is JSON lines: this header, then each event.
type Log struct {
	ProtocolVersion int               `json:"protocolVersion"`
	SessionID       string            `json:"sessionId"`
	Rules           Rules             `json:"rules"`
	Options         map[string]string `json:"options"`
	// Design makes the file stand alone. Without it, the reader must find the rules.
	Design *rules.Design `json:"design,omitzero"`
	Lines  []Line        `json:"-"`
}

// Encode returns the log as a file.
func (l *Log) Encode() []byte {
	file, _ := json.Marshal(l) // as designs are written everywhere else; it holds nothing that can fail
	for _, line := range l.Lines {
		file = append(append(file, '\n'), line.Encode()...)
	}
	return append(file, '\n')
}

func decoder(file []byte) *json.Decoder {
	return json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(file, []byte("\uFEFF"))))
}

// IsLog reports whether a file begins as a twin's log does.
func IsLog(file []byte) bool {
	var header struct{ ProtocolVersion *int }
	return decoder(file).Decode(&header) == nil && header.ProtocolVersion != nil
}

// ReadLog reads a file that [Log.Encode] wrote.
func ReadLog(file []byte) (*Log, error) {
	log, values := new(Log), decoder(file)
	if err := values.Decode(log); err != nil {
		return nil, fmt.Errorf("the log's first line cannot be read: %w", err)
	}
	if log.ProtocolVersion != ProtocolVersion {
		return nil, fmt.Errorf("the log has protocol version %d, and this release reads only version %d", log.ProtocolVersion, ProtocolVersion)
	}
	for {
		var value json.RawMessage
		if errors.Is(values.Decode(&value), io.EOF) {
			return log, nil
		}
		line, err := ReadLine(value, len(log.Lines)+1) // which is empty after any other error
		if err != nil {
			return nil, err
		}
		log.Lines = append(log.Lines, line)
	}
}

// EditionOf returns a design, as the given version of a game, with some options. It compiles
// it only once for each number of players.
func EditionOf(design *rules.Design, id string, version int, options map[string]string) Edition {
	compiled := map[int]func() (*engine.Game, error){}
	compile := func(players int) (*engine.Game, error) {
		return load.Game(design, rules.Setup{Players: players, Options: options})
	}
	for players := range rules.MaxSeats + 1 {
		compiled[players] = sync.OnceValues(func() (*engine.Game, error) { return compile(players) })
	}
	return Edition{Rules{id, version, design.Digest()}, design.Players, func(players int) (*engine.Game, error) {
		if once := compiled[players]; once != nil {
			return once()
		}
		return compile(players) // which says what is wrong
	}}
}

// Verify plays the log from its start, and shows the twin after each event to visit, unless
// that is nil. The error is a *[Refusal] if the design is not the one that was played, or if
// an event is not what it makes of it.
func (l *Log) Verify(design *rules.Design, visit func(*Twin, Event)) (*Twin, error) {
	edition := EditionOf(design, l.Rules.ID, l.Rules.Version, l.Options)
	if edition.Rules != l.Rules {
		return nil, Incompatible(l.Rules)
	}
	t, err := New(edition)
	if err != nil {
		return nil, err
	}
	for _, line := range l.Lines {
		event, err := t.Apply(line)
		if err != nil {
			return nil, err
		}
		if visit != nil {
			visit(t, event)
		}
	}
	return t, nil
}
