import { type CSSProperties, type ReactNode, use, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Wire } from "../../api/client";
import { CardFace } from "../CardFace";
import { Art, readArt } from "../card/art";
import { Inspect } from "../card/Card";
import { useNarrow } from "../narrow";
import { PickingContext } from "../prompt/picking";
import { lately, news, type Player, type Scene, stepNumber } from "../scene";
import { Announcement } from "../Value";
import { Centre } from "./Centre";
import { useFit } from "./fit";
import { useLingering } from "./linger";
import { Motion } from "./Motion";
import { useOrder } from "./order";
import { NearSeat, Seat } from "./Seat";
import { seat } from "./seating";
import "./felt.css";

type Props = { scene: Scene; controls?: ReactNode };

/** Lays out any game from its zones, boards and variables: seats around the edge, and the viewer's at the bottom. */
export function Felt({ scene: actual, controls }: Props) {
  const zones = useLingering(actual, use(PickingContext)?.offered);
  const scene = { ...actual, zones };
  const art = useMemo(() => readArt(actual.assets), [actual.assets]);
  const [order, setOrder] = useOrder(scene.ruleId);
  const [inspected, inspect] = useState<Wire["Card"]>();
  const narrow = useNarrow();

  const { players, viewerId, boards } = scene;
  const nearest = Math.max(
    players.findIndex(({ id }) => id === viewerId),
    0,
  );
  const seating = seat(players, nearest, narrow && (boards.length > 0 || players.length <= 3));
  const edge = (name: string, players: Player[]) => (
    <div className={`edge ${name}`}>
      {players.map((player) => (
        <Seat key={player.id} player={player} scene={scene} />
      ))}
    </div>
  );
  const layout = [stepNumber(scene), order, ...zones.map(({ goneTo }) => goneTo?.name)].join();
  const pictures = { "--card-back": art.back, "--cloth": art.background } as CSSProperties;
  const stillThere = inspected && zones.some(({ cards }) => cards.some(({ id }) => id === inspected.id));

  return (
    <div className="rail" style={pictures}>
      <Art value={art}>
        <Inspect value={inspect}>
          <Motion scene={scene} layout={layout}>
            <Cloth scene={scene} flanked={seating.left.length > 0}>
              {edge("left", seating.left)}
              {edge("top", seating.top)}
              {edge("right", seating.right)}
              <Centre scene={scene} seating={seating} />
              <News scene={scene} most={narrow ? 2 : 3} />
              <NearSeat player={seating.near} {...{ scene, order }} onOrder={setOrder} />
              <div className="controls">{controls}</div>
            </Cloth>
          </Motion>
        </Inspect>
        {stillThere && (
          <div className="close-up" aria-hidden>
            <CardFace face={inspected} />
          </div>
        )}
      </Art>
    </div>
  );
}

/** It is a component of its own so that it has been fitted by the time that Motion measures it. */
function Cloth({ scene, flanked, children }: { scene: Scene; flanked: boolean; children: ReactNode }) {
  const dealing = lately(scene)
    .at(-1)
    ?.events.some(({ type }) => type === "shuffle");
  const frame = useFit(String(dealing));
  return (
    <div ref={frame} className="cloth">
      <div className={flanked ? "felt flanked" : "felt"}>{children}</div>
    </div>
  );
}

function News({ scene, most }: { scene: Scene; most: number }) {
  const { t } = useTranslation();
  return (
    <ul className="news" aria-label={t("table.news")}>
      {news(scene, most).map(({ key, event }) => (
        <li key={key}>
          <Announcement event={event} />
        </li>
      ))}
    </ul>
  );
}
