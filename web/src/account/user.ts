import { t } from "i18next";
import useSWR, { mutate } from "swr";
import { api, Failure, result } from "../api/client";

async function fetchUser() {
  try {
    return await result(api.GET("/api/user/current"));
  } catch (error) {
    if (error instanceof Failure && error.status === 401) return null;
    throw error;
  }
}

/** The signed-in user. Its data is null for a stranger, and undefined until the server has said which. */
export function useUser() {
  return useSWR("user", fetchUser);
}

/** Fetches everything anew, which a change of user calls for: most replies depend on who asks. */
export async function userChanged() {
  await Promise.all([mutate("user"), mutate((key) => key !== "user", undefined)]);
}

const guestNumber = 1000 + Math.floor(Math.random() * 9000);

/** The nickname of a stranger who gives none. */
export function suggestedNickname() {
  return t("account.suggestion", { number: guestNumber });
}

let entering: Promise<unknown> = Promise.resolve();

/**
 * Gives the user, and first makes a guest of a stranger. Call it when they act, so that looking needs no account. The
 * nickname is only for a new guest. What is on the page stays there, so the caller is not unmounted.
 */
export function ensureUser(nickname = "") {
  // Calls take turns, or two at once would make two guests.
  const entered = entering.then(() => enter(nickname.trim() || suggestedNickname()));
  entering = entered.catch(() => {});
  return entered;
}

async function enter(username: string) {
  // The server is asked, not the cache: the user may have signed in or out in another tab.
  const user = (await fetchUser()) ?? (await result(api.POST("/api/user/guest", { body: { username } })));
  await mutate("user", { ...user, token: undefined }, { revalidate: false });
  return user;
}
