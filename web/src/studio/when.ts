import i18next, { t } from "i18next";

const minute = 60_000;
const hour = 60 * minute;

/** A past moment as people say it: "5 minutes ago", or its date once that is a day off. */
export function ago(moment: number) {
  const past = Date.now() - moment;
  const relative = new Intl.RelativeTimeFormat(i18next.language);
  if (past < minute) return t("studio.justNow");
  if (past < hour) return relative.format(-Math.floor(past / minute), "minute");
  if (past < 24 * hour) return relative.format(-Math.floor(past / hour), "hour");
  return new Date(moment).toLocaleDateString(i18next.language, { dateStyle: "medium" });
}

/** A moment to the second, with its date unless that is today's. */
export function exactly(moment: number) {
  const date = new Date(moment);
  const today = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(i18next.language, { dateStyle: today ? undefined : "medium", timeStyle: "medium" });
}
