// Lays a function out from its structure alone, so a design holds no positions.
//
// The flow runs down a spine through the icons at the left of the nodes. What an if or a loop holds is indented, as in
// an outline, and so a graph is never more than two columns wide, however long its chains of else-ifs.

import type { Rect, XYPosition } from "@xyflow/react";
import { idOf, type Slot } from "../design/tree";
import type { Statement } from "../design/types";
import { elseIf } from "./tree";

export type Size = { width: number; height: number };

export type Wire = {
  points: XYPosition[];
  arrow?: boolean;
  /** A way back to the top of a loop, or a way that play never takes. */
  dashed?: boolean;
  label?: "yes" | "no";
  /** Where a node that is put on this wire goes. */
  slot?: Slot;
  /** The statement before its slot, if there is one. */
  after?: string;
};

export type Layout = {
  /** By id, in reading order. */
  boxes: Map<string, Rect>;
  /** Around each loop, by its id. */
  frames: Map<string, Rect>;
  wires: Wire[];
  size: Size;
};

export type Style = {
  sizeOf: (id: string) => Size;
  /** Whether play never goes on from a statement to the next. */
  stops: (statement: Statement) => boolean;
  /** Whether the two branches of an if may stand side by side. */
  roomy: boolean;
  /** Whether wires need room for their buttons. */
  editable: boolean;
};

/** The ids of the nodes that open and close a function. A statement's id has no space. */
export const start = "the start";
export const finish = "the finish";

const spine = 20;
const indent = 64;
const margin = 14;
const bend = 10;

/** Where a wire's button is, and its label beside that. */
export const anchorOf = ({ points: [first] }: Wire) => ({ x: first?.x ?? 0, y: (first?.y ?? 0) + 15 });

/** What has been laid out so far: how far it reaches, and whether a wire leaves its foot. */
type Extent = { right: number; bottom: number; open: boolean };
type Branch = Omit<Slot, "index">;

