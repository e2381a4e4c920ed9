import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import type { Wire } from "../src/api/client";
import { expectAccessible } from "./accessible";
import { Remote } from "./remote";
import type { Seat } from "./seat";

/** The path of a rule file, or its name and contents. */
export type RuleFile = string | { name: string; text: string | Buffer };

type Tab = "Parts" | "Flow" | "Text" | "Test table" | "Playtest";

/** Someone's page in the studio. Each way to start goes there first, and ends with the editor open. */
export class Studio {
  constructor(private readonly who: Seat) {}

  get page() {
    return this.who.page;
  }
  get name() {
    return this.page.locator(".editor-bar").getByLabel("Name of the game");
  }
  get saveState() {
    return this.page.locator(".editor-save");
  }
  /** The problems in sight: the first, or all after showProblems. */
  get problems() {
    return this.who.region("Problems").getByRole("listitem");
  }
  /** The checker's word on the draft as it is now, such as "No problems". */
  get verdict() {
    return this.page.locator('.editor-problems[data-stale="false"] .editor-verdict');
  }
  get text() {
    return this.pane("Text").getByRole("textbox");
  }
  get dialog() {
    return this.page.getByRole("dialog");
  }
  get draftId() {
    return this.page.url().split("/").at(-1) ?? "";
  }

  pane = (name: Tab) => this.page.getByRole("tabpanel", { name, exact: true });
  tab = (name: Tab) => this.page.getByRole("tab", { name, exact: true }).click();
  showProblems = () => this.who.region("Problems").getByRole("button", { name: "Show all" }).click();
  saved = () => expect(this.saveState).toHaveText("Saved");

  startEmpty = () => this.start(() => this.who.button("New empty game").click());
  startTemplate = (name: string) => this.start(() => this.who.button(name).click());
  import = (file: RuleFile) => this.start(() => this.chooseFile(file));

  fork(game: string, form: "graph" | "text" = "graph") {
    return this.start(async () => {
      await this.who.button("Fork a game").click();
      await this.who.button(game).click();
      if (form === "text") await this.page.getByRole("radio", { name: "As text" }).check();
      await this.who.button("Make my copy").click();
    });
  }

  chooseFile(file: RuleFile) {
    return this.page
      .getByLabel("Rule file")
      .setInputFiles(typeof file === "string" ? file : { ...file, mimeType: "", buffer: Buffer.from(file.text) });
  }

  /** Types at the end of a text draft. */
  async append(text: string) {
    await this.text.press("ControlOrMeta+End");
    await this.page.keyboard.insertText(text);
  }

  /** Puts a file in place of the draft's rules. */
  async replaceWith(file: RuleFile) {
    await this.who.button("Files").click();
    await this.chooseFile(file);
    await expect(this.dialog).toBeHidden();
  }

  /** Presses a button, and gives the file that comes of it. */
  async download(button: string) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.who.button(button).click()]);
    return { name: download.suggestedFilename(), text: await readFile(await download.path(), "utf8") };
  }

  /** What the server holds, once every edit is saved. */
  async source<Source = Wire["Design"]>() {
    await this.saved();
    return (await new Remote(this.page.request).call<Wire["Draft"]>(`rules/drafts/${this.draftId}`)).design as Source;
  }

  /** Opens the dialog and publishes, whatever comes of it. */
  async submit({ listed }: { listed?: boolean } = {}) {
    await this.who.button("Publish").click();
    if (listed !== undefined) {
      await this.dialog.getByLabel("Who can open rooms").selectOption(listed ? "Everyone on this server" : "Only me");
    }
    await this.dialog.getByRole("button", { name: "Publish", exact: true }).click();
  }

  /** Publishes, and goes to the game's page. */
  async publish(options?: { listed?: boolean }) {
    await this.submit(options);
    await this.who.link("Play it").click();
  }

  /** Has axe look at what is on the page, in both themes. */
  async expectAccessible() {
    for (const colorScheme of ["dark", "light"] as const) {
      await this.page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
      // A theme changes nothing but colours.
      await expectAccessible(this.page, colorScheme === "dark" ? "color-contrast" : undefined);
    }
  }

  private async start(how: () => Promise<void>) {
    const link = this.page.getByRole("banner").getByRole("link", { name: "Studio" });
    await ((await link.isVisible()) ? link.click() : this.page.goto("/studio"));
    await how();
    await this.name.waitFor();
  }
}
