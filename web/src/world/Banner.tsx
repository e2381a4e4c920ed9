import { Link } from "wouter";
import type { WorldLink } from "../api/client";
import { isolated } from "../i18n/names";
import { duration, useSecondsTo } from "./clock";
import { rice, stone, useWorld } from "./context";
import { Facts } from "./parts/Facts";
import { Icon } from "./parts/Icon";
import { Seal } from "./parts/Seal";
import { Vista } from "./parts/Vista";
import { dotted, figure } from "./say";

/** Who the reader is, what they have to spend, and the date. */
export function Banner({ link }: { link: WorldLink }) {
  const { t, me, briefing, standing, item, held } = useWorld();
  return (
    <>
      <header className="world-banner own">
        <Vista />
        <Seal id={me.playerId} name={me.name} />
        <div className="who">
          <h1 dir="auto">{me.name}</h1>
          <p>{dotted(standing(me), me.sect && isolated(me.sect.name))}</p>
        </div>
        <Link className="bell" href="/world/notices" aria-label={t("notices.title")} title={t("notices.title")}>
          <Icon name="notice" />
        </Link>
        <Facts
          of={[
            [item(stone), held(stone)],
            [item(rice), held(rice)],
            [t("world.hp"), `${figure(me.hp)}/${figure(me.maxHp)}`],
            [t("campaign.date", { ...briefing }), <MonthLeft key="left" />],
          ]}
        />
      </header>
      {(link === "lost" || link === "crowded") && (
        <p role="status" className="notice warning">
          {t(`world.${link}`)}
        </p>
      )}
    </>
  );
}

export function MonthLeft() {
  const { t, briefing } = useWorld();
  return <span role="timer">{t("campaign.left", { time: duration(useSecondsTo(briefing.nextMonthAt)) })}</span>;
}
