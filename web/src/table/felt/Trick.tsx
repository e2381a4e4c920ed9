import type { CSSProperties } from "react";
import { useTranslation } from "react-i18next";
import { useGlossary } from "../../i18n/glossary";
import { Card } from "../card/Card";
import { layingOf, nameOf, type Player, type Scene, sameOwner, table, zoneKey } from "../scene";
import type { ShownZone } from "./linger";
import { type Seating, trickPlaces } from "./seating";
import { Caption } from "./Zone";
import "./trick.css";

/** Whether a zone is the table's one open place with no layout hint, and each of its cards came from another player. */
export function isTrick(zone: ShownZone, scene: Scene) {
  const open = scene.zones.filter((other) => sameOwner(other, table) && other.seenBy === "everyone" && !other.layout);
  if (open.length > 1 || open[0]?.name !== zone.name || scene.players.length < 2 || scene.boards.length > 0)
    return false;
  const players = zone.cards.flatMap((card) => layingOf(scene, zone, card)?.playerId ?? []);
  return new Set(players).size === zone.count;
}

type Props = { zone: ShownZone; scene: Scene; seating: Seating<Player> };

/** Cards that lie each before the player who played it. */
export function Trick({ zone, scene, seating }: Props) {
  const { t } = useTranslation();
  const glossary = useGlossary();
  const led = zone.count > 1 && !zone.goneTo && zone.cards[0];
  const { columns, rows, places } = trickPlaces(seating);
  const cards = new Map(zone.cards.map((card) => [layingOf(scene, zone, card)?.playerId, card]));
  return (
    <figure
      className="zone trick"
      aria-label={glossary.name(zone.name)}
      style={{ "--columns": columns, "--rows": rows } as CSSProperties}
    >
      <ul data-zone={zoneKey(zone)}>
        {[...places].map(([{ id }, { x, y }]) => {
          const card = cards.get(id);
          const taker = card && zone.goneTo?.ownerId === id;
          return (
            <li
              key={id}
              className={taker ? "taker" : undefined}
              aria-hidden={!card}
              style={{ "--x": x, "--y": y } as CSSProperties}
            >
              {card && <bdi className="unseen">{nameOf(scene, id)}</bdi>}
              {card && <Card key={card.id} card={card} />}
              {card && card === led && <b className="led">{t("table.led")}</b>}
            </li>
          );
        })}
      </ul>
      <Caption zone={zone} scene={scene} />
    </figure>
  );
}
