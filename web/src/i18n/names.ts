import i18next, { t } from "i18next";
import type { Wire } from "../api/client";

/** A player's name as it is shown. A bot's or a deleted user's is translated: nobody can take one like it. */
export function shownName(username: string) {
  if (username === "[deleted]") return t("account.deleted");
  const [, number] = /^Bot #(\d+)$/.exec(username) ?? [];
  return number ? t("bots.name", { number }) : username;
}

/** Like shownName, but says so if the player is the viewer. */
export function ownOrShownName({ id, username }: Wire["Player"], viewerId: string) {
  return id === viewerId ? t("app.you", { name: username }) : shownName(username);
}

/** Marks off a user's text in a sentence, so that one written from right to left does not reorder its neighbours. */
export function isolated(text: string) {
  return `\u2068${text}\u2069`;
}

/** Lists players in a sentence, as in "Ann, Bo and Cy". */
export function listNames(players: Wire["Player"][]) {
  const names = players.map(({ username }) => isolated(shownName(username)));
  return new Intl.ListFormat(i18next.language).format(names);
}
