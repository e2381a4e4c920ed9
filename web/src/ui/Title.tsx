/** Names the page in its tab and in the browser's history. If several are rendered, the last to appear counts. */
export function Title({ children }: { children: string }) {
  return <title>{`\u2068${children}\u2069 · Baize`}</title>;
}
