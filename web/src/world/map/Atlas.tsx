import { type CSSProperties, useMemo } from "react";
import type { Wire } from "../../api/client";
import { isolated } from "../../i18n/names";
import { useNarrow } from "../../table/narrow";
import { useWorld } from "../context";
import { colourOf, Seal } from "../parts/Seal";
import { dotted, local } from "../say";
import { Country, Town } from "./Country";
import { drawLand } from "./land";
import "./map.css";

const [landscape, portrait] = [
  { width: 1000, height: 820 },
  { width: 860, height: 980 },
];

/** A side's id for its colour. Sects count down from 0, since a sect and a lone general can have the same id. */
export const sideId = ({ sectId, playerId = 0 }: Partial<Wire["WorldBanner"]>) => (sectId ? -sectId : playerId);

export function Atlas({ chosen, onChoose }: { chosen: number; onChoose: (id: number) => void }) {
  const { t, content, me, map, general } = useWorld();
  const size = useNarrow() ? portrait : landscape;
  // The content's cities never change, unlike the map's, so the land is drawn once.
  const { cities: sites, roads } = content.campaign;
  const land = useMemo(() => drawLand(sites, roads, size), [sites, roads, size]);
  const holders = sites.map((site) => map.cities.find(({ id }) => id === site.id)?.holder);
  const colours = holders.map((holder) => holder && colourOf(sideId(holder)));

  return (
    <fieldset className="world-map" aria-label={t("world.map")}>
      <Country
        land={land}
        size={size}
        colours={colours}
        roads={land.ways.map(({ ends, path }) => ({ path, open: ends.includes(general.cityId) }))}
      />
      {sites.map((site, index) => {
        const { x, y } = land.place(site);
        const [holder, here] = [holders[index], site.id === general.cityId];
        const style = {
          left: `${(100 * x) / size.width}%`,
          top: `${(100 * y) / size.height}%`,
          "--holder": colours[index],
        };
        return (
          <button
            key={site.id}
            type="button"
            className="city"
            style={style as CSSProperties}
            aria-label={dotted(
              local(site.name),
              holder && t("city.heldBy", { side: isolated(holder.name) }),
              here && t("city.here"),
            )}
            aria-pressed={site.id === chosen}
            onClick={() => onChoose(site.id)}
          >
            {here && <Seal id={me.playerId} name={me.name} />}
            <Town held={holder !== undefined} />
            <span className="plate">{local(site.name)}</span>
          </button>
        );
      })}
    </fieldset>
  );
}
