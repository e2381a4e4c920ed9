package motion

import (
	"context"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

// A Mode names one of the games.
type Mode string

// The modes.
const (
	Ball      Mode = "ball"
	Fruit     Mode = "fruit"
	Baduanjin Mode = "baduanjin"
)

// Modes lists the games in the order in which they are shown.
var Modes = []Mode{Ball, Fruit, Baduanjin}

// Scored is false of an exercise, which has progress but no score.
func (m Mode) Scored() bool { return m != Baduanjin }

// A Game is one version of a mode's rules.
type Game struct {
	Mode         Mode
	RulesVersion int
	Config       Config
}

// Config is the numbers that a game is played and checked by. It has the rules of one
// mode, in which lengths are shares of the picture's shorter side.
type Config struct {
	DurationMs       int64           `json:"durationMs" doc:"The most active time that a session may have"`
	MinConfidence    float64         `json:"minConfidence" doc:"Of a joint that may be used"`
	MaxSnapshotAgeMs int64           `json:"maxSnapshotAgeMs" doc:"Of a pose that may be used"`
	MaxSampleGapMs   int64           `json:"maxSampleGapMs" doc:"Between two positions of a wrist that make a swing"`
	CalibrationMs    int64           `json:"calibrationMs" doc:"Of standing still, to take a baseline"`
	CountdownMs      int64           `json:"countdownMs"`
	Ball             *BallRules      `json:"ball,omitempty"`
	Fruit            *FruitRules     `json:"fruit,omitempty"`
	Baduanjin        *BaduanjinRules `json:"baduanjin,omitempty"`
}

// BallRules lay out, steer and score the balance ball.
type BallRules struct {
	Targets         int64   `json:"targets"`
	PointsPerTarget int64   `json:"pointsPerTarget"`
	FinishBonus     int64   `json:"finishBonus"`
	Obstacles       int64   `json:"obstacles"`
	CourseMs        int64   `json:"courseMs" doc:"How long the course takes at full speed"`
	Speed           float64 `json:"speed" doc:"In lengths a second"`
	SteerSpeed      float64 `json:"steerSpeed" doc:"Sideways, at full lean"`
	RoughSpeed      float64 `json:"roughSpeed" doc:"Off the path, as a share of full speed"`
	PathWidth       float64 `json:"pathWidth"`
	BallRadius      float64 `json:"ballRadius"`
	TargetRadius    float64 `json:"targetRadius"`
	ObstacleRadius  float64 `json:"obstacleRadius"`
	DeadZone        float64 `json:"deadZone" doc:"The most lean that counts as none"`
	FullLean        float64 `json:"fullLean" doc:"The lean that steers hardest"`
	SmoothingMs     int64   `json:"smoothingMs"`
}

// FruitRules pace and score fruit slicing.
type FruitRules struct {
	SpawnIntervalMs int64   `json:"spawnIntervalMs"`
	PointsPerCut    int64   `json:"pointsPerCut"`
	FlightMs        int64   `json:"flightMs"`
	FruitRadius     float64 `json:"fruitRadius"`
	BladeRadius     float64 `json:"bladeRadius"`
	ComboMs         int64   `json:"comboMs" doc:"The most between two cuts of a combo"`
}

// BaduanjinRules list the stages of the exercise in the order in which they are passed.
// Heights are of a wrist above its shoulder, in arm's lengths.
type BaduanjinRules struct {
	Stages           []BaduanjinStage `json:"stages"`
	LoweredBelow     float64          `json:"loweredBelow"`
	RaisedAbove      float64          `json:"raisedAbove"`
	OverheadAbove    float64          `json:"overheadAbove"`
	StraightElbowDeg float64          `json:"straightElbowDeg"`
}

// A BaduanjinStep names one stage of one form.
type BaduanjinStep struct {
	Action string `json:"action" enum:"tuotian,danju"`
	Stage  string `json:"stage" enum:"ready,raise,hold,recover"`
}

// A BaduanjinStage is a posture, and how long it must be held without a break.
type BaduanjinStage struct {
	BaduanjinStep
	HoldMs int64 `json:"holdMs"`
}

var errNoMode = refusal.New(refusal.Unknown, "unknown_mode", "There is no such camera game.")

// current returns the latest rules of a mode.
func current(ctx context.Context, r store.Reader, mode Mode) (Game, error) {
	game := Game{Mode: mode}
	err := r.QueryRowContext(ctx, `SELECT version, config FROM motion_rules WHERE mode = $1 ORDER BY version DESC LIMIT 1`,
		mode).Scan(&game.RulesVersion, store.JSON{Of: &game.Config})
	return game, store.OrMissing(err, errNoMode)
}

// Games returns the latest rules of every mode.
func (s *Service) Games(ctx context.Context) (games []Game, err error) {
	games = make([]Game, len(Modes))
	for i := 0; i < len(Modes) && err == nil; i++ {
		games[i], err = current(ctx, s.db, Modes[i])
	}
	return games, err
}
