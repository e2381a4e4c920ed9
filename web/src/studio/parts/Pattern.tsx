import { useTranslation } from "react-i18next";
import type { Wire } from "../../api/client";
import { Expression } from "../fields/Expression";
import { useStudio } from "../useStudio";
import { Choice, Count, More, Settled, Tick } from "./controls";
import { readSpan, writeSpan } from "./literals";
import { Remove } from "./Part";

type Props = {
  pattern: Wire["DesignPattern"];
  family: Wire["DesignCombos"];
  path: string;
  onChange: (pattern: Wire["DesignPattern"], key: string) => void;
  onRename: (name: string) => void;
  onRemove: () => void;
};

/** The settings of a combo in the order in which they may be given without names, with their defaults. */
const defaults = { alike: "1", run: "1", kickers: "", repeats: "", tier: "0", suited: "False", ranks: "", when: "" };
type Setting = keyof typeof defaults;
const keys = Object.keys(defaults) as Setting[];
const mostOfAny = 32;

const usualKickers = { none: "", card: "[1]", pair: "[2]", cards: "[1, 1]", pairs: "[2, 2]" };
const kickerKinds = Object.keys(usualKickers) as (keyof typeof usualKickers)[];

/** One kind of combo. */
export function Pattern({ pattern, family, path, onChange, onRename, onRemove }: Props) {
  const { t } = useTranslation();
  const { problems } = useStudio();
  const settings = (pattern.settings ?? []).map((field, i) => ({ ...field, name: field.name ?? keys[i] }));
  const position = (key: Setting) => settings.findIndex(({ name }) => name === key);
  const get = (key: Setting) => settings[position(key)]?.value ?? defaults[key];

  function set(name: Setting, value: string) {
    const kept = value && value !== defaults[name] ? [{ name, value }] : [];
    const at = position(name) < 0 ? settings.length : position(name);
    onChange({ ...pattern, settings: settings.toSpliced(at, 1, ...kept) }, name);
  }

  function span(key: "alike" | "run") {
    const [least, most] = readSpan(get(key)) ?? [];
    if (least === undefined || most === undefined) return null;
    return (
      <fieldset className="part-group">
        <legend>{t(`parts.setting-${key}`)}</legend>
        <div className="part-span">
          <Count
            label={t("parts.from")}
            value={least}
            min={1}
            max={mostOfAny}
            onChange={(n) => set(key, writeSpan(n, least === most ? n : Math.max(n, most)))}
          />
          <Count
            label={t("parts.to")}
            value={most}
            min={least}
            max={mostOfAny}
            onChange={(n) => set(key, writeSpan(least, n))}
          />
        </div>
      </fieldset>
    );
  }

  const kickers = kickerKinds.find((kind) => usualKickers[kind] === get("kickers"));
  const isPlain: Partial<Record<Setting, unknown>> = {
    alike: readSpan(get("alike")),
    run: readSpan(get("run")),
    tier: /^\d+$/.test(get("tier")),
    suited: ["True", "False"].includes(get("suited")),
  };
  const formulas = keys.filter((key) => !isPlain[key]);
  const count = (key: Setting) => (readSpan(get(key)) ? [...new Set(readSpan(get(key)))].join("–") : get(key));
  const summary = [
    get("alike") !== "1" ? t("parts.sayAlike", { number: count("alike") }) : get("run") === "1" && t("parts.sayOne"),
    get("run") !== "1" && t("parts.sayRun", { number: count("run") }),
    get("suited") === "True" && t("parts.saySuited"),
    get("kickers") && t("parts.sayKickers", { extras: kickers ? t(`parts.kickers-${kickers}`) : get("kickers") }),
    get("tier") !== "0" && t("parts.sayTier", { number: get("tier") }),
    get("when") && t("parts.sayWhen", { condition: get("when") }),
  ];

  return (
    <details className="part-inner part-kind" data-faulty={problems.some(({ at }) => at.flow === path) || undefined}>
      <summary>
        <b dir="auto">{pattern.name}</b> <span className="muted">{summary.filter(Boolean).join(" · ")}</span>
      </summary>
      <div className="part-pattern">
        <Settled
          label={t("parts.name")}
          value={pattern.name}
          refuse={(typed) =>
            !typed || family.patterns.some(({ name }) => name === typed) ? t("parts.valueTaken") : undefined
          }
          onChange={onRename}
        />
        {span("alike")}
        {span("run")}
        {Boolean(isPlain.tier) && (
          <Count
            label={t("parts.setting-tier")}
            value={Number(get("tier"))}
            min={0}
            max={mostOfAny}
            onChange={(tier) => set("tier", String(tier))}
          />
        )}
        <Remove name={pattern.name} subject={{ name: pattern.name, of: family.name }} onRemove={onRemove} />
      </div>
      {Boolean(isPlain.suited) && (
        <Tick
          label={t("parts.setting-suited")}
          checked={get("suited") === "True"}
          onChange={(on) => set("suited", on ? "True" : "False")}
        />
      )}
      <Choice
        label={t("parts.setting-kickers")}
        value={kickers}
        choices={kickerKinds.map((kind) => [kind, t(`parts.kickers-${kind}`)])}
        onChange={(kind) => kind && set("kickers", usualKickers[kind])}
      />
      <More>
        {formulas.map((key) => (
          <Expression
            key={key}
            optional
            label={t(key === "kickers" ? "parts.otherKickers" : `parts.setting-${key}`)}
            hint={key === "kickers" ? t("parts.kickersHint") : undefined}
            value={get(key)}
            at={{ flow: path, field: `settings.${position(key)}` }}
            onChange={(code) => set(key, code)}
          />
        ))}
      </More>
    </details>
  );
}
