import { type KeyboardEvent, useEffect, useId, useMemo, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { Dialog } from "../../ui/Dialog";
import type { Slot } from "../design";
import { Icon } from "../Icon";
import { useStudio } from "../useStudio";
import { Words } from "./Card";
import { copiedNodes } from "./clipboard";
import { type Offer, offers } from "./offers";
import { read, type Voice } from "./read";
import { type Phrase, plainly } from "./reading";
import { surroundings } from "./surroundings";
import "./palette.css";

type Props = { slot: Slot; voice: Voice; onChoose: (offer: Offer) => void; onClose: () => void };

type Option = Offer & { preview: Phrase };

/** All that can be put at a slot, each as it would read there. */
export function Palette({ slot, voice, onChoose, onClose }: Props) {
  const { t } = useTranslation();
  const { design, check } = useStudio();
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [query, setQuery] = useState("");
  const [position, setPosition] = useState(0);

  const all = useMemo(() => {
    const copied = copiedNodes();
    const title = t("flow.paste", { count: copied.length });
    const paste: Offer[] = copied.length
      ? [{ id: "paste", group: "copied", tone: "set", title, statements: copied }]
      : [];
    return [...paste, ...offers(design, slot.flow, surroundings(design, slot, check), voice)].map((offer): Option => {
      const sentences = offer.statements.slice(0, 2).map((statement) => read(statement, voice).sentence);
      return { ...offer, preview: sentences.flatMap((sentence, index) => (index ? [" → ", ...sentence] : sentence)) };
    });
  }, [design, slot, check, voice, t]);
  const found = search(all, query);
  const current = found[position];

  // The dialog takes the focus as it opens, which is after autoFocus would have given it.
  useEffect(() => input.current?.focus(), []);

  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Enter" && current) onChoose(current);
    else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      const next = (position + (event.key === "ArrowDown" ? 1 : found.length - 1)) % found.length || 0;
      setPosition(next);
      document.getElementById(`${id}-${next}`)?.scrollIntoView({ block: "nearest" });
    } else return;
    event.preventDefault();
  }

  return (
    <Dialog title={t("flow.add")} onClose={onClose}>
      <input
        ref={input}
        role="combobox"
        aria-label={t("flow.search")}
        aria-expanded={found.length > 0}
        aria-controls={id}
        aria-activedescendant={current && `${id}-${position}`}
        placeholder={t("flow.searchHint")}
        autoComplete="off"
        value={query}
        onChange={(event) => {
          setQuery(event.target.value);
          setPosition(0);
        }}
        onKeyDown={onKeyDown}
      />
      <div key={query} id={id} className="flow-palette" role="listbox" aria-label={t("flow.add")}>
        {found.map((option, index) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the search box has the focus, and takes the keys
          <div
            key={`${option.group} ${option.id}`}
            id={`${id}-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === position}
            data-heading={
              query || found[index - 1]?.group === option.group ? undefined : t(`flow.group_${option.group}`)
            }
            onPointerMove={() => setPosition(index)}
            onClick={() => onChoose(option)}
          >
            <span className="flow-mark" data-tone={option.tone}>
              <Icon name={option.group === "copied" ? "copy" : option.tone} />
            </span>
            <bdi>{option.title}</bdi>
            <span>
              <Words phrase={option.preview} />
            </span>
          </div>
        ))}
      </div>
      <p className="flow-help muted" role={current ? undefined : "status"}>
        {current ? current.help?.replaceAll("`", "") : t("flow.nothingFound")}
      </p>
    </Dialog>
  );
}

/** The options that have every word of a query, those with it in their names first. */
function search(options: Option[], query: string) {
  const wanted = query.trim().toLowerCase();
  if (!wanted) return options;
  const rank = ({ id, title, preview, help = "" }: Option) => {
    const name = title.toLowerCase();
    const has = (text: string) => wanted.split(/\s+/).every((word) => text.toLowerCase().includes(word));
    const named = `${name} ${id}`;
    const shown = `${named} ${plainly(preview)}`;
    return [name === wanted, name.startsWith(wanted), has(named), has(shown), has(`${shown} ${help}`)].indexOf(true);
  };
  return options.filter((option) => rank(option) >= 0).toSorted((a, b) => rank(a) - rank(b));
}
