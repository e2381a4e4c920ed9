import { useTranslation } from "react-i18next";
import { BotIcon } from "../../bots/Strength";
import { useGlossary } from "../../i18n/glossary";
import { ownOrShownName, shownName } from "../../i18n/names";
import { Countdown } from "../Countdown";
import { lastWord, type Player, type Scene } from "../scene";
import { Values } from "../Value";
import { isHand, rolesOf, useZones, variablesOf } from "./belongings";
import type { ShownZone } from "./linger";
import { isSortable, type Order, orders, sorted } from "./order";
import { initial, tint } from "./Token";
import { Tally, Variable } from "./Variable";
import { Zone } from "./Zone";
import "./seat.css";
import "./near.css";

type Props = { player: Player; scene: Scene };

/** Splits a player's zones into the hands that they hold, the cards that they have laid out, and piles to count. */
function useHoldings({ player, scene }: Props) {
  const zones = useZones(scene, { ownerId: player.id }).filter(({ count }) => count > 0);
  const hands = zones.filter(isHand);
  const laid = zones.filter((zone) => !isHand(zone) && (zone.cards.length > 0 || zone.layout === "row"));
  const piles = zones.filter((zone) => !isHand(zone) && !laid.includes(zone));
  const draw = (zone: ShownZone) => <Zone key={zone.name} zone={zone} scene={scene} captioned={zone.name !== "hand"} />;
  return { hands, laid, piles, draw };
}

function seatAttributes({ player, scene }: Props) {
  const out = scene.variables.some(({ ownerId, name, value }) => ownerId === player.id && name === "out" && value);
  return {
    "aria-label": shownName(player.username),
    "aria-current": scene.prompts.some(({ playerId }) => playerId === player.id),
    "data-out": out || undefined,
  };
}

/** A player across the table. */
export function Seat(props: Props) {
  const { hands, laid, piles, draw } = useHoldings(props);
  const holds = props.scene.zones.some((zone) => zone.ownerId === props.player.id && isHand(zone));
  return (
    <section className="place-setting far" {...seatAttributes(props)}>
      <Plate {...props} piles={piles} />
      {holds && (hands.length > 0 || props.scene.prompts.length > 0) && <div className="held">{hands.map(draw)}</div>}
      <Status {...props} />
      {laid.length > 0 && <div className="laid">{laid.map(draw)}</div>}
    </section>
  );
}

type NearProps = Props & { order?: Order; onOrder: (order?: Order) => void };

/** The viewer's own seat, or for a spectator the first. */
export function NearSeat({ order, onOrder, ...props }: NearProps) {
  const { t } = useTranslation();
  const { hands, laid, piles, draw } = useHoldings(props);
  const cards = hands.flatMap(({ cards }) => cards);
  const sortable = isSortable(cards);
  return (
    <section
      className={cards.length > 17 ? "place-setting near full" : "place-setting near"}
      {...seatAttributes(props)}
    >
      <div className="who">
        <Plate {...props} piles={piles} />
        <Status {...props} />
      </div>
      <div
        className={
          props.scene.prompts.length > 0 && props.scene.zones.some(isHand) ? "spread-out holding" : "spread-out"
        }
      >
        {laid.length > 0 && <div className="laid">{laid.map(draw)}</div>}
        <div className="held">{hands.map((zone) => draw({ ...zone, cards: sorted(zone.cards, order) }))}</div>
      </div>
      {sortable && (
        <fieldset className="sorting" aria-label={t("table.sort")}>
          {orders.map((by) => (
            <button
              key={by}
              type="button"
              aria-pressed={by === order}
              onClick={() => onOrder(by === order ? undefined : by)}
            >
              {t(`table.${by}Order`)}
            </button>
          ))}
        </fieldset>
      )}
    </section>
  );
}

function Plate({ player, scene, piles }: Props & { piles: ShownZone[] }) {
  const { t } = useTranslation();
  const glossary = useGlossary();
  const seat = scene.players.indexOf(player);
  const viewer = scene.players.find(({ id }) => id === scene.viewerId);
  const partner = player !== viewer && player.team === viewer?.team;
  return (
    <div className="plate" data-seat={player.id}>
      <span className="portrait" style={tint(seat)}>
        {player.bot ? <BotIcon /> : <span aria-hidden>{initial(scene, seat)}</span>}
      </span>
      <h2 title={shownName(player.username)} dir="auto">
        {ownOrShownName(player, scene.userId ?? scene.viewerId)}
      </h2>
      <div className="facts">
        {player.team && (
          <span className="fact side" style={tint(player.team - 1)}>
            {partner ? t("table.partner") : glossary.team(player.team)}
          </span>
        )}
        {rolesOf(scene, seat).map(({ name }) => (
          <span key={name} className="fact as-badge">
            {glossary.name(name)}
          </span>
        ))}
        {variablesOf(scene, { ownerId: player.id }).map((variable) => (
          <Variable key={variable.name} variable={variable} />
        ))}
        {piles.map((zone) => (
          <Tally key={zone.name} zone={zone} />
        ))}
      </div>
    </div>
  );
}

/** What a player is about: thinking, away, or having just said something. The viewer's own is in their prompt. */
function Status({ player, scene }: Props) {
  const { t } = useTranslation();
  const glossary = useGlossary();
  const other = player.id !== scene.viewerId;
  const prompt = scene.prompts.find(({ playerId }) => playerId === player.id);
  const said = other && !prompt && lastWord(scene, player.id);
  return (
    <div className="status">
      {player.playedByBot && <span className="absent">{t("bots.standingIn")}</span>}
      {player.online === false && !player.playedByBot && <span className="absent">{t("table.away")}</span>}
      {other && prompt && <Countdown prompt={prompt} scene={scene} />}
      {other && prompt && !prompt.deadlineAt && <span className="thinking">{t("table.toMove")}</span>}
      {said && (
        <span key={said.number} className="said">
          {glossary.name(said.action)} <Values values={said.values} />
        </span>
      )}
    </div>
  );
}
