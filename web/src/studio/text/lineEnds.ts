import type { ChangeSet } from "@codemirror/state";

// The editor's document has no byte-order mark, and one character between lines. These keep a file's own bytes.

const mark = "\uFEFF";

/** A file's text as the editor holds it. */
export function plain(file: string) {
  return file.slice(file.startsWith(mark) ? 1 : 0).replace(/\r\n?/g, "\n");
}

/** Makes the editor's changes to the file. New lines end as its first one does; all else stays as it was. */
export function edited(file: string, changes: ChangeSet) {
  const lineEnd = /\r\n?|\n/.exec(file)?.[0] ?? "\n";
  let inFile = file.startsWith(mark) ? 1 : 0;
  let inEditor = 0;
  const seek = (position: number) => {
    for (; inEditor < position; inEditor++) inFile += file.startsWith("\r\n", inFile) ? 2 : 1;
    return inFile;
  };
  let result = "";
  let copied = 0;
  changes.iterChanges((from, to, _newFrom, _newTo, inserted) => {
    result += file.slice(copied, seek(from)) + inserted.sliceString(0, undefined, lineEnd);
    copied = seek(to);
  });
  return result + file.slice(copied);
}

/** The one replacement that turns a document into another, so that the cursor stays where it can. */
export function difference(before: string, after: string) {
  const shortest = Math.min(before.length, after.length);
  let from = 0;
  while (from < shortest && before[from] === after[from]) from++;
  let tail = 0;
  while (tail < shortest - from && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) };
}
