import { words } from "./words";

export const chat = words(
  {
    title: "Chat",
    lines: "Messages",
    empty: "Nothing has been said yet.",
    message: "Your message",
    placeholder: "Say something",
    send: "Send",
    mute: "Mute",
    muteHint: "Hides their messages on this device. They are not told.",
    silence: "Silence in this room",
    silenceHint: "They can still play and read, but cannot write.",
    silenced: "Silenced",
    youAreSilenced: "The host has silenced you in this room.",
  },
  {
    title: "聊天",
    lines: "消息",
    empty: "还没有人说话。",
    message: "你的消息",
    placeholder: "说点什么",
    send: "发送",
    mute: "屏蔽",
    muteHint: "在这台设备上隐藏对方的消息，对方不会知道。",
    silence: "在本房间禁言",
    silenceHint: "对方仍可出牌和查看消息，但不能发言。",
    silenced: "已禁言",
    youAreSilenced: "房主已将你禁言。",
  },
);
