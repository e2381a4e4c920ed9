import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";

export function Add({ onClick, children }: { onClick: () => void; children: ReactNode }) {
  return (
    <button type="button" className="slight add" onClick={onClick}>
      <span aria-hidden>+</span>
      {children}
    </button>
  );
}

/** Stands in the corner of the group that it removes. */
export function Remove({ name, onClick }: { name: string; onClick: () => void }) {
  const { t } = useTranslation();
  const label = t("fields.remove", { name });
  return (
    <button
      type="button"
      className="slight remove"
      aria-label={label}
      title={label}
      onClick={({ currentTarget }) => {
        // The focus must not go with the group.
        currentTarget
          .closest("fieldset")
          ?.parentElement?.querySelector<HTMLElement>(":scope > .add, :scope > .adders > .add")
          ?.focus();
        onClick();
      }}
    >
      ×
    </button>
  );
}
