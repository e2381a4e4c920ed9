import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vitest/config";

// `npm run dev` serves the app with hot reloading, in front of `make run`.
const server = { target: `http://${process.env.BAIZE_ADDR ?? "127.0.0.1:3000"}`, ws: true };

// The pose model needs a classic worker, where the `export {}` that is left of its type imports would be an error.
const classicWorkers: Plugin = {
  name: "classic-workers",
  apply: "serve",
  transform: { filter: { id: /\?worker_file&type=classic/ }, handler: (code) => code.replace("export {};", "") },
};

export default defineConfig({
  // Every address is relative to the page's <base>, the one place that says where the app is mounted.
  base: "./",
  plugins: [react(), classicWorkers],
  build: {
    // React Flow has a directive for the React compiler, which means nothing once it is bundled.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
  server: { proxy: { "/api": server, "/model": server, "/static": server, "/ws": server } },
  test: {
    include: ["{src,e2e,client/test}/**/*.test.ts"],
    reporters: "verbose",
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
