import { words } from "./words";

export const app = words(
  {
    loading: "Loading…",
    notFound: "There is no such page.",
    otherLanguage: "中文",
    you: "{{name}} (you)",
  },
  {
    loading: "加载中…",
    notFound: "没有这个页面。",
    otherLanguage: "English",
    you: "{{name}}（你）",
  },
);
