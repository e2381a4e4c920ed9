import { type ReactNode, useId } from "react";
import { ErrorNotice } from "../../ui/ErrorNotice";
import { useTask } from "../../ui/useTask";

type Props = {
  /** Without it, the button submits its form. */
  onClick?: () => unknown;
  /** Why it cannot be done now. */
  bar?: string | false;
  /** What it costs or brings, said while nothing bars it. */
  hint?: ReactNode;
  /** What it is done to, for those who hear the button without its row. */
  about?: string;
  primary?: boolean;
  /** Its form is being sent. */
  busy?: boolean;
  children: string;
};

/** A button that is never unavailable without saying why. It keeps the focus when it becomes so. */
export function Deed({ onClick, bar, hint, about, primary, busy, children }: Props) {
  const id = useId();
  const task = useTask();
  const note = bar || hint;
  const off = Boolean(bar) || busy || task.busy;
  return (
    <div className="deed">
      <button
        type={onClick ? "button" : "submit"}
        className={primary && !bar ? "primary" : undefined}
        aria-label={about && `${children}: ${about}`}
        aria-disabled={off}
        aria-describedby={note ? id : undefined}
        onClick={(event) => {
          if (off) event.preventDefault();
          else if (onClick) task.run(async () => onClick());
        }}
      >
        {children}
      </button>
      {note && (
        <span id={id} className="muted">
          {note}
        </span>
      )}
      <ErrorNotice error={task.error} />
    </div>
  );
}
