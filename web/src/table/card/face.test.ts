import { expect, test } from "vitest";
import type { Wire } from "../../api/client";
import { faceOf } from "./face";

function card(display: Partial<Wire["CardDisplay"]>): Wire["Face"] {
  return { properties: {}, labels: { ...display }, display: { rank: "", suit: "", ...display } };
}

test("only an upload is fetched as a card's picture", () => {
  const upload = "/static/rule-images/ABC234.png";
  expect(faceOf(card({ picture: upload }))).toMatchObject({ image: upload, emoji: "" });
  for (const picture of ["🍎", "https://example.org/a.png", "//example.org/static/a/b.png", "/static/../api/x.png"]) {
    expect(faceOf(card({ picture }))).toMatchObject({ image: undefined, emoji: picture });
  }
});

test("jokers differ in colour, and fan like any other card", () => {
  const jokers = ["black joker", "red joker", "小王", "大王"].map((rank) => card({ rank }));
  expect(jokers.map((joker) => faceOf(joker).red)).toEqual([false, true, false, true]);
  expect(jokers.every((joker) => faceOf(joker).standard)).toBe(true);
});
