import { createContext } from "react";
import { useTranslation } from "react-i18next";
import type { Design, Place, Section } from "../design";
import { useStudio } from "../useStudio";
import { renameUses, takenNames, toName } from "./naming/rename";
import type { Subject } from "./naming/uses";
import type { Item } from "./presets";

/** The path of the one part whose form is open, such as "zones.2". */
export const Opened = createContext<{ path?: string; open: (path: string | undefined) => void }>({ open() {} });

export type PartProps<Of extends Section> = { part: Item<Of>; index: number };

/** The edits of one declaration. */
export function usePart<Of extends Section>(section: Of, { part, index }: PartProps<Of>) {
  const { change, check } = useStudio();
  const path = `${section}.${index}`;
  const { name = "", owner, board }: { name?: string; owner?: string; board?: string; at?: Place } = part;
  const subject: Subject = { name, owner, board };
  const listOf = (design: Design) => (design[section] ?? []) as Item<Of>[];
  const edited = (design: Design, entries: Partial<Item<Of>> | { name: string }): Design => ({
    ...design,
    [section]: listOf(design).map((item, i) => (i === index ? { ...item, ...entries } : item)),
  });
  return {
    path,
    subject,
    edited,
    at: (field: string): Place => ({ flow: path, field }),
    /** Edits that are given one key, as when typing, undo together. */
    set: (entries: Partial<Item<Of>>, key?: string) =>
      change((design) => edited(design, entries), key && `${path}.${key}`),
    rename: (to: string) => change((design) => edited(renameUses(design, check, subject, to), { name: to })),
    remove: () => change((design) => ({ ...design, [section]: listOf(design).toSpliced(index, 1) })),
  };
}

/** Gives a function that says why something typed cannot be a new name for an owner, if it cannot. */
export function useNameRefusal(owner?: string, board?: string) {
  const { t } = useTranslation();
  const { design } = useStudio();
  return (typed: string) => {
    const name = toName(typed);
    if (!name) return t("parts.notAName");
    return takenNames(design, owner, board).has(name) ? t("parts.nameTaken") : undefined;
  };
}
