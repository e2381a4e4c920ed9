import { useTranslation } from "react-i18next";
import type { Wire } from "../api/client";
import "./points.css";

/** A rating, marked if it is provisional. */
export function Points({ rating }: { rating: Pick<Wire["Standing"], "points" | "provisional"> }) {
  const { t } = useTranslation();
  return (
    <span className="rating-points">
      {rating.points}
      {rating.provisional && <Spoken shown="?" said={t("ranking.provisional")} className="rating-doubt" />}
    </span>
  );
}

/** What a match added to a rating. Its sign says as much as its colour. */
export function Gain({ gain }: { gain: number }) {
  const { t } = useTranslation();
  const count = Math.abs(gain);
  if (gain > 0) return <Spoken shown={`+${count}`} said={t("ranking.gained", { count })} className="rating-gain up" />;
  if (gain < 0) return <Spoken shown={`−${count}`} said={t("ranking.lost", { count })} className="rating-gain down" />;
  return <Spoken shown="±0" said={t("ranking.unchanged")} className="rating-gain" />;
}

/** A sign for the eye, with its words for a screen reader. */
function Spoken({ shown, said, className }: { shown: string; said: string; className: string }) {
  return (
    <span role="img" aria-label={said} title={said} className={className}>
      {shown}
    </span>
  );
}
