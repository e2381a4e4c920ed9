import { execFile } from "node:child_process";
import { copyFileSync, mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { Server } from "../../e2e/server.ts";

const folder = resolve(import.meta.dirname, "..");
const modules = resolve(folder, "../node_modules");

test("another project installs the package, checks the example's types, and plays a match with it", async () => {
  using project = mkdtempDisposableSync(join(tmpdir(), "baize-client-"));
  const run = async (command: string, ...args: string[]) =>
    (await promisify(execFile)(command, args, { cwd: project.path })).stdout.trim();
  const server = await Server.start();
  onTestFinished(() => server.remove());

  writeFileSync(join(project.path, "package.json"), '{"type": "module"}');
  const archive = await run("npm", "pack", "--silent", folder);
  // The app's copies stand in for the registry's.
  const others = ["openapi-fetch", "@types/node"].map((name) => join(modules, name));
  await run("npm", "install", "--offline", "--ignore-scripts", `./${archive}`, ...others);
  copyFileSync(join(project.path, "node_modules/@baize-games/client/example.ts"), join(project.path, "example.ts"));

  await run(join(modules, ".bin/tsc"), "--noEmit", "--module", "nodenext", "--types", "node", "example.ts");
  const output = await run("node", "example.ts", server.url);
  expect(output).toMatch(/^Ann: .*\nThe match is completed\.\n\d\. Ann: -?\d+\n/ms);
});
