import { useRef, useState } from "react";
import { Link } from "wouter";
import { api, result } from "../../api/client";
import { MonthLeft } from "../Banner";
import { useAdvice } from "../campaign/advice";
import { Journal } from "../campaign/Journal";
import { useOrders } from "../campaign/orders";
import { Reserved } from "../campaign/Reserved";
import { Troops } from "../campaign/Troops";
import { useWorld } from "../context";
import { Listed } from "../parts/Listed";
import { Panel } from "../parts/Panel";
import { siegePath, useSiegeTitle } from "../report/SiegeReport";
import { useRead } from "../server";
import { Atlas } from "./Atlas";
import { City } from "./City";

export function MapPage() {
  const { map, general } = useWorld();
  const [picked, setPicked] = useState<number>();
  const details = useRef<HTMLDivElement>(null);
  const chosen = picked ?? general.cityId;
  const city = map.cities.find(({ id }) => id === chosen);

  function choose(id: number) {
    setPicked(id);
    // On a phone the city is below the map, and nothing might seem to have happened.
    details.current?.querySelector(".order-tile")?.scrollIntoView({ block: "nearest" });
  }

  return (
    <>
      <Month />
      <div className="map-layout">
        <Atlas chosen={chosen} onChoose={choose} />
        <div ref={details}>{city && <City city={city} />}</div>
        <Troops />
      </div>
      <div className="world-columns">
        <div className="stack">
          <Reserved />
          <Sieges />
        </div>
        <Journal />
      </div>
    </>
  );
}

/** Whether this month's action is still to be had, and what it might be. */
function Month() {
  const { t, general, plan } = useWorld();
  const { title } = useOrders();
  const advice = useAdvice();
  const [next] = general.orders;
  const planned = general.acted && next;
  return (
    <section className={general.acted ? "panel row month" : "notice row month"} aria-label={t("campaign.thisMonth")}>
      <div className="grow">
        <p>
          <strong>{t(general.acted ? "campaign.acted" : "campaign.unspent")}</strong> (<MonthLeft />)
        </p>
        <p>{planned ? t("campaign.nextOrder", { order: title(planned) }) : advice?.why}</p>
      </div>
      {advice && !planned && (
        <button type="button" className={general.acted ? undefined : "primary"} onClick={() => plan(advice.order)}>
          {title(advice.order)}
        </button>
      )}
    </section>
  );
}

function Sieges() {
  const { t } = useWorld();
  const title = useSiegeTitle();
  const { data, error } = useRead(["map", "sieges"], () =>
    result(api.GET("/api/world/sieges", { params: { query: { limit: 8 } } })),
  );
  return (
    <Panel title={t("campaign.sieges")} aside={<Link href="/world/simulator">{t("simulator.title")}</Link>}>
      <Listed items={data} error={error} empty={t("campaign.noSieges")}>
        {(siege) => (
          <li key={siege.id} className="row spread">
            <Link href={siegePath(siege.id)}>{title(siege)}</Link>
            <span className="muted">{t("campaign.date", { ...siege })}</span>
          </li>
        )}
      </Listed>
    </Panel>
  );
}
