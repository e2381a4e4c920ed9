import { expect } from "@playwright/test";
import type { Wire } from "../src/api/client";
import { expectTidy } from "./geometry";
import type { Remote } from "./remote";
import { click, corner, type Seat } from "./seat";
import { quietest } from "./tables";

/** The turns on which the table is photographed. Each picture replaces the last, so a short match has one too. */
const portraits = [0, 2, 5];

/**
 * Plays a match against bots to its end, making every move with the page's own controls and checking the layout on
 * every turn. It gives the last snapshot, and the number of moves made.
 */
export async function autoplay(player: Seat, own: Remote, picture: string) {
  const taken: string[] = [];
  let answered = "";
  for (;;) {
    const next = await player.page.waitForFunction((answered) => {
      const asked = document.querySelector<HTMLElement>("[data-prompt]")?.dataset.prompt;
      return document.querySelector(".overlay") ? "over" : asked !== answered && asked;
    }, answered);
    answered = String(await next.jsonValue());
    const match = await own.look();
    const prompt = match.prompts.find(({ actionId }) => actionId === answered);
    if (!prompt) return { match, moves: taken.length };

    await expectTidy(player.page, portraits.includes(taken.length) ? picture : undefined);
    const { moves } = await own.hints(match, prompt);
    const move = choose(moves, taken);
    taken.push(move.action);
    await moveByHand(player, prompt, move);
  }
}

/** Sheds as many cards as it can. With none to play it is quiet until the last picture, and then tries every action. */
function choose(moves: Wire["Move"][], taken: string[]) {
  const size = ({ cardIds = [] }: Wire["Move"]) => cardIds.length;
  const largest = moves.reduce((best, move) => (size(move) > size(best) ? move : best));
  if (taken.length < Math.max(...portraits)) return size(largest) > 0 ? largest : quietest(moves);
  return moves.find(({ action }) => !taken.includes(action)) ?? largest;
}

/** Makes a move by clicking, and checks that this is the move that the server got. */
export async function moveByHand({ page, prompt }: Seat, { actionId, actions }: Wire["Prompt"], move: Wire["Move"]) {
  const { pick, parameters = [] } = actions.find(({ name }) => name === move.action) ?? {};
  const controls = prompt.locator(`[data-action="${move.action}"]`);
  const verdict = () => page.waitForResponse(`**/actions/${actionId}`);
  let replied = verdict();

  for (const id of move.cardIds ?? []) await click(page.locator(`[data-card="${id}"][aria-pressed]`), corner.position);
  const isForm = pick || parameters.length === 0 || (await controls.and(page.locator("form")).count()) > 0;
  for (const { name, type } of parameters) {
    const value = String(move.values?.[name]);
    const field = controls.locator(`[name="${name}"]`).first();
    const kind = isForm && type !== "cell" && (await field.getAttribute("type"));
    if (type === "cell") await page.locator(`.cell[value="${value}"]`).click();
    else if (!isForm) await controls.locator(`[value="${value}"]`).click();
    else if (kind === "radio") await controls.locator(`[name="${name}"][value="${value}"]`).click();
    else if (kind === "number") await field.fill(value);
    else await field.selectOption(value);
  }
  if (isForm) await click(controls.locator("button"));

  let reply = await (await replied).json();
  if (reply.data.reason === "ambiguous") {
    const reading = reply.data.readings.map(JSON.stringify).indexOf(JSON.stringify(move.combo));
    replied = verdict();
    await prompt.getByRole("group", { name: "Play these cards as" }).getByRole("button").nth(reading).click();
    reply = await (await replied).json();
  }
  expect(reply).toMatchObject({ success: true });
  const sent: Wire["Move"] = (await replied).request().postDataJSON();
  expect([sent.action, sent.cardIds ?? [], sent.values ?? {}]).toEqual([
    move.action,
    move.cardIds ?? [],
    move.values ?? {},
  ]);
}
