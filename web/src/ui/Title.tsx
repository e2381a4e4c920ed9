import { isolated } from "../i18n/names";

/** Names the page in its tab and in the browser's history. If several are rendered, the last to appear counts. */
export function Title({ children }: { children: string }) {
  return <title>{`${isolated(children)} · Baize`}</title>;
}
