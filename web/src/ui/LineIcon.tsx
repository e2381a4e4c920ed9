/** A decorative drawing: an SVG path in a box of 24 by 24, stroked in the colour of the text. */
export function LineIcon({ path }: { path: string }) {
  return (
    <svg className="line-icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}
