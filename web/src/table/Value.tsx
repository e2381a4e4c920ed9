import { Fragment, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Wire } from "../api/client";
import { useGlossary } from "../i18n/glossary";
import { suitOf } from "./card/face";
import { SuitSign } from "./card/Pip";
import { InlineCard } from "./card/Print";

/** Any value within a line of text. */
export function Value({ value }: { value: Omit<Wire["Value"], "name"> }) {
  const glossary = useGlossary();
  const { t } = useTranslation();
  if (value.face) return <InlineCard card={value.face} />;
  if (value.items) return value.items.length > 0 ? <Values values={value.items} /> : t("table.none");
  // A single letter is more likely to be anything else.
  const suit = value.type === "enum" && !/^\w$/.test(value.label) && suitOf(value.label);
  return (
    <bdi>
      {suit && <SuitSign suit={suit} />}
      {glossary.value(value)}
    </bdi>
  );
}

export function Values({ values }: { values: Wire["Value"][] }) {
  const { t } = useTranslation();
  return numbered(values).map(([key, value]) => (
    <Fragment key={key}>
      {key > 0 && !value.face && t("table.comma")}
      <Value value={value} />
    </Fragment>
  ));
}

/** Gives keys to things that have no identity but their position. */
export function numbered<T>(items: T[]) {
  return [...items.entries()];
}

/** A text with elements in the places that it names in braces, so that neither side can be markup. */
export function Filled({ text, parts }: { text: string; parts: Record<string, ReactNode> }) {
  const named = new Map(Object.entries(parts).map(([name, part]) => [`{${name}}`, part]));
  return numbered(text.split(/(\{[^{}]*\})/)).map(([key, piece]) => (
    <Fragment key={key}>{named.get(piece) ?? piece}</Fragment>
  ));
}

/** A text of the rules in the reader's language. */
export function Sentence({ text, fields = [] }: { text: string; fields?: Wire["Value"][] }) {
  const parts = Object.fromEntries(fields.map((field) => [field.name, <Value key={field.name} value={field} />]));
  return <Filled text={useGlossary().text(text)} parts={parts} />;
}

export function Announcement({ event: { name = "", text, fields } }: { event: Wire["Event"] }) {
  const glossary = useGlossary();
  return text ? <Sentence text={text} fields={fields} /> : glossary.name(name);
}
