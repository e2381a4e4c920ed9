import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Field } from "../../ui/Field";
import { unnamed } from "./scope";

const reserved = new Set(
  `and as assert async await break class continue def del elif else except finally for from global if import in is
  lambda load nonlocal not or pass raise return try while with yield True False None`.split(/\s+/),
);

type Props = { label: string; value: string; onChange: (name: string) => void; taken?: string[]; optional?: boolean };

/** An input for a new name. What cannot be one stays in the input, with the reason, and is not passed on. */
export function NameField({ label, value, onChange, taken = [], optional }: Props) {
  const { t } = useTranslation();
  const [refused, setRefused] = useState<string>();
  const isTaken = (name: string) => reserved.has(name) || (name !== value && taken.includes(name));
  return (
    <Field
      label={label}
      value={refused ?? (optional && value === unnamed ? "" : value)}
      placeholder={optional ? t("fields.optional") : undefined}
      hint={refused === undefined ? undefined : t(isTaken(refused) ? "fields.nameTaken" : "fields.nameInvalid")}
      aria-invalid={refused !== undefined}
      spellCheck={false}
      autoCapitalize="off"
      autoComplete="off"
      onBlur={() => setRefused(undefined)}
      onChange={({ target }) => {
        const name = target.value.replaceAll(" ", "_") || (optional ? unnamed : "");
        const usable = /^[\p{L}_][\p{L}\p{Nd}_]*$/u.test(name) && !isTaken(name);
        setRefused(usable ? undefined : name);
        if (usable) onChange(name);
      }}
    />
  );
}
