package twin

import (
	"errors"
	"fmt"
	"strings"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/twin/paper"
)

// Limits on a twin.
const (
	MaxMessageBytes = 4096
	MaxPending      = 16 // commands of one connection that have no reply yet
	MaxEvents       = 5000
	maxLineBytes    = 32 << 10
)

func refuse(code, en, zh string, args ...any) *paper.Refusal {
	return &paper.Refusal{Code: code, Words: paper.Words{En: fmt.Sprintf(en, args...), Zh: fmt.Sprintf(zh, args...)}}
}

var (
	errTooLarge = refuse("TOO_LARGE", "A message can have at most %d bytes.", "一条消息最多 %d 字节。", MaxMessageBytes)
	errProtocol = refuse("UNSUPPORTED_PROTOCOL", "This server speaks protocol version %d.", "本服务器使用第 %d 版协议。", paper.ProtocolVersion)
	errSession  = refuse("WRONG_SESSION", "That command was meant for another session.", "这条命令属于另一场对局。")
	errReused   = refuse("COMMAND_ID_REUSED", "That command id was used for a different command.", "这个命令编号已用于另一条命令。")
	errFull     = refuse("LOG_FULL", "The log has no room for this: it takes %d events of up to %d KiB.", "记录已无法容纳：最多 %d 个事件，每个不超过 %d KiB。",
		MaxEvents, maxLineBytes>>10)
	errForbidden = refuse("FORBIDDEN", "Only the facilitator can do that. The session's id alone is for watching.", "只有主持人才能这样做，仅凭对局编号只能观看。")
)

// These are for a transport to give. They are not stored, and the same command may be sent again.
var (
	ErrTooManyPending = refuse("TOO_MANY_PENDING", "%d commands are waiting already. Send this one again when they have been answered.",
		"已有 %d 条命令在等待，请在它们得到答复后重发。", MaxPending)
	ErrRateLimited = refuse("RATE_LIMITED", "Too many commands. Send this one again in a moment.", "命令太频繁，请稍后重发。")
	ErrResend      = refuse("RESEND", "The server could not confirm that this was saved. Send it again.", "服务器无法确认是否已保存，请重发。")
	ErrExpired     = refuse("UNKNOWN_SESSION", "There is no such session. It may have expired.", "没有这场对局，它可能已经过期。")
)

func errBadMessage(why string) *paper.Refusal {
	return refuse("BAD_MESSAGE", "The message does not fit the schema: %.300s.", "消息不符合格式要求：%.300s。", why)
}

func errStale(expected, version int) *paper.Refusal {
	return refuse("STALE_VERSION", "That command was made for version %d, but the game is at version %d. Look at the screen, and enter it again if it is still needed.",
		"这条命令针对第 %d 版，但对局已是第 %d 版。请查看屏幕，如仍需要再重新输入。", expected, version)
}

// plainly makes the server's usual refusal of one that is not the reply to a command.
func plainly(err error) error {
	r, ok := errors.AsType[*paper.Refusal](err)
	if !ok {
		return err
	}
	kind := refusal.Conflict
	switch r.Code {
	case errForbidden.Code:
		kind = refusal.Forbidden
	case ErrExpired.Code:
		kind = refusal.Unknown
	case paper.HiddenZones, paper.AmbiguousActions:
		kind = refusal.Illegal
	}
	return refusal.New(kind, strings.ToLower(r.Code), "%s", r.Words.En)
}
