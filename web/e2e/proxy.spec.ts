import { expect } from "@playwright/test";
import { test } from "./fixtures";
import { startProxy } from "./proxy";

test("pitfall 20: behind a TLS proxy and under a path, all stays on the public address", async ({
  visitor,
  server,
}) => {
  await using proxy = await startProxy(server.url);
  const [ann, bo] = [
    await visitor("Ann", { ignoreHTTPSErrors: true }),
    await visitor("Bo", { ignoreHTTPSErrors: true }),
  ];
  const addresses: string[] = [];
  const missing: string[] = [];
  for (const { page } of [ann, bo]) {
    page.on("request", (request) => addresses.push(request.url()));
    page.on("websocket", (socket) => addresses.push(socket.url().replace(/^ws/, "http")));
    page.on("response", (reply) => reply.status() === 404 && missing.push(reply.url()));
  }

  await ann.page.goto(`${proxy.url}games/kuhn-poker`);
  await ann.button("Open a room").click();
  const link = await ann.page.getByLabel("Link to this room").inputValue();
  expect(link).toBe(`${proxy.url}room/${link.slice(-6)}`);
  await expect(ann.page.getByRole("img", { name: "QR code of the link" })).toBeVisible();
  const buffer = await ann.page.screenshot({ clip: { x: 0, y: 0, width: 32, height: 32 } });
  const file = { name: "me.png", mimeType: "image/png", buffer };
  await expect(await ann.page.request.post(`${proxy.url}api/user/avatar`, { multipart: { file } })).toBeOK();

  await bo.join(link);
  await expect(bo.seats.last()).toHaveText("Bo (you) Ready");
  await expect(bo.seats.locator("img")).toHaveJSProperty("naturalWidth", 32);
  await ann.button("Start").click();
  await expect(bo.hand).toHaveCount(1);

  proxy.passesWebSockets = false;
  await bo.page.reload();
  await expect(bo.page.getByText("No connection to the server")).toBeVisible();
  proxy.passesWebSockets = true;
  await ann.button("Bet").click();
  await bo.button("Fold").click();
  await bo.link("Watch the replay").click();
  await bo.page.reload();
  await expect(bo.region("Bo")).toBeVisible();
  expect(bo.page.url()).toContain(`${proxy.url}history/`);

  expect(addresses.filter((address) => !address.startsWith(proxy.url))).toEqual([]);
  expect(addresses.some((address) => address.startsWith(`${proxy.url}ws?`))).toBe(true);
  expect(missing).toEqual([]);
});
