package paper

import (
	"errors"
	"strings"

	"github.com/baize-games/baize/engine"
)

// The codes with which the mode refuses. A game's rules may declare others.
const (
	GameOver      = "GAME_OVER"
	IsPaused      = "PAUSED"
	UnknownPlayer = "UNKNOWN_PLAYER"
	NotYourTurn   = "NOT_YOUR_TURN"
	IllegalAction = "ILLEGAL_ACTION"

	HiddenZones       = "HIDDEN_ZONES"
	AmbiguousActions  = "AMBIGUOUS_ACTIONS"
	IncompatibleRules = "INCOMPATIBLE_RULES"
	CorruptLog        = "CORRUPT_LOG"
	CorruptCheckpoint = "CORRUPT_CHECKPOINT"
	ForeignCheckpoint = "FOREIGN_CHECKPOINT"
)

// A Refusal is why a command, a game, a log or a checkpoint was not taken.
type Refusal struct {
	Code  string
	Words Words
}

func (r *Refusal) Error() string { return r.Words.En }

func refuse(code, en, zh string, parts ...Words) *Refusal {
	return &Refusal{code, say(en, zh, parts...)}
}

func illegal(en, zh string, parts ...Words) *Refusal { return refuse(IllegalAction, en, zh, parts...) }

var (
	errOver       = refuse(GameOver, "The game is over.", "对局已经结束。")
	errNotStarted = illegal("The game has not started.", "对局还没有开始。")
	errStarted    = illegal("The game has started already.", "对局已经开始了。")
	errPaused     = refuse(IsPaused,
		"Play is paused, as paper and screen disagree. Put one of them right, then check the positions again.",
		"纸面与屏幕不一致，对局已暂停。请改正其中一方，再重新核对位置。")
)

func errUnknownPlayer(id string) *Refusal {
	return refuse(UnknownPlayer, "There is no player or piece %s.", "没有名为 %s 的玩家或棋子。", plain(id))
}

// Incompatible refuses a log or a checkpoint that was written under other rules.
func Incompatible(written Rules) *Refusal {
	return refuse(IncompatibleRules, "This was played under other rules (%s, version %s, digest %s), and cannot go on under these.",
		"它是按另一套规则（%s，第 %s 版，摘要 %s）进行的，不能按现在的规则继续。", plain(written.ID), plain(written.Version), plain(written.Digest))
}

// engineRefusals has the Chinese for each of the engine's own codes that a facilitator can meet.
var engineRefusals = map[string]string{
	engine.InvalidAction:  "现在不能这样做。",
	engine.InvalidOption:  "规则不允许这个选择。",
	engine.InvalidDice:    "这不是此着法之后规则要掷的骰子点数。",
	engine.CardsNotInHand: "这些牌不全在该玩家手里。",
	engine.CardNotAllowed: "规则现在不允许选这张牌。",
	engine.WrongCardCount: "牌的张数不对。",
	engine.NoCombo:        "这些牌不成牌型。",
	engine.TooLow:         "这些牌压不过上一手。",
	engine.Ambiguous:      "这些牌有不止一种出法，请说明是哪一种。",
}

// reword keeps a code that the rules declare, and makes any of the engine's an illegal action.
func (t *Twin) reword(err error) error {
	r, ok := errors.AsType[*engine.Refusal](err)
	if !ok {
		return err
	}
	words := t.text(r.Message)
	if zh, own := engineRefusals[r.Code]; own {
		if words.Zh == words.En {
			words.Zh = zh
		}
		return &Refusal{IllegalAction, words}
	}
	return &Refusal{strings.ToUpper(r.Code), words}
}
