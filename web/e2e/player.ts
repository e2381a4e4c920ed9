import { readFileSync } from "node:fs";
import { Remote } from "./remote";
import { Seat } from "./seat";
import { type RuleFile, Studio } from "./studio";
import { publish } from "./tables";

type RoomSettings = { seconds?: number; password?: string; takeover?: boolean };

/** A person who also finds their way to the table. */
export class Player extends Seat {
  /** Follows a room's link as a stranger, and gives their name. */
  async arrive(url: string) {
    await this.page.goto(url);
    await this.page.getByLabel("Nickname").fill(this.name);
  }

  /** Takes a seat by a room's link, as a stranger. */
  async join(url: string) {
    await this.arrive(url);
    await this.button("Join").click();
  }

  get seats() {
    return this.page.getByRole("list", { name: "Seats" }).getByRole("listitem");
  }

  get chat() {
    return this.page.getByRole("log", { name: "Messages" }).getByRole("paragraph");
  }

  async say(text: string) {
    await this.page.getByLabel("Your message").fill(text);
    await this.page.keyboard.press("Enter");
  }

  /** Goes by way of the studio to the page of a new game. A WildCard file, which has no name, can be given one. */
  async publish(file: RuleFile, name?: string) {
    const studio = new Studio(this);
    await studio.import(file);
    if (name) await studio.name.fill(name);
    await studio.publish();
  }

  /** Goes to the page of a new game, published from a file of rule text by the API, which is much quicker. */
  async own(path: string) {
    const id = await publish(new Remote(this.page.request), { name: undefined, design: readFileSync(path, "utf8") });
    await this.page.goto(`/games/${id}`);
  }

  async chooseHearts() {
    await this.heading("Hearts").click();
  }

  /** Starts a match against bots from the list of games. */
  async playNow(game: string) {
    await this.choose(game, "Play now");
  }

  /** Presses one of a game's buttons in the list of games. */
  async choose(game: string, name: string) {
    await this.page.getByRole("listitem", { name: game, exact: true }).getByRole("button", { name }).click();
  }

  /** Does something that the page asks about first, and gives the question. */
  async confirming(act: () => Promise<void>) {
    const [dialog] = await Promise.all([this.page.waitForEvent("dialog"), act()]);
    return dialog.message();
  }

  /** Opens a room from a game's page, and gives the link to share. */
  async openRoom({ seconds = 300, password = "", takeover = false }: RoomSettings = {}) {
    await this.page.getByLabel("Time for a move").selectOption(String(seconds));
    await this.page.getByLabel("If a player leaves").selectOption(takeover ? "A bot takes over" : "The match ends");
    await this.page.getByLabel("Room password").fill(password);
    await this.button("Open a room").click();
    return this.page.getByLabel("Link to this room").inputValue();
  }

  /** Opens a room from a game's page, brings visitors in by its link, and starts a match. */
  async host(friends: Player[], settings?: RoomSettings) {
    await this.button("Open a room").waitFor();
    const seats = this.page.getByLabel("Number of players"); // only where the rules leave a choice
    if (await seats.isVisible()) await seats.selectOption(String(friends.length + 1));
    const link = await this.openRoom(settings);
    for (const friend of friends) await friend.join(link);
    await this.button("Start").click();
    return link;
  }
}
