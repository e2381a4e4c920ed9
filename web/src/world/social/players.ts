import { useState } from "react";
import { api, result } from "../../api/client";
import { useWorld } from "../context";
import { useRead } from "../server";

/** Other characters, by how their names begin. Gives the list, and the props of the field that searches it. */
export function usePlayerSearch() {
  const { t, me } = useWorld();
  const [q, setQ] = useState("");
  const { data, error } = useRead(["players", q], () =>
    result(api.GET("/api/world/players", { params: { query: { q } } })),
  );
  return {
    list: {
      items: data?.filter(({ playerId }) => playerId !== me.playerId),
      error,
      empty: t(q ? "duels.noSuchPlayer" : "duels.alone"),
    },
    field: {
      type: "search",
      "aria-label": t("duels.find"),
      placeholder: t("duels.find"),
      maxLength: 100,
      value: q,
      onChange: (event: { target: HTMLInputElement }) => setQ(event.target.value),
    },
  };
}
