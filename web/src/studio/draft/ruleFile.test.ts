import { expect, test, vi } from "vitest";
import { readRuleFile } from "./ruleFile";

vi.mock("i18next", () => ({ t: (key: string) => key }));

const text = 'game("走", players = 2)\r\ndef main():\r\n    pass\r\n';
const read = (bytes: BlobPart) => readRuleFile(new File([bytes], "a.star"));

test("a file reads the same whatever its byte-order mark and encoding", async () => {
  const windows = `\ufeff${text}`;
  const units = (littleEndian: boolean) =>
    Uint8Array.from(
      [...windows].flatMap((letter) => {
        const [high, low] = [letter.charCodeAt(0) >> 8, letter.charCodeAt(0) & 255];
        return littleEndian ? [low, high] : [high, low];
      }),
    );
  for (const saved of [text, windows, units(true), units(false)]) {
    expect(await read(saved)).toBe(text);
  }
});

test.for<[string, BlobPart, string]>([
  ["in a legacy encoding", new Uint8Array([0x23, 0xc5, 0xc6]), "studio.unreadable"],
  ["of UTF-16 with no mark", new Uint8Array([0x67, 0, 0x61, 0]), "studio.unreadable"],
  ["of rich text", "{\\rtf1\\ansi game}", "studio.unreadable"],
  ["of blank lines", "\ufeff\r\n ", "studio.fileEmpty"],
  ["that is too large", "#".repeat((2 << 20) + 1), "studio.fileTooLarge"],
])("a file %s is refused rather than garbled", async ([, bytes, reason]) => {
  await expect(read(bytes)).rejects.toThrow(reason);
});
