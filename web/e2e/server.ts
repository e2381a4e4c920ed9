import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";

const repository = resolve(import.meta.dirname, "../..");

export const binary = join(repository, "bin/baize");

/** The built binary, serving from an empty data folder on a free loopback port. */
export class Server {
  readonly data = mkdtempSync(join(tmpdir(), "baize-"));
  private killProcess = async () => {};

  private constructor(
    private readonly address: string,
    private readonly flags: string[],
  ) {}

  static async start(...flags: string[]) {
    const server = new Server(`127.0.0.1:${await freePort()}`, flags);
    await server.run();
    return server;
  }

  get url() {
    return `http://${this.address}`;
  }

  /** Starts the process, with the address and data it had before, and waits until it is ready. */
  async run() {
    const flags = ["--addr", this.address, "--data", this.data, "--no-rate-limits", "--grace", "0", "--bot-pause", "0"];
    const child = spawn(binary, ["serve", ...flags, ...this.flags]);
    const exited = once(child, "close");
    let output = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (text) => {
        output += text;
      });
    }
    this.killProcess = async () => {
      child.kill("SIGKILL");
      await exited;
    };
    while (!(await fetch(`${this.url}/healthz`).catch(() => null))?.ok) {
      if (child.exitCode !== null) throw new Error(`The server exited:\n${output}`);
      await setTimeout(50);
    }
  }

  kill() {
    return this.killProcess();
  }

  async remove() {
    await this.kill();
    rmSync(this.data, { recursive: true });
  }
}

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), "close");
  return port;
}

/** The path of a short game with no shuffle, whose prompts take every kind of answer. */
export const market = join(import.meta.dirname, "games/market.star");

/** The path of a game with what no bundled one has: pieces, dice, a race, a peek, a team's zone and wild runs. */
export const fair = join(import.meta.dirname, "games/fair.star");

/** The path of a game whose second player has a second for each of their first two moves. */
export const hurry = join(import.meta.dirname, "games/hurry.star");

/** The ids of the bundled games. */
export const bundled = readdirSync(join(repository, "games"), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name);

/**
 * The path of a WildCard sample. Those belong to other people, so they live in a folder called shared beside the
 * repository. Without it the test is skipped, or fails when CI is set.
 */
export function sample(name: string, skip: (reason: string) => void) {
  const path = resolve(repository, "../shared/wildcard/rules", name);
  if (!existsSync(path)) {
    const reason = `${path} is missing`;
    if (process.env.CI) throw new Error(reason);
    console.warn(`Skipping a test: ${reason}.`);
    skip(reason);
  }
  return path;
}
