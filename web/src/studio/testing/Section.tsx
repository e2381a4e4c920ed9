import { type ReactNode, useState } from "react";

type Props = { title: string; open?: boolean; children: ReactNode };

/** A part of a pane that folds away, and costs nothing while it is folded. */
export function Section({ title, open: initially = false, children }: Props) {
  const [open, setOpen] = useState(initially);
  return (
    <details className="testing-section" open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{title}</summary>
      {open && <div className="stack">{children}</div>}
    </details>
  );
}
