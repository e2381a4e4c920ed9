import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Wire } from "../../../api/client";
import { useGlossary } from "../../../i18n/glossary";
import { isolated } from "../../../i18n/names";
import { numbered } from "../../../table/Value";
import { useFigures } from "../../../ui/figures";
import { useStudio } from "../../useStudio";
import { handToTable } from "../handover";
import { PlaceButton } from "../PlaceButton";

type Report = Wire["PlaytestReport"];

const mostCards = 4;
/** So many games must show no advantage before that is worth saying. */
const fairGames = 1000;

/** The cards that matter far more than most, the weightiest first. */
export function standouts({ cards = [] }: Report) {
  return cards
    .flatMap(({ name, dealt, picked }) => {
      if (dealt?.standsOut) return { name, how: "dealt" as const, effect: dealt };
      return picked?.standsOut ? { name, how: "picked" as const, effect: picked } : [];
    })
    .toSorted((a, b) => Math.abs(b.effect.value) - Math.abs(a.effect.value));
}

/** What stands out in a report. The server decides what does; the sentences are made here, in the reader's language. */
export function Findings({ report }: { report: Report }) {
  const { t } = useTranslation();
  const glossary = useGlossary();
  const { whole, percent, points } = useFigures();
  const { failures, findings, skill, unreached = [] } = report;
  const found = (kind: string) => findings.some((finding) => finding.kind === kind);
  const skillFigures = skill && { rate: percent(skill.winRate.value), random: percent(skill.randomWinRate.value) };
  const sound = report.games > 0 && failures.length === 0;
  const side = report.teams ? "team" : "seat";

  const good = [
    sound && t("testing.allEnded"),
    sound && report.seats.length > 1 && report.games >= fairGames && !found(side) && t(`testing.fair_${side}`),
    sound && skill && skill.gap.low > 0 && t("testing.skillPays", skillFigures ?? {}),
    sound && report.watched > 0 && unreached.length === 0 && t("testing.allReached"),
  ];
  const odd = [
    ...findings.map(
      ({ contrast: c }) =>
        c &&
        t(c.value > c.against ? "testing.advantage" : "testing.disadvantage", {
          side: t(`testing.${side}`, { number: c.side + 1 }),
          rate: percent(c.value),
          even: percent(c.against),
        }),
    ),
    found("stall") && t("testing.stalled", { games: whole(report.stalled) }),
    found("draws") && t("testing.manyDraws", { rate: percent(report.drawRate.value) }),
    found("forced") && t("testing.forced", { rate: percent(report.turns?.forced.value ?? 0) }),
    sound &&
      skill &&
      skill.games > 0 &&
      skill.gap.low <= 0 &&
      t(found("skill") ? "testing.noSkill" : "testing.unclearSkill", skillFigures ?? {}),
    ...(found("card") ? standouts(report).slice(0, mostCards) : []).map(({ name, how, effect }) =>
      t(`testing.card_${how}`, { card: isolated(glossary.text(name)), points: points(effect.value) }),
    ),
    unreached.length > 0 && t("testing.someUnreached", { count: unreached.length, games: whole(report.watched) }),
  ];
  const items = (tone: string, texts: ReactNode[]) =>
    numbered(texts.filter(Boolean)).map(([i, text]) => (
      <li key={i} className={tone}>
        {text}
      </li>
    ));
  return (
    <ul className="findings" aria-label={t("testing.findings")}>
      {numbered(failures).map(([i, failure]) => (
        <Failed key={i} failure={failure} />
      ))}
      {items("odd", odd)}
      {items("good", good)}
    </ul>
  );
}

function Failed({ failure: { at, message, endless, matches, scenario } }: { failure: Wire["PlaytestFailure"] }) {
  const { t } = useTranslation();
  const { draftId, showTable } = useStudio();

  function open(text: string) {
    handToTable({ draftId, file: new Blob([text]) });
    showTable();
  }

  return (
    <li className="failed">
      <p>
        <b>{t(endless ? "testing.endless" : "testing.faulted", { count: matches })}</b> <bdi>{message}</bdi>{" "}
        <PlaceButton at={at} />
      </p>
      {scenario && (
        <button type="button" onClick={() => open(scenario)}>
          {t("testing.openAtTable")}
        </button>
      )}
    </li>
  );
}

type DifferencesProps = { differences: Wire["PlaytestFinding"][]; labels: string[] };

/** How the later reports of a comparison surely differ from the first. */
export function Differences({ differences, labels }: DifferencesProps) {
  const { t } = useTranslation();
  const { percent, decimal, points } = useFigures();
  const writers = { seat: percent, team: percent, draws: percent, length: decimal, skill: points };
  return (
    <ul className="findings" aria-label={t("testing.differences")}>
      {differences.map(
        ({ text, contrast: c }) =>
          c && (
            <li key={text} className="odd">
              {t(`testing.differs_${c.measure}`, {
                number: c.side + 1,
                value: writers[c.measure](c.value),
                against: writers[c.measure](c.against),
                one: isolated(labels[c.report] ?? ""),
                other: isolated(labels[0] ?? ""),
              })}
            </li>
          ),
      )}
      {differences.length === 0 && <li className="good">{t("testing.noDifference")}</li>}
    </ul>
  );
}