export function layOut(flow: string, body: Statement[], { sizeOf, stops, roomy, editable }: Style): Layout {
  const boxes = new Map<string, Rect>();
  const frames = new Map<string, Rect>();
  const wires: Wire[] = [];

  const down = (x: number, from: number, to: number) => [
    { x: x + spine, y: from },
    { x: x + spine, y: to },
  ];

  function box(id: string, x: number, y: number): Extent {
    const size = sizeOf(id);
    boxes.set(id, { x, y, ...size });
    return { right: x + size.width, bottom: y + size.height, open: true };
  }

  function block(statements: Statement[], branch: Branch, x: number, y: number, label?: Wire["label"]): Extent {
    let last: Extent = { right: x + indent, bottom: y, open: true };
    let right = last.right;
    let after: string | undefined;
    for (const [index, statement] of statements.entries()) {
      const named = index === 0 ? label : undefined;
      const top = last.bottom + (editable || named ? 36 : 22);
      const slot = { ...branch, index };
      wires.push({ points: down(x, last.bottom, top), arrow: true, dashed: !last.open, label: named, slot, after });
      after = idOf(statement);
      last = place(statement, x, top);
      right = Math.max(right, last.right);
    }
    if (!last.open) return { ...last, right };
    const bottom = last.bottom + (editable || statements.length === 0 ? 26 : 4);
    const slot = { ...branch, index: statements.length };
    wires.push({ points: down(x, last.bottom, bottom), label: after ? undefined : label, slot, after });
    return { right, bottom, open: true };
  }

  function place(statement: Statement, x: number, y: number): Extent {
    if (statement.kind === "loop") return loop(statement, x, y);
    if (statement.kind !== "if") return { ...box(idOf(statement), x, y), open: !stops(statement) };
    const plain = statement.else?.length && !forks(statement.body) && !forks(statement.else) && !elseIf(statement);
    return roomy && plain ? fork(statement, x, y) : ladder(statement, x, y);
  }

  const within = (statement: Statement, branch: Slot["branch"]) => ({ flow, parent: idOf(statement), branch });

  function loop(statement: Statement, x: number, y: number): Extent {
    const head = box(idOf(statement), x, y);
    const inside = block(statement.body ?? [], within(statement, "body"), x + 36, head.bottom);
    const foot = inside.bottom + bend;
    if (inside.open) {
      const points = [...down(x + 36, inside.bottom, foot), ...down(x, foot, head.bottom)];
      wires.push({ points, arrow: true, dashed: true });
    }
    const right = Math.max(head.right, inside.right + margin);
    const bottom = inside.open ? foot + margin : inside.bottom + margin;
    boxes.set(idOf(statement), { x, y, width: right - x, height: head.bottom - y });
    frames.set(idOf(statement), { x, y, width: right - x, height: bottom - y });
    return { right, bottom, open: !stops(statement) };
  }

  /** An if and its else-ifs, one under another on the spine. Their branches meet again by a rail at the right. */
  function ladder(first: Statement, x: number, y: number): Extent {
    const exits: number[] = [];
    let [rung, top, right] = [first, y, x];
    for (;;) {
      const test = box(idOf(rung), x, top);
      const yes = block(rung.body ?? [], within(rung, "body"), x + indent, test.bottom, "yes");
      const next = elseIf(rung);
      const rest = rung.else ?? [];
      const foot = yes.bottom + (yes.open ? bend : 4);
      right = Math.max(right, test.right, yes.right);
      top = rest.length ? foot + margin : foot;
      const slot = { ...within(rung, "else"), index: 0 };

      if (next) {
        wires.push({ points: down(x, test.bottom, top), arrow: true, label: "no", slot });
        if (yes.open) exits.push(yes.bottom);
        rung = next;
        continue;
      }
      if (rest.length === 0) {
        wires.push({ points: down(x, test.bottom, foot), label: "no", slot });
        if (yes.open) wires.push({ points: [...down(x + indent, yes.bottom, foot), ...down(x, foot, foot + bend)] });
        return rail(exits, x, { right, bottom: foot, open: true });
      }
      if (yes.open) exits.push(yes.bottom);
      const lead = wires.length;
      const no = block(rest, within(rung, "else"), x, foot - margin, "no");
      wires[lead]?.points.splice(0, 1, { x: x + spine, y: test.bottom });
      return rail(exits, x, { ...no, right: Math.max(right, no.right) });
    }
  }

  function rail(exits: number[], x: number, inside: Extent): Extent {
    if (exits.length === 0) return inside;
    const right = inside.right + margin;
    const bottom = inside.bottom + margin;
    for (const y of exits) {
      const around = [y + bend, bottom].map((y) => ({ x: right, y }));
      wires.push({ points: [...down(x + indent, y, y + bend), ...around, ...down(x, bottom, bottom + bend)] });
    }
    if (inside.open) wires.push({ points: down(x, inside.bottom, bottom) });
    return { right, bottom, open: true };
  }

  /** An if with its two branches side by side. */
  function fork(statement: Statement, x: number, y: number): Extent {
    const test = box(idOf(statement), x, y);
    const yes = block(statement.body ?? [], within(statement, "body"), x, test.bottom, "yes");
    const column = Math.max(yes.right + 2 * margin, test.right);
    const middle = (y + test.bottom) / 2;
    wires.push({ points: [{ x: test.right, y: middle }, ...down(column, middle, test.bottom)] });
    const no = block(statement.else ?? [], within(statement, "else"), column, test.bottom, "no");
    const open = yes.open || no.open;
    const bottom = Math.max(yes.bottom, no.bottom) + (yes.open && no.open ? bend : open ? margin : 0);
    if (yes.open) wires.push({ points: down(x, yes.bottom, bottom) });
    if (no.open) wires.push({ points: [...down(column, no.bottom, bottom), ...down(x, bottom, bottom + bend)] });
    return { right: no.right, bottom, open };
  }

  const head = box(start, 0, 0);
  let all = block(body, { flow, branch: "body" }, 0, head.bottom);
  if (all.open) {
    const top = all.bottom + (editable ? bend : 18);
    wires.push({ points: down(0, all.bottom, top), arrow: true });
    const foot = box(finish, 0, top);
    all = { ...foot, right: Math.max(all.right, foot.right) };
  }
  return { boxes, frames, wires, size: { width: Math.max(head.right, all.right), height: all.bottom } };
}

/** Whether some if in a block has two branches. */
function forks(block: Statement[] = []): boolean {
  return block.some((statement) => statement.else?.length || forks(statement.body));
}
