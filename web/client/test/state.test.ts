import { expect, test } from "vitest";
import { type Change, reduce, unknown } from "../src/state.ts";
import type { Wire } from "../src/wire.ts";

function after(...changes: Change[]) {
  return changes.reduce(reduce, unknown);
}

function told(type: "game.updated" | "move.accepted", fields: Partial<Wire["Snapshot"]>): Change {
  return { type, data: { sessionId: "a", version: 1, serverTime: 0, ...fields } as Wire["Snapshot"], receivedAt: 0 };
}

test("a reply that was overtaken does not turn the table back", () => {
  expect(after(told("game.updated", { version: 5 }), told("move.accepted", { version: 4 })).match?.version).toBe(5);
});

test("of two snapshots between the same moves, the later one stays", () => {
  const { match } = after(told("game.updated", { serverTime: 20 }), told("move.accepted", { serverTime: 10 }));
  expect(match?.serverTime).toBe(20);
});

test("a match that has ended does not start again", () => {
  const ending = { reason: "abandoned", message: "" } as const;
  expect(after(told("game.updated", { ending }), told("move.accepted", { serverTime: 1 })).match?.ending).toBe(ending);
});

test("a reply from the match before is ignored", () => {
  const { match } = after(told("game.updated", { sessionId: "b" }), told("move.accepted", { version: 9 }));
  expect(match?.sessionId).toBe("b");
});

test("too many tabs stays the reason for a connection that then closes", () => {
  const refusal: Change = { type: "error", data: { code: 429, message: "" }, receivedAt: 0 };
  expect(after(refusal, { type: "link.dropped" }).link).toBe("crowded");
});

test("lines of chat are kept once each and in order, however they come", () => {
  const line = (number: number) => ({ number, playerId: "", username: "", text: "", saidAt: 0 });
  const said = (number: number): Change => ({
    type: "chat.said",
    data: { code: "", line: line(number) },
    receivedAt: 0,
  });
  const { chat } = after(said(3), { type: "chat.sent", line: line(3) }, said(1), said(2));
  expect(chat.map(({ number }) => number)).toEqual([1, 2, 3]);
});
