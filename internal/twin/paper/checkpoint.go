package paper

import (
	"encoding/json/v2"
	"errors"

	"github.com/baize-games/baize/engine"
)

// A Checkpoint is a twin at one version, from which it goes on without the earlier events.
// It is a cache of the log, and may always be thrown away.
type Checkpoint struct {
	Version  int    `json:"version" doc:"The number of the last event in it"`
	Rules    Rules  `json:"rules"`
	State    State  `json:"state"`
	Hash     string `json:"hash" doc:"Of the state"`
	Machine  []byte `json:"machine,omitzero" doc:"Where the engine waits in the rules, with its registers. Another release may be unable to read it"`
	Checksum string `json:"checksum,omitzero" doc:"The hash of all the rest"`
}

// Checkpoint returns the twin as it stands.
func (t *Twin) Checkpoint() Checkpoint {
	c := Checkpoint{Version: t.version, Rules: t.edition.Rules, State: t.State()}
	if c.Hash = Hash(c.State); t.match != nil {
		c.Machine = t.match.Image()
	}
	c.Checksum = Hash(c)
	return c
}

// Encode returns the checkpoint as JSON, which [Restore] reads.
func (c Checkpoint) Encode() []byte { return encode(c) }

// ErrCorruptCheckpoint refuses a checkpoint that is not as it was saved.
var ErrCorruptCheckpoint = refuse(CorruptCheckpoint, "The checkpoint is damaged.", "存档点已损坏。")

// Restore returns the twin that a checkpoint holds. The error is a *[Refusal] if it is
// corrupt, of other rules or of another release, and otherwise the edition's own.
func Restore(edition Edition, data []byte) (*Twin, error) {
	var c Checkpoint
	if json.Unmarshal(data, &c) != nil {
		return nil, ErrCorruptCheckpoint
	}
	if c.Rules != edition.Rules {
		return nil, Incompatible(c.Rules)
	}
	checksum := c.Checksum
	if c.Checksum = ""; Hash(c) != checksum {
		return nil, ErrCorruptCheckpoint
	}
	players := edition.Players.Min
	if c.Machine != nil {
		players = len(c.State.Players)
	}
	game, err := edition.Load(players)
	if err != nil {
		return nil, err
	}
	t := &Twin{
		edition: edition, game: game, version: c.Version,
		players: c.State.Players, round: c.State.Round, verified: c.State.Verified, reported: c.State.Reported,
	}
	if c.Machine != nil {
		t.match, err = engine.Resume(game, &t.chance, c.Machine)
	}
	if errors.Is(err, engine.ErrForeignImage) {
		return nil, refuse(ForeignCheckpoint, "The checkpoint was saved by another release.", "存档点由另一个版本的程序保存。")
	} else if err != nil || t.Hash() != c.Hash {
		return nil, ErrCorruptCheckpoint
	}
	return t, nil
}
