// Copied nodes are kept in the browser's storage. Unlike the system's clipboard, that can be read without asking, so
// the palette can offer to paste, on a phone too. It reaches every draft in every tab.

import type { Statement } from "../design";

const key = "copied nodes";

/** Reports whether there was room for them. */
export function copyNodes(statements: Statement[]) {
  try {
    localStorage.setItem(key, JSON.stringify(statements));
    return true;
  } catch {
    return false;
  }
}

export function copiedNodes(): Statement[] {
  return JSON.parse(localStorage.getItem(key) ?? "[]");
}
