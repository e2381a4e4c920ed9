import { ChangeSet } from "@codemirror/state";
import { expect, test } from "vitest";
import { difference, edited, plain } from "./lineEnds";

test("an edit leaves a file's mark and its other line ends as they were", () => {
  const file = "\uFEFFa\r\nb\nc\rd\r\n";
  const changes = [
    { from: 0, insert: "x\n" },
    { from: 4, to: 5, insert: "y" },
  ];
  expect(edited(file, ChangeSet.of(changes, plain(file).length))).toBe("\uFEFFx\r\na\r\nb\ny\rd\r\n");
});

test("the difference between two texts turns one into the other, and spares what they share", () => {
  const texts = ["", "a", "aa", "aba", "abba", "b\na", "ab\nab"];
  for (const before of texts) {
    for (const after of texts) {
      const { from, to, insert } = difference(before, after);
      expect(before.slice(0, from) + insert + before.slice(to)).toBe(after);
    }
  }
  expect(difference("deal(deck, 5)", "deal(deck, 13)")).toEqual({ from: 11, to: 12, insert: "13" });
});
