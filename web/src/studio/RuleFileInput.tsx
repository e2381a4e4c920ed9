import type { ComponentProps } from "react";
import { useTranslation } from "react-i18next";

/** Takes a rule file of any name, since editors add extensions of their own. It takes the same one again, too. */
export function RuleFileInput({ onChosen, ...input }: ComponentProps<"input"> & { onChosen: (file: File) => void }) {
  const { t } = useTranslation();
  return (
    <input
      type="file"
      aria-label={t("publish.file")}
      onChange={({ currentTarget }) => {
        const file = currentTarget.files?.[0];
        currentTarget.value = "";
        if (file) onChosen(file);
      }}
      {...input}
    />
  );
}
