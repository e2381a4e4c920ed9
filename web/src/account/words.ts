import { addWords, words } from "../i18n/words/words";

const ownData = words(
  {
    title: "Your data",
    about: "Get a ZIP file with your matches, drafts, games, pictures, character and exercise records.",
    download: "Download my data",
    delete: "Delete my account…",
    question: "Delete your account?",
    goes: "Your drafts, games, ratings, exercise records and character are deleted, with all that the character owns.",
    leaves: "You are signed out everywhere, and leave any match that you are playing.",
    stays:
      "Other people keep the matches that you played together, without your name, and the rules of your games for replays.",
    final: "This cannot be undone.",
    confirm: "Delete for good",
    keep: "Keep my account",
    deleted: "Your account is deleted.",
  },
  {
    title: "你的数据",
    about: "下载一个 ZIP 文件，内含你的对局、草稿、游戏、图片、角色和运动记录。",
    download: "下载我的数据",
    delete: "注销账号…",
    question: "要注销账号吗？",
    goes: "你的草稿、游戏、等级分、运动记录、角色及其全部物品都会被删除。",
    leaves: "你会在所有设备上退出登录，并离开正在进行的对局。",
    stays: "其他人仍可查看与你的对局，但其中不再有你的名字；回放所需的游戏规则也会保留。",
    final: "此操作无法撤销。",
    confirm: "永久注销",
    keep: "保留账号",
    deleted: "你的账号已注销。",
  },
);

export const areas = addWords({ ownData });
