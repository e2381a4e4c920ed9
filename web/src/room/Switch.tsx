import { useId, useState } from "react";
import { ErrorNotice } from "../ui/ErrorNotice";
import { useTask } from "../ui/useTask";

type Props = { label: string; hint: string; on: boolean; onChange: (on: boolean) => Promise<unknown> };

/** A setting that takes effect as it is flipped. It flips back, and says why, if that is refused. */
export function Switch({ label, hint, on, onChange }: Props) {
  const id = useId();
  const task = useTask();
  const [asked, setAsked] = useState<boolean>();
  if (asked !== undefined && !task.busy && (asked === on || task.error)) setAsked(undefined);
  return (
    <div className="switch">
      <input
        id={id}
        type="checkbox"
        checked={asked ?? on}
        aria-describedby={`${id}-hint`}
        onChange={({ target: { checked } }) => {
          setAsked(checked);
          task.run(() => onChange(checked));
        }}
      />
      <label htmlFor={id}>{label}</label>
      <p id={`${id}-hint`} className="muted">
        {hint}
      </p>
      <ErrorNotice error={task.error} />
    </div>
  );
}
