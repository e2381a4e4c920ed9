import type { ComponentProps, ReactNode } from "react";
import { ErrorNotice } from "../../ui/ErrorNotice";
import { useTask } from "../../ui/useTask";
import { Deed } from "./Deed";

type Props = Pick<ComponentProps<typeof Deed>, "bar" | "hint" | "primary"> & {
  label: string;
  onSubmit: () => Promise<unknown>;
  children: ReactNode;
};

/** Some fields, side by side, and the Deed that submits them. */
export function DeedForm({ label, onSubmit, children, ...deed }: Props) {
  const task = useTask();
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        task.run(onSubmit);
      }}
    >
      <div className="fields">{children}</div>
      <Deed {...deed} busy={task.busy}>
        {label}
      </Deed>
      <ErrorNotice error={task.error} />
    </form>
  );
}
