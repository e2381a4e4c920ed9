import { useTranslation } from "react-i18next";
import type { Wire } from "../api/client";
import { Prose } from "../games/HowToPlay";
import { useGlossary } from "../i18n/glossary";
import { isolated } from "../i18n/names";
import { useFit } from "../table/felt/fit";
import { zoneKey } from "../table/scene";
import { numbered } from "../table/Value";
import type { Job } from "./job";
import { isCube } from "./supplies";
import "./rules.css";

type Props = { job: Job; guide: Wire["HowToPlay"]; description: string };

/** The game's explanation with this printing's settings, in type as small as it must be to fill one page. */
export function Rules({ job: { name, kit, paper }, guide, description }: Props) {
  const { t } = useTranslation();
  const glossary = useGlossary();
  const frame = useFit(JSON.stringify([paper, guide.text, kit.options]));
  const pieces = kit.pieces.reduce((sum, { count }) => sum + count, 0);
  const facts = [
    t("games.players", { count: kit.players.length, range: kit.players.length }),
    kit.cards.length > 0 && t("print.cardCount", { count: kit.cards.length }),
    pieces > 0 && t("print.pieceCount", { count: pieces }),
    ...kit.dice.map((dice) => t(isCube(dice) ? "print.dice" : "print.ownDice", dice)),
  ];
  return (
    <div ref={frame} className="room-on-paper rules-on-paper">
      <article>
        <header>
          <h2 dir="auto">{name}</h2>
          {description && (
            <p className="typed" dir="auto">
              {description}
            </p>
          )}
          <ul>
            {numbered(facts).map(([key, fact]) => fact && <li key={key}>{fact}</li>)}
            {numbered(kit.options).map(([key, { label, value }]) => (
              <li key={key}>
                <bdi>{glossary.text(label)}</bdi>
                {t("print.colon")}
                <b dir="auto">{glossary.setting(value)}</b>
              </li>
            ))}
          </ul>
        </header>
        {guide.text ? (
          <div className="prose" dir="auto">
            <Prose {...guide} />
          </div>
        ) : (
          <Unexplained kit={kit} />
        )}
        <footer>
          <span className="ruler" />
          {t("print.ruler")}
        </footer>
      </article>
    </div>
  );
}

/** For a game with no explanation: where its cards start, which the rules tell, and lines to write the rest on. */
function Unexplained({ kit }: { kit: Wire["Kit"] }) {
  const { t } = useTranslation();
  const glossary = useGlossary();
  const zones = kit.zones.filter(({ count }) => count > 0);
  const ownerOf = ({ ownerId, team }: Wire["Zone"]) =>
    ownerId ? t("print.player", { number: ownerId }) : team && glossary.team(team);
  return (
    <div className="prose ruled">
      {zones.length > 0 && <h2>{t("print.start")}</h2>}
      <ul>
        {zones.map((zone) => (
          <li key={zoneKey(zone)}>
            {[ownerOf(zone), isolated(glossary.name(zone.name))].filter(Boolean).join(" · ")}
            {t("print.colon")}
            {t(zone.seenBy === "everyone" ? "print.faceUp" : "print.faceDown", { count: zone.count })}
          </li>
        ))}
      </ul>
      <h2>{t("games.howToPlay")}</h2>
      <p>{t("print.noGuide")}</p>
      {Array.from({ length: Math.max(15 - zones.length, 4) }, (_, i) => i).map((line) => (
        <hr key={line} />
      ))}
    </div>
  );
}
