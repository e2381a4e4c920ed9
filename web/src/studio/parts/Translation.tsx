import { useState } from "react";
import { useTranslation } from "react-i18next";
import { TextArea } from "../../ui/Field";
import { useStudio } from "../useStudio";
import { Settled, Tick } from "./controls";
import { Part } from "./Part";
import { type PartProps, usePart } from "./usePart";

const languageCode = /^[a-z]{2,3}$/;

export function languageName(code: string, reader: string) {
  return (languageCode.test(code) && new Intl.DisplayNames(reader, { type: "language" }).of(code)) || code;
}

/** All that players read, in one other language. */
export function Translation(props: PartProps<"translations">) {
  const { t, i18n } = useTranslation();
  const { language, texts, note } = props.part;
  const edit = usePart("translations", props);
  return (
    <Part
      {...edit}
      subject={undefined}
      title={languageName(language, i18n.language)}
      note={note}
      summary={[t("parts.translatedCount", { count: Object.keys(texts).length })]}
    >
      <div className="part-fields">
        <Settled
          label={t("parts.languageCode")}
          value={language}
          refuse={(typed) => (languageCode.test(typed) ? undefined : t("parts.notALanguage"))}
          onChange={(language) => edit.set({ language })}
        />
      </div>
      <Texts
        language={language}
        texts={texts}
        onChange={(texts, original) => edit.set({ texts }, `texts.${original}`)}
      />
    </Part>
  );
}

type Translated = Record<string, string>;
type TextsProps = { language: string; texts: Translated; onChange: (texts: Translated, original: string) => void };

function Texts({ language, texts, onChange }: TextsProps) {
  const { t } = useTranslation();
  const { check } = useStudio();
  const translated = new Map(Object.entries(texts));
  // A row must not leave while it is typed in, so these are only ever noted at a click or on opening.
  const [first] = useState([...translated.keys()]);
  const [hidden, setHidden] = useState<Set<string>>();
  const originals = [...new Set([...(check?.texts ?? []), ...first, ...translated.keys()])]
    .filter((text) => (/\p{L}/u.test(text) && !text.startsWith("/static/")) || translated.has(text))
    .filter((text) => !hidden?.has(text))
    .sort(new Intl.Collator().compare);

  function set(original: string, text: string) {
    const changed = new Map(translated).set(original, text);
    if (!text) changed.delete(original);
    onChange(Object.fromEntries(changed), original);
  }

  return (
    <>
      <Tick
        label={t("parts.onlyMissing")}
        checked={Boolean(hidden)}
        onChange={(on) => setHidden(on ? new Set(translated.keys()) : undefined)}
      />
      <p className="muted">{t("parts.translationHint")}</p>
      <div className="part-texts">
        {originals.map((original) => (
          <TextArea
            key={original}
            label={original}
            lang={language}
            rows={1}
            value={translated.get(original) ?? ""}
            onChange={(event) => set(original, event.target.value)}
          />
        ))}
      </div>
    </>
  );
}
