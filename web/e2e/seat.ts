import { expect, type Locator, type Page } from "@playwright/test";

/** The part of a card that the next one leaves showing. */
export const corner = { position: { x: 14, y: 24 } };

/** One person's page at a table, found and worked as they would: by roles and the words on it. */
export class Seat {
  constructor(
    readonly name: string,
    readonly page: Page,
  ) {}

  button = (name: string) => this.page.getByRole("button", { name, exact: true });
  link = (name: string) => this.page.getByRole("link", { name, exact: true });
  heading = (name: string) => this.page.getByRole("heading", { name, exact: true });
  region = (name: string) => this.page.getByRole("region", { name, exact: true });

  get alert() {
    return this.page.getByRole("alert");
  }
  get prompt() {
    return this.region("Your turn");
  }
  get result() {
    return this.region("Result");
  }
  get moves() {
    return this.region("Latest moves").getByRole("listitem");
  }
  get hand() {
    return this.region(this.name).locator(".playing-card");
  }
  get offered() {
    return this.region(this.name).locator(".playing-card[aria-pressed]");
  }

  async cards() {
    await this.hand.first().waitFor();
    return this.hand.evaluateAll((cards) =>
      cards.map((card) => card.ariaLabel ?? card.firstElementChild?.ariaLabel ?? ""),
    );
  }

  /** Picks some of the cards on offer. */
  async pick(...places: number[]) {
    for (const place of places) await this.offered.nth(place).click(corner);
  }

  /** Plays the first cards on offer, and waits until they have been taken. */
  async play(count = 1, action?: string) {
    await this.pick(...Array(count).keys());
    await this.submit(action);
  }

  async submit(action = "Play") {
    const prompt = await this.prompt.elementHandle();
    await this.button(action).click();
    await prompt?.waitForElementState("hidden");
  }
}

/** Clicks where an element is, without the wait for it to come to rest, which adds up over a whole match. */
export async function click(target: Locator, position = { x: 12, y: 12 }) {
  const { x = 0, y = 0 } = (await target.boundingBox()) ?? {};
  await target.page().mouse.click(x + position.x, y + position.y);
}

/** The prompt, found without reading the role and name of all that is on the page, which also adds up. */
const promptOf = ({ page }: Seat) => page.locator("[data-prompt]");

/** Has whoever is asked play a card, so many times over. */
export async function playTurns(players: Seat[], turns: number) {
  for (let turn = 0; turn < turns; turn++) {
    const player = await asked(players);
    const prompt = await promptOf(player).elementHandle();
    await click(player.page.locator("[data-card][aria-pressed]").first(), corner.position);
    await click(promptOf(player).locator("[data-action] button", { hasText: "Play" }));
    await prompt?.waitForElementState("hidden");
  }
}

export async function asked<Who extends Seat>(players: Who[]) {
  let found: Who | undefined;
  async function look() {
    const prompted = await Promise.all(players.map((player) => promptOf(player).isVisible()));
    found = players[prompted.indexOf(true)];
    return found?.name;
  }
  await expect.poll(look, { message: "someone is asked to move", intervals: [25] }).toBeDefined();
  return found as Who;
}
