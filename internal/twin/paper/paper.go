// Package paper is the rules of a twin: the digital copy of a match that is played on
// paper, in which one facilitator acts for every seat. It reads no clock, disk or network,
// so the server and an offline browser run the same code.
//
// The game's own moves go to the engine. This package adds only joining, starting,
// verifying and correcting, and names things as a facilitator's commands do.
// [Twin.Decide] turns a command into a line of the log, and [Twin.Apply] takes such a line
// down the same path, with the chance that it holds, and checks that it comes out the same.
package paper

import (
	"slices"
	"strings"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/rules"
)

// ProtocolVersion is that of commands and of log files.
const ProtocolVersion = 1

// Rules names the version of a game that a twin plays.
type Rules struct {
	ID      string `json:"id"`
	Version int    `json:"version" doc:"Counted by the server that published it"`
	Digest  string `json:"digest" doc:"Of the design, and so the same on every server"`
}

// An Edition is a game with its options chosen. How many play is settled at the start.
type Edition struct {
	Rules   Rules
	Players rules.Range
	Load    func(players int) (*engine.Game, error)
}

// A Twin is one match at one version. It must be used by one goroutine at a time.
type Twin struct {
	edition Edition
	game    *engine.Game  // for the fewest players, until the start
	match   *engine.State // nil until then
	chance  struct{ engine.Chance }

	version  int
	players  []Player
	round    int
	verified int            // the round of the last verification that matched
	reported map[string]int // where the pieces were said to be; nil unless paused
}

// New returns a twin that nobody has joined. The error is a *[Refusal] if the game cannot
// be twinned, and otherwise the edition's own.
func New(edition Edition) (*Twin, error) {
	game, err := edition.Load(edition.Players.Min)
	if err != nil {
		return nil, err
	}
	return &Twin{edition: edition, game: game}, Check(game)
}

// Check returns a *[Refusal] that says why a game cannot be twinned, if it cannot.
func Check(game *engine.Game) error {
	t := Twin{game: game}
	if hidden := game.HiddenZones(); len(hidden) > 0 {
		return refuse(HiddenZones,
			"This game hides cards (%s). A twin shows the whole table to everyone, so it cannot keep them secret.",
			"这个游戏有不公开的牌（%s）。数字副本会向所有人展示整张桌面，无法为它们保密。", list(hidden, t.name))
	}
	named := map[string]string{}
	for _, signature := range game.Signatures() {
		kind := TypeOf(signature.Name)
		if other, taken := named[kind]; taken && other != signature.Name {
			return refuse(AmbiguousActions, "The actions %s and %s would be the same command. Rename one.",
				"行动 %s 和 %s 会变成同一条命令，请给其中一个改名。", plain(other), plain(signature.Name))
		}
		named[kind] = signature.Name
	}
	return nil
}

// Version returns the number of the last event.
func (t *Twin) Version() int { return t.version }

// Game returns the compiled rules, which before the start are those for the fewest players.
func (t *Twin) Game() *engine.Game { return t.game }

// Match returns the engine's state, or nil before the start. Do not move in it.
func (t *Twin) Match() *engine.State { return t.match }

func (t *Twin) over() bool { return t.match != nil && t.match.Awaited() == 0 }

func (t *Twin) seatOf(playerID string) (engine.Seat, error) {
	seat := slices.IndexFunc(t.players, func(p Player) bool { return p.ID == playerID })
	if seat < 0 {
		return 0, errUnknownPlayer(playerID)
	}
	return engine.Seat(seat), nil
}

// The commands of the mode. Any other is one of the game's actions.
const (
	AddPlayer      = "ADD_PLAYER"
	Start          = "START"
	Verify         = "VERIFY"
	Correct        = "CORRECT"
	SaveCheckpoint = "CHECKPOINT"
)

// The events of the mode. Any other is declared by the game.
const (
	PlayerAdded = "PLAYER_ADDED"
	Started     = "STARTED"
	Verified    = "VERIFIED"
	Paused      = "PAUSED"
	Corrected   = "CORRECTED"
)

var (
	modeTypes     = []string{AddPlayer, Start, Verify, Correct, SaveCheckpoint, PlayerAdded, Started, Verified, Paused, Corrected}
	commandFields = []string{"protocolVersion", "sessionId", "commandId", "expectedVersion", "type", "playerId", "dice", "combo"}
	eventFields   = []string{"number", "type", "commandId", "playerId", "round", "words", "hash", "move", "shuffles", "rolls"}
)

// TypeOf returns the type that stands for an action or an announcement: its name in upper
// case, set apart from the mode's own types if it is one of those.
func TypeOf(name string) string {
	kind := strings.ToUpper(name)
	if slices.Contains(modeTypes, kind) {
		return "GAME_" + kind
	}
	return kind
}

// FieldOf returns the field of a command that holds a parameter.
func FieldOf(parameter string) string { return apart(parameter, commandFields) }

func apart(name string, taken []string) string {
	if slices.Contains(taken, name) {
		return name + "_"
	}
	return name
}
