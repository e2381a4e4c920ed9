import { useState } from "react";
import { useTranslation } from "react-i18next";
import { clone, find, idOf, insert, move, outermost, remove, type Slot, type Statement, update } from "../design";
import { useStudio } from "../useStudio";
import { copiedNodes, copyNodes } from "./clipboard";
import { start } from "./layout";
import { after, holdsOthers, keyOf, onward, slotsOf, unwrap, wrap } from "./tree";
import type { Cursor } from "./useCursor";

export type Edits = ReturnType<typeof useEdits>;

/** What can be done at the cursor. Each edit is one step of undo, and leaves the cursor where work would go on. */
export function useEdits(cursor: Cursor) {
  const { t } = useTranslation();
  const { design, change } = useStudio();
  const [news, setNews] = useState("");
  const { flow, picked } = cursor;
  const chosen = () => outermost(design, picked);

  /** The slot at the cursor, or else at the end of the function. */
  function here(from = onward): Slot {
    const last = chosen().at(-1);
    if (last) return from(last);
    return cursor.slot ?? { flow, branch: "body", index: picked.includes(start) ? 0 : cursor.shown.body.length };
  }

  function add(slot: Slot, statements: Statement[]) {
    const copies = clone(design, statements);
    change((design) => insert(design, slot, copies));
    return copies;
  }

  function copy() {
    const statements = chosen().map(({ statement }) => statement);
    if (statements.length === 0) return false;
    const done = copyNodes(statements);
    setNews(done ? t("flow.copied", { count: statements.length }) : t("flow.notCopied"));
    return done;
  }

  function erase() {
    const [first] = chosen();
    if (!first) return;
    change((design) => remove(design, picked));
    cursor.goTo(first.slot);
  }

  return {
    /** What to tell of an edit that shows nothing. */
    news,
    forget: () => setNews(""),
    here,
    add,
    copy,
    erase,
    cut: () => copy() && erase(),

    paste() {
      const statements = copiedNodes();
      if (statements.length > 0) cursor.pickAll(add(here(after), statements).map(idOf));
    },

    duplicate() {
      const statements = chosen().map(({ statement }) => statement);
      if (statements.length > 0) cursor.pickAll(add(here(after), statements).map(idOf));
    },

    replace(statement: Statement) {
      const id = idOf(statement);
      // What it holds is taken from the design as it is now, in case the form is an edit behind.
      const edited = ({ body, else: otherwise }: Statement) =>
        holdsOthers(statement) ? { ...statement, body, else: otherwise } : statement;
      change((design) => update(design, id, edited), `node ${id}`);
    },

    move(ids: string[], slot: Slot) {
      change((design) => move(design, ids, slot));
      cursor.pickAll(ids);
    },

    /** Moves the picked nodes by one slot in reading order, which may be into or out of an if or a loop. */
    shift(by: 1 | -1) {
      const edge = chosen().at(by > 0 ? -1 : 0);
      if (!edge) return;
      const slots = slotsOf(cursor.shown.body, { flow, branch: "body" });
      const from = keyOf(by > 0 ? after(edge) : edge.slot);
      const to = slots[slots.findIndex((slot) => keyOf(slot) === from) + by];
      if (to) this.move(picked, to);
    },

    wrap(wrapper: Statement) {
      const [made] = clone(design, [wrapper]);
      if (!made || chosen().length === 0) return false;
      change((design) => wrap(design, picked, made));
      cursor.pick(idOf(made));
      return true;
    },

    unwrap(id: string) {
      const found = find(design, id);
      change((design) => unwrap(design, id));
      if (found) cursor.goTo(found.slot);
    },
  };
}
