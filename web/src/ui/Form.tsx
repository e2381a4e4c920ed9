import type { ReactNode } from "react";
import { ErrorNotice } from "./ErrorNotice";
import { useTask } from "./useTask";

type Props = {
  submitLabel: string;
  /** Gets a function that reads a field by name. Whatever it throws is shown in the form. */
  onSubmit: (field: (name: string) => string) => Promise<unknown>;
  /** For a form that is not the main thing on its page. */
  plain?: boolean;
  children?: ReactNode;
};

export function Form({ submitLabel, onSubmit, plain, children }: Props) {
  const task = useTask();
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        const fields = new FormData(event.currentTarget);
        task.run(() => onSubmit((name) => String(fields.get(name) ?? "")));
      }}
    >
      {children}
      <button type="submit" className={plain ? undefined : "primary"} disabled={task.busy}>
        {submitLabel}
      </button>
      <ErrorNotice error={task.error} />
    </form>
  );
}
