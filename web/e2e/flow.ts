import type { Locator, Page } from "@playwright/test";

/** The graph editor on someone's page. A node is found by the sentence that it reads as, or by a pattern. */
export class Graph {
  readonly canvas: Locator;
  readonly nodes: Locator;
  /** The tools and the form for the picked node. */
  readonly panel: Locator;
  readonly functions: Locator;

  constructor(readonly page: Page) {
    this.canvas = page.getByRole("application", { name: /^Flow of/ });
    this.nodes = this.canvas.getByRole("group");
    this.panel = page.getByRole("region", { name: "Picked node" });
    this.functions = page.getByRole("navigation", { name: "Functions" });
  }

  node = (name: string | RegExp) => this.canvas.getByRole("group", { name, exact: true });
  field = (label: string) => this.panel.getByLabel(label, { exact: true });
  tool = (name: string) => this.panel.getByRole("button", { name, exact: true });
  option = (title: string) =>
    this.page
      .getByRole("dialog")
      .getByRole("option")
      .filter({ has: this.page.getByText(title, { exact: true }) })
      .first();

  /** The + on a wire that leaves a node. */
  plus(where: "after" | "inside" | "otherwise", node: string) {
    return this.canvas.getByRole("button", { name: `Add ${where}: ${node}` });
  }

  /** Clicks a node's icon, since its sentence may have a link in it. */
  pick(name: string | RegExp, modifiers: "Shift"[] = []) {
    return this.node(name).click({ position: { x: 19, y: 19 }, modifiers });
  }

  open(name: string) {
    return this.functions.getByRole("button").getByText(name, { exact: true }).click();
  }

  /** Adds what the palette has by some title. */
  async add(where: "after" | "inside" | "otherwise", node: string, title: string) {
    await this.plus(where, node).click();
    await this.option(title).click();
  }

  async drag(node: Locator, to: Locator) {
    const [from, target] = [await boxOf(node), await boxOf(to)];
    await this.sweep([from.x + 19, from.y + 19], [target.x + 12, target.y + 12]);
  }

  /** Picks all from one node to another, by dragging a box round them. */
  async box(first: string, last: string) {
    const [top, bottom] = [await boxOf(this.node(first)), await boxOf(this.node(last))];
    await this.page.keyboard.down("Shift");
    await this.sweep([top.x + 500, top.y - 5], [bottom.x - 10, bottom.y + bottom.height + 5]);
    await this.page.keyboard.up("Shift");
  }

  private async sweep(from: [number, number], to: [number, number]) {
    const { mouse } = this.page;
    await mouse.move(...from);
    await mouse.down();
    await mouse.move(...to, { steps: 4 });
    await mouse.up();
  }

  /** The sentences of the nodes in view, from the top. */
  sentences() {
    return this.nodes.evaluateAll((nodes) => nodes.map((node) => node.ariaLabel));
  }
}

async function boxOf(element: Locator) {
  const box = await element.boundingBox();
  if (!box) throw new Error(`${element} is not shown`);
  return box;
}
