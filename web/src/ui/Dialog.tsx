import { type ReactNode, useId } from "react";
import { useTranslation } from "react-i18next";
import "./dialog.css";

type Props = {
  title: string;
  /** Called on Escape, a click outside or the close button. Without it, the dialog must be answered. */
  onClose?: () => void;
  wide?: boolean;
  children: ReactNode;
};

/** A modal dialog, open for as long as it is rendered. The browser keeps the focus in it, and gives it back after. */
export function Dialog({ title, onClose, wide, children }: Props) {
  const { t } = useTranslation();
  const id = useId();
  return (
    <dialog
      ref={show}
      className={wide ? "dialog wide stack" : "dialog stack"}
      aria-labelledby={id}
      closedby={onClose ? "any" : "none"}
      onCancel={(event) => {
        // A file chooser that is dismissed sends the same event.
        if (event.target !== event.currentTarget) return;
        event.preventDefault();
        onClose?.();
      }}
      // A browser may insist on closing it, as at a second Escape.
      onClose={({ currentTarget: dialog }) => {
        if (dialog.open || !dialog.isConnected) return;
        if (onClose) onClose();
        else dialog.showModal();
      }}
    >
      <header>
        <h2 id={id}>{title}</h2>
        {onClose && (
          <button type="button" aria-label={t("app.close")} onClick={onClose}>
            ×
          </button>
        )}
      </header>
      {children}
    </dialog>
  );
}

function show(dialog: HTMLDialogElement) {
  dialog.showModal();
  return () => dialog.close();
}
