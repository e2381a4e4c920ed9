import { type ComponentProps, type ReactNode, useId } from "react";

type Labelled = { label: string; hint?: string };

export function Field({ label, hint, ...input }: Labelled & ComponentProps<"input">) {
  return (
    <Control label={label} hint={hint}>
      {(ids) => <input {...ids} {...input} />}
    </Control>
  );
}

export function Select({ label, hint, ...select }: Labelled & ComponentProps<"select">) {
  return (
    <Control label={label} hint={hint}>
      {(ids) => <select {...ids} {...select} />}
    </Control>
  );
}

export function TextArea({ label, hint, ...textarea }: Labelled & ComponentProps<"textarea">) {
  return (
    <Control label={label} hint={hint}>
      {(ids) => <textarea dir="auto" {...ids} {...textarea} />}
    </Control>
  );
}

type Props = Labelled & { children: (ids: { id: string; "aria-describedby"?: string }) => ReactNode };

function Control({ label, hint, children }: Props) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, "aria-describedby": hint && `${id}-hint` })}
      {hint && (
        <p id={`${id}-hint`} className="muted">
          {hint}
        </p>
      )}
    </div>
  );
}
