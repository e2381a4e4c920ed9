import { type CSSProperties, useState } from "react";
import { useTranslation } from "react-i18next";
import useSWRImmutable from "swr/immutable";
import { Link } from "wouter";
import { api, result, type Wire } from "../api/client";
import { type Choices, searchOf, useChoices } from "../games/Choices";
import { useHowToPlay } from "../games/HowToPlay";
import { TwinLink } from "../games/OnPaper";
import { GameTexts, useGlossary } from "../i18n/glossary";
import { isolated } from "../i18n/names";
import { Art, readArt } from "../table/card/art";
import { ErrorNotice } from "../ui/ErrorNotice";
import { Field, Select } from "../ui/Field";
import { Loading } from "../ui/Loading";
import { Title } from "../ui/Title";
import { boardLeaves } from "./BoardLeaves";
import { cardLeaves } from "./CardLeaves";
import { type Job, type Leaf, sceneOf } from "./job";
import { pieceLeaves } from "./PieceLeaves";
import { type Paper, papers, usualPaper } from "./paper";
import { Rules } from "./Rules";
import { Sheets } from "./Sheets";
import "./printPage.css";

/** How far the backs can be moved, to make up for a printer whose two sides do not meet. */
const maxShift = 5;

/** A game's sheets as they will be printed, beside the settings that change them. */
export function PrintPage({ game }: { game: Wire["Exhibit"] }) {
  const { t } = useTranslation();
  const glossary = useGlossary(game);
  const name = glossary.text(game.name);
  const { choices, fields, ready, error: setupError } = useChoices(game);
  const { data: kit, error: kitError, isLoading } = useKit(ready ? choices : undefined, game.version);
  const { data: guide, error: guideError } = useHowToPlay(game.id);
  const error = setupError ?? kitError ?? guideError;
  const [paper, setPaper] = useState(usualPaper);
  const [thrifty, setThrifty] = useState(false);
  const [wantsBacks, setWantsBacks] = useState<boolean>();
  const [shift, setShift] = useState({ right: 0, down: 0 });

  const hasCards = kit !== undefined && kit.cards.length > 0;
  const twoSided = hasCards && (wantsBacks ?? kit.faceDown);
  const job: Job | undefined = kit && { gameId: game.id, name, kit, scene: sceneOf(kit), paper };
  // The rules go last, as only they can run on to more pages, which would part the cards from their backs.
  const leaves: Leaf[] | undefined = job &&
    guide && [
      ...boardLeaves(job),
      ...cardLeaves(job),
      ...pieceLeaves(job),
      { part: "rules", front: <Rules {...{ job, guide }} description={glossary.text(game.description)} /> },
    ];
  const art = readArt(kit?.assets);
  const style = { "--card-back": art.back, "--right": `${shift.right}mm`, "--down": `${shift.down}mm` };

  return (
    <div className="print-page">
      <Title>{t("print.title", { name: isolated(name) })}</Title>
      <section className="print-settings panel stack" aria-label={t("room.settings")}>
        <h1>{t("print.title", { name: isolated(name) })}</h1>
        <div className="fields">
          {fields}
          <Select label={t("print.paper")} value={paper} onChange={(event) => setPaper(event.target.value as Paper)}>
            {Object.keys(papers).map((size) => (
              <option key={size}>{size}</option>
            ))}
          </Select>
        </div>
        <Check label={t("print.saveInk")} checked={thrifty} onChange={setThrifty} />
        {hasCards && <Check label={t("print.withBacks")} checked={twoSided} onChange={setWantsBacks} />}
        <button
          type="button"
          className="primary"
          disabled={!leaves || !ready || isLoading || Boolean(error)}
          onClick={() => print()}
        >
          {t("print.print")}
        </button>
        <p className="muted" role="status">
          {leaves && `${t("print.sheets", { count: leaves.length })} ${t("print.actualSize")}`}{" "}
          {twoSided && t("print.longEdge")}
        </p>
        {twoSided && (
          <details>
            <summary>{t("print.misaligned")}</summary>
            <p className="muted">{t("print.shiftHint")}</p>
            <div className="fields">
              {(["right", "down"] as const).map((way) => (
                <Field
                  key={way}
                  label={t(`print.${way}`)}
                  type="number"
                  {...{ min: -maxShift, max: maxShift, step: 0.5, defaultValue: shift[way] }}
                  onChange={({ target }) =>
                    setShift({ ...shift, [way]: Math.min(Math.max(Number(target.value), -maxShift), maxShift) })
                  }
                />
              ))}
            </div>
          </details>
        )}
        <TwinLink choices={choices} />
        <Link href={`/games/${game.id}?${searchOf(choices)}`}>{t("print.toGame")}</Link>
      </section>
      {error && <ErrorNotice error={error} />}
      {!error && !leaves && <Loading />}
      {!error && leaves && (
        <div className="sheets" data-paper={paper} data-thrifty={thrifty || undefined} style={style as CSSProperties}>
          <GameTexts value={kit?.texts ?? {}}>
            <Art value={art}>
              <Sheets {...{ name, leaves, paper, twoSided }} />
            </Art>
          </GameTexts>
        </div>
      )}
    </div>
  );
}

function useKit(choices: Choices | undefined, version: number) {
  const { language } = useTranslation().i18n;
  const query = choices && {
    ruleId: choices.ruleId,
    playerCount: choices.playerCount,
    option: Object.entries(choices.options).map((pair) => pair.join("=")),
    language,
  };
  return useSWRImmutable(
    query ? ["kit", query, version] : null,
    ([, query]) => result(api.GET("/api/rules/kit", { params: { query } })),
    { keepPreviousData: true },
  );
}

function Check({ label, checked, onChange }: { label: string; checked: boolean; onChange: (on: boolean) => void }) {
  return (
    <label className="row">
      <input type="checkbox" checked={checked} onChange={({ target }) => onChange(target.checked)} />
      {label}
    </label>
  );
}
