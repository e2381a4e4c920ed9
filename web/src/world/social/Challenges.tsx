import { useLocation } from "wouter";
import type { Wire } from "../../api/client";
import { isolated } from "../../i18n/names";
import { duration, useSecondsTo } from "../clock";
import { useWorld } from "../context";
import { Deed } from "../parts/Deed";
import { Icon } from "../parts/Icon";
import { command } from "../server";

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
      <Icon of="duels" />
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
