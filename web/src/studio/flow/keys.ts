import type { KeyboardEvent } from "react";
import { finish, start } from "./layout";
import type { Reading } from "./reading";
import { keyOf, slotsOf } from "./tree";
import type { Cursor } from "./useCursor";
import type { Edits } from "./useEdits";

export type Commands = {
  cursor: Cursor;
  edits: Edits;
  readOnly: boolean;
  /** By id, the statements in reading order. */
  readings: Map<string, Reading>;
  add: () => void;
  inspect: () => void;
  wrap: (kind: "if" | "loop") => void;
};

/** A key with its modifiers, as in "Mod+c" and "Shift+ArrowUp". Mod is Control or Command. */
export function chordOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent) {
  const printed = key.length === 1;
  const held = [(ctrlKey || metaKey) && "Mod", altKey && "Alt", shiftKey && !printed && "Shift"];
  return [...held.filter(Boolean), printed ? key.toLowerCase() : key].join("+");
}

/** What each key does in the graph. */
export function bindings({ cursor, edits, readOnly, readings, add, inspect, wrap }: Commands) {
  const { picked, slot, flow, shown } = cursor;
  const order = [...readings.keys()].filter((id) => id !== finish);
  const at = picked.at(-1);

  function step(by: 1 | -1, extend = false) {
    // From a slot, the way is to the node before it or to the one after that.
    const from = slot ? order.indexOf(cursor.before(slot)) + (by > 0 ? 0 : 1) : order.indexOf(at ?? "");
    const to = from < 0 ? start : order[from + by];
    if (!to) return;
    if (!extend || to === start || at === start) cursor.pick(to);
    else cursor.pickAll(picked.includes(to) ? picked.slice(0, picked.indexOf(to) + 1) : [...picked, to]);
  }

  function stepSlots(by: 1 | -1) {
    const slots = slotsOf(shown.body, { flow, branch: "body" });
    const from = slots.findIndex((each) => slot && keyOf(each) === keyOf(slot));
    const to = slot ? slots[from + by] : by > 0 ? edits.here() : edits.here((found) => found.slot);
    if (to) cursor.goTo(to);
  }

  function open() {
    const { sentence = [], calls = [] } = readings.get(at ?? "") ?? {};
    const [name] = [...sentence.flatMap((piece) => (typeof piece !== "string" && piece.opens) || []), ...calls];
    if (name) cursor.open(name, start);
  }

  const reading = {
    ArrowDown: () => step(1),
    ArrowUp: () => step(-1),
    "Shift+ArrowDown": () => step(1, true),
    "Shift+ArrowUp": () => step(-1, true),
    Home: () => cursor.pick(start),
    End: () => cursor.pick(order.at(-1) ?? start),
    Escape: cursor.clear,
    Enter: inspect,
    o: open,
    "Mod+a": () => cursor.pickAll(order.slice(1)),
    "Mod+c": edits.copy,
  };
  const editing = {
    ArrowRight: () => stepSlots(1),
    ArrowLeft: () => stepSlots(-1),
    "Alt+ArrowDown": () => edits.shift(1),
    "Alt+ArrowUp": () => edits.shift(-1),
    Enter: at ? inspect : add,
    a: add,
    "+": add,
    i: () => wrap("if"),
    l: () => wrap("loop"),
    Delete: edits.erase,
    Backspace: edits.erase,
    "Mod+x": edits.cut,
    "Mod+v": edits.paste,
    "Mod+d": edits.duplicate,
  };
  return new Map<string, () => unknown>(Object.entries(readOnly ? reading : { ...reading, ...editing }));
}
