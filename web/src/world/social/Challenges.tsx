import { useState } from "react";
import { useLocation } from "wouter";
import type { Wire } from "../../api/client";
import { isolated } from "../../i18n/names";
import { duration, useHasCome, useSecondsTo } from "../clock";
import { useWorld } from "../context";
import { Deed } from "../parts/Deed";
import { Icon } from "../parts/Icon";
import { foughtIn } from "../report/DuelReport";
import { command } from "../server";
import type { News } from "../useLive";

/** The button that offers a player a duel. */
export function Challenge({ player: { playerId, name, online } }: { player: Wire["WorldStatus"] }) {
  const { t, me } = useWorld();
  const offer = me.challenges.find(({ defender }) => defender.playerId === playerId);
  const left = Math.max(useSecondsTo(offer?.expiresAt ?? 0), 0);
  const bar = left > 0 ? t("duels.waiting", { time: duration(left) }) : !online && t("duels.offline");
  return (
    <Deed about={name} bar={bar} onClick={() => command("pvp/challenge", { targetPlayerId: playerId })}>
      {t("duels.challenge")}
    </Deed>
  );
}

/** The duels that the player is offered. They lapse soon, so they show on every page. */
export function Challenges() {
  const { me } = useWorld();
  return me.challenges
    .filter(({ defender }) => defender.playerId === me.playerId)
    .slice(0, 3)
    .map((offer) => <Offer key={offer.attacker.playerId} {...offer} />);
}

function Offer({ attacker: { playerId: challengerId, name }, expiresAt }: Wire["WorldChallenge"]) {
  const { t, me } = useWorld();
  const [, navigate] = useLocation();
  const left = Math.max(useSecondsTo(expiresAt), 0);
  if (left === 0) return null;

  async function accept() {
    const { combatId } = await command("pvp/accept", { challengerId });
    navigate(`/world/duels/${combatId}`);
  }

  return (
    <div className="notice warning row">
      <Icon name="duels" />
      <p role="alert" className="grow">
        <strong>{t("duels.challenged", { name: isolated(name) })}</strong>{" "}
        {me.hp < me.maxHp && t("duels.hurt", { hp: me.hp, maxHp: me.maxHp })}
      </p>
      <span role="timer">{duration(left)}</span>
      <Deed primary onClick={accept}>
        {t("duels.accept")}
      </Deed>
      <Deed onClick={() => command("pvp/reject", { challengerId })}>{t("duels.decline")}</Deed>
    </div>
  );
}

/** Says so when the player's own challenge has ended with no duel, of which no event tells. */
export function Spurned({ news }: { news: News[] }) {
  const { t, me } = useWorld();
  const open = me.challenges.find(({ attacker }) => attacker.playerId === me.playerId);
  const [last, setLast] = useState<Wire["WorldChallenge"] & { since: number; dismissed?: true }>();
  if (open && open.expiresAt !== last?.expiresAt) setLast({ ...open, since: news.at(-1)?.number ?? 0 });
  const lapsed = useHasCome(last?.expiresAt ?? 0);
  if (!last || last.dismissed || (open && !lapsed)) return null;
  const fought = news.some(
    ({ type, data, number }) => number > last.since && type === "combat_end" && foughtIn(data, me),
  );
  if (fought) setLast({ ...last, dismissed: true });
  return (
    <div role="status" className="notice warning row">
      <Icon name="duels" />
      <p className="grow">{t("duels.spurned", { name: isolated(last.defender.name) })}</p>
      <button type="button" onClick={() => setLast({ ...last, dismissed: true })}>
        {t("notices.dismiss")}
      </button>
    </div>
  );
}
