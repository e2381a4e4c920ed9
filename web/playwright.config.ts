import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "e2e",
  testMatch: process.env.BENCH ? "*.bench.ts" : "*.spec.ts",
  reporter: "list",
  workers: process.env.BENCH ? 1 : 2,
  fullyParallel: true,
  // Only a failing test waits this long, so these allow for a very busy machine.
  timeout: 240_000,
  expect: { timeout: 20_000 },
  use: {
    actionTimeout: 20_000,
    locale: "en-GB",
    viewport: { width: 1280, height: 800 },
    // Without a graphics card, motion takes most of the time. One test turns it on.
    contextOptions: { reducedMotion: "reduce" },
    screenshot: "only-on-failure",
    launchOptions: { executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] },
  },
});
