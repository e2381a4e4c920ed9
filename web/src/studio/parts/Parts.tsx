import { type ComponentType, type ReactNode, useEffect, useId, useMemo, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { type Design, declarationAt, type Section } from "../design";
import { useStudio } from "../useStudio";
import { Board } from "./Board";
import { Combos } from "./Combos";
import { Constant } from "./Constant";
import { AddButton } from "./controls";
import { Deck } from "./deck/Deck";
import { ImportButton } from "./deck/Spreadsheet";
import { Enum } from "./Enum";
import { Game } from "./Game";
import { propertiesOf } from "./naming/rename";
import { Option } from "./Option";
import { Property } from "./Property";
import * as presets from "./presets";
import { QuickStart } from "./QuickStart";
import { languageName, Translation } from "./Translation";
import { Opened, type PartProps } from "./usePart";
import { Variable } from "./Variable";
import { Zone } from "./Zone";
import "./parts.css";
import "./controls.css";
import "./previews.css";

const topics = [
  "game",
  "decks",
  "zones",
  "variables",
  "boards",
  "options",
  "combos",
  "enums",
  "constants",
  "properties",
  "translations",
] as const;

const keysOf = <Key extends string>(record: Record<Key, unknown>) => Object.keys(record) as Key[];
const isDeck = (zone: presets.Item<"zones">) => Boolean(zone.cards?.length);

/** Forms for all that a design declares. */
export function Parts() {
  const { t, i18n } = useTranslation();
  const { design, change, selected, readOnly } = useStudio();
  const [path, open] = useState<string>();
  const opened = useMemo(() => ({ path, open }), [path]);
  const page = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const declared = selected && declarationAt(selected);
    const path = declared && `${declared.section}.${declared.index}`;
    if (path) open(path);
    page.current?.querySelector(`[data-path="${CSS.escape(path ?? selected?.flow ?? "")}"]`)?.scrollIntoView();
  }, [selected]);

  function goTo(topic: string) {
    const section = page.current?.querySelector<HTMLElement>(`[data-topic="${topic}"]`);
    section?.scrollIntoView();
    section?.focus({ preventScroll: true });
  }

  function list<Of extends Section>(
    section: Of,
    Form: ComponentType<PartProps<Of>>,
    keep = (_: presets.Item<Of>) => true,
  ) {
    const parts = (design[section] ?? []) as presets.Item<Of>[];
    return parts.flatMap((part, index) => {
      const key = `${section}.${index}`;
      return keep(part) ? <Form key={key} part={part} index={index} /> : [];
    });
  }

  function addAndOpen(section: Section, update: (design: Design) => Design) {
    change(update);
    open(`${section}.${design[section]?.length ?? 0}`);
  }

  const offer = <Of extends Section>(section: Of, label: string, part: presets.Item<Of>) => (
    <AddButton key={label} onClick={() => addAndOpen(section, (old) => presets.add(old, section, part))}>
      {label}
    </AddButton>
  );

  const languages = ["zh", "en"].filter((code) => !design.translations?.some(({ language }) => language === code));
  const patterns = (["single", "pair", "run", "bomb"] as const).map(presets.newPattern);

  return (
    <div ref={page} className="parts">
      <nav aria-label={t("parts.contents")}>
        {topics.map((topic) => (
          <button key={topic} type="button" onClick={() => goTo(topic)}>
            {t(`parts.topic-${topic}`)}
          </button>
        ))}
      </nav>
      <fieldset disabled={readOnly}>
        <Opened value={opened}>
          <QuickStart />
          <Topic of="game">
            <Game />
          </Topic>
          <Topic of="decks" parts={list("zones", Deck, isDeck)}>
            {keysOf(presets.decks).map((key) => (
              <AddButton
                key={key}
                onClick={() => addAndOpen("zones", (old) => presets.decks[key](old, t("parts.newCard")))}
              >
                {t(key === "standard" ? "parts.deck-full" : `parts.deck-${key}`)}
              </AddButton>
            ))}
            <ImportButton onImport={(cards) => addAndOpen("zones", (old) => presets.addDeck(old, ...cards))}>
              {t("parts.deck-file")}
            </ImportButton>
          </Topic>
          <Topic of="zones" parts={list("zones", Zone, (zone) => !isDeck(zone))}>
            {keysOf(presets.zones).map((key) => offer("zones", t(`parts.new-${key}`), presets.zones[key]))}
          </Topic>
          <Topic of="variables" parts={list("variables", Variable)}>
            {!design.variables?.some(({ name }) => name === "score") &&
              offer("variables", t("parts.new-score"), presets.variables.score)}
            {offer("variables", t("parts.new-ownNumber"), presets.variables.ownNumber)}
            {offer("variables", t("parts.new-tableNumber"), presets.variables.tableNumber)}
          </Topic>
          <Topic of="boards" parts={list("boards", Board)}>
            {keysOf(presets.boards).map((key) => offer("boards", t(`parts.shape-${key}`), presets.boards[key]))}
          </Topic>
          <Topic of="options" parts={list("options", Option)}>
            {keysOf(presets.options).map((key) =>
              offer("options", t(`parts.option-${key}`), { ...presets.options[key], label: t(`parts.asks-${key}`) }),
            )}
          </Topic>
          <Topic of="combos" parts={list("combos", Combos)}>
            {offer("combos", t("parts.newCombos"), { name: "Play", patterns })}
          </Topic>
          <Topic of="enums" parts={list("enums", Enum)}>
            {offer("enums", t("parts.newEnum"), { name: "Direction", values: ["left", "right"] })}
          </Topic>
          <Topic of="constants" parts={list("constants", Constant)}>
            {offer("constants", t("parts.newConstant"), { name: "HAND_SIZE", value: "5" })}
          </Topic>
          <Topic
            of="properties"
            parts={propertiesOf(design).map((name, index) => <Property key={index} name={name} index={index} />)}
          />
          <Topic of="translations" parts={list("translations", Translation)}>
            {languages.map((language) =>
              offer("translations", languageName(language, i18n.language), { language, texts: {} }),
            )}
          </Topic>
        </Opened>
      </fieldset>
    </div>
  );
}

type TopicProps = { of: (typeof topics)[number]; parts?: ReactNode[]; children?: ReactNode };

/** One sort of part: what it is for, those that there are, and the ways to add another. */
function Topic({ of, parts, children }: TopicProps) {
  const { t } = useTranslation();
  const id = useId();
  return (
    <section className="parts-topic" aria-labelledby={id} data-topic={of} tabIndex={-1}>
      <header>
        <h2 id={id}>{t(`parts.topic-${of}`)}</h2>
        {of !== "game" && <p className="muted">{t(`parts.about-${of}`)}</p>}
      </header>
      {Boolean(parts?.length) && <ul>{parts}</ul>}
      {parts ? children && <div className="part-chips">{children}</div> : children}
    </section>
  );
}
