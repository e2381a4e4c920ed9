import { type SubmitEvent, useState } from "react";
import { useTranslation } from "react-i18next";
import { Dialog } from "../../../ui/Dialog";
import { Field } from "../../../ui/Field";
import { AddButton, Choice } from "../controls";
import { toName } from "../naming/rename";
import type { Column } from "./rows";

type Props = { taken: (string | undefined)[]; onAdd: (column: Column) => void };

/** Asks for the name and kind of a new property. */
export function AddProperty({ taken, onAdd }: Props) {
  const { t } = useTranslation();
  const [draft, setDraft] = useState<Column>();
  const name = toName(draft?.name ?? "");
  const refusal = !name ? t("parts.notAName") : [...taken, "copies"].includes(name) ? t("parts.nameTaken") : undefined;

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (!draft || !name || refusal) return;
    onAdd({ name, kind: ["title", "text", "picture"].includes(name) ? "text" : draft.kind });
    setDraft(undefined);
  }

  return (
    <>
      <AddButton onClick={() => setDraft({ name: "", kind: "number" })}>{t("parts.addProperty")}</AddButton>
      {draft && (
        <Dialog title={t("parts.newProperty")} onClose={() => setDraft(undefined)}>
          <form className="stack" onSubmit={submit}>
            <Field
              ref={focusFirst}
              label={t("parts.name")}
              hint={(draft.name && refusal) || t("parts.propertyHint")}
              dir="auto"
              value={draft.name}
              onChange={(event) => setDraft({ ...draft, name: event.target.value })}
            />
            <Choice
              label={t("parts.kind")}
              value={draft.kind}
              choices={(["number", "text", "truth"] as const).map((kind) => [kind, t(`parts.kind-${kind}`)])}
              onChange={(kind) => setDraft({ ...draft, kind })}
            />
            <button type="submit" className="primary" disabled={Boolean(refusal)}>
              {t("parts.add")}
            </button>
          </form>
        </Dialog>
      )}
    </>
  );
}

/** React's autoFocus comes before the dialog is shown, and sets no attribute for the browser to find then. */
function focusFirst(input: HTMLInputElement | null) {
  input?.setAttribute("autofocus", "");
}
