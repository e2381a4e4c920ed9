import { type CSSProperties, use } from "react";
import { useTranslation } from "react-i18next";
import type { Wire } from "../../api/client";
import { useGlossary } from "../../i18n/glossary";
import { Card } from "../card/Card";
import { faceOf } from "../card/face";
import { useNarrow } from "../narrow";
import { PickingContext } from "../prompt/picking";
import { layingOf, nameOf, type Scene, sameOwner, table, zoneKey } from "../scene";
import { Filled, numbered } from "../Value";
import { isHand } from "./belongings";
import type { ShownZone } from "./linger";
import "./zone.css";

type Props = { zone: ShownZone; scene: Scene };

/** Hidden cards are drawn one by one up to this many. The rest are only counted. */
const mostBacks = 7;

/** A zone's cards in the layout that its rules hint at, as far as that leaves every card on offer within reach. */
export function Zone({ zone, scene, captioned }: Props & { captioned: boolean }) {
  const { t } = useTranslation();
  const glossary = useGlossary();
  const offered = use(PickingContext)?.offered;
  const longestRow = useNarrow() ? 14 : 27;
  const isOffered = ({ id }: Wire["Card"]) => offered?.has(id) ?? false;

  const layout =
    zone.layout && zone.layout !== "none"
      ? zone.layout
      : isHand(zone)
        ? "fan"
        : zone.seenBy === "nobody"
          ? "stack"
          : "row";
  const stacked = layout === "stack";
  const hidden = zone.count - zone.cards.length;
  const buried = (card: Wire["Card"], i: number) =>
    stacked &&
    (zone.seenBy !== "nobody" || zone.count > mostBacks) &&
    hidden === 0 &&
    i < zone.count - 1 &&
    !isOffered(card);
  const cards = zone.cards.filter((card, i) => !buried(card, i));
  const backs = Math.min(hidden, stacked ? 1 : layout === "grid" ? hidden : cards.length > 0 ? 2 : mostBacks);
  const size = cards.length + backs;
  const piled = stacked && size === 1;
  const counted = size < zone.count || (isHand(zone) && backs > 3);

  const overlaps = layout !== "grid" && cards.every((card) => faceOf(card).standard);
  const across = layout === "grid" ? Math.ceil(Math.sqrt(size)) : Math.ceil(size / Math.ceil(size / longestRow)) || 1;
  const fanned = layout === "fan" && overlaps && across === size;
  const turn = (i: number) =>
    fanned ? ({ "--turn": (2 * i - size + 1) / Math.max(size - 1, 5) } as CSSProperties) : undefined;
  const tabStop = cards.find(isOffered) ?? cards[0];
  const looks = {
    fan: layout === "fan",
    "in-row": layout === "row",
    overlapping: overlaps,
    piled: piled && zone.count > 1,
    "face-down": cards.length === 0,
    choosing: cards.some(isOffered),
  };

  return (
    <figure className="zone" aria-label={glossary.name(zone.name)}>
      <div className="heap" data-zone={zoneKey(zone)}>
        <ul
          className={["cards", ...Object.entries(looks).flatMap(([name, on]) => (on ? name : []))].join(" ")}
          style={{ "--across": across } as CSSProperties}
        >
          {cards.map((card, i) => (
            <li key={card.id} style={turn(i)}>
              <Card card={card} tabStop={card === tabStop} />
            </li>
          ))}
          {numbered(Array.from({ length: backs })).map(([i]) => (
            <li key={i} style={turn(cards.length + i)} aria-hidden={i > 0}>
              <span role="img" aria-label={t("table.faceDown", { count: hidden })} className="playing-card back" />
            </li>
          ))}
          {size === 0 && <li className="vacant" aria-label={t("table.empty")} />}
        </ul>
        {counted && <b className="count">{zone.count}</b>}
      </div>
      {captioned && <Caption zone={zone} scene={scene} />}
    </figure>
  );
}

/** A zone's name; or who played its cards, or who has just taken them. */
export function Caption({ zone, scene }: Props) {
  const { t } = useTranslation();
  const glossary = useGlossary();
  const name = glossary.name(zone.name);

  function words() {
    if (zone.goneTo) {
      const { ownerId, team } = zone.goneTo;
      const taker = team ? glossary.team(team) : nameOf(scene, ownerId);
      const took = taker && ownerId !== zone.ownerId;
      return (
        <Filled text={t(took ? "table.swept" : "table.cleared")} parts={{ zone: name, who: <bdi>{taker}</bdi> }} />
      );
    }
    const layings =
      sameOwner(zone, table) && zone.layout !== "stack" ? zone.cards.map((card) => layingOf(scene, zone, card)) : [];
    const [first] = layings;
    if (!first || !zone.layout || layings.some((laying) => laying?.playerId !== first.playerId)) return name;
    return (
      <>
        {first.combo ? glossary.name(first.combo) : name} · <bdi>{nameOf(scene, first.playerId)}</bdi>
      </>
    );
  }

  return <figcaption>{words()}</figcaption>;
}
