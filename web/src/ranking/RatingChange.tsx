import { useTranslation } from "react-i18next";
import useSWRImmutable from "swr/immutable";
import { useUser } from "../account/user";
import { api, result } from "../api/client";
import { Gain, Points } from "./Points";

/** What a finished match did to the viewer's rating. It shows nothing if the match was not rated. */
export function RatingChange({ sessionId }: { sessionId: string }) {
  const { t } = useTranslation();
  const { data: user } = useUser();
  const { data: results } = useSWRImmutable(user && ["results", sessionId], () =>
    result(api.GET("/api/history/{id}", { params: { path: { id: sessionId } } })),
  );
  const own = results?.find(({ playerId }) => playerId === user?.id);
  if (!own?.rating) return null;
  return (
    <div className="rating-change">
      <p>
        {t("ranking.yours")} <Points rating={own.rating} /> <Gain gain={own.rating.gain} />
      </p>
      {own.outcome === "forfeit" && <p className="muted">{t("ranking.forfeited")}</p>}
    </div>
  );
}
