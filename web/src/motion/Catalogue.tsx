import { useTranslation } from "react-i18next";
import useSWR from "swr";
import { Link } from "wouter";
import { api, result, type Wire } from "../api/client";
import { LineIcon } from "../ui/LineIcon";
import { Loading } from "../ui/Loading";
import { ModeArt } from "./ModeArt";
import { useFormats } from "./records/formats";
import "./catalogue.css";

const promises = {
  video: "M3 7h12v10H3zM15 10.5 21 8v8l-6-2.5M2 3l19 18",
  counts: "M5 20V11M12 20V4M19 20v-6",
  choice: "M12 3 4 6v6c0 4 3 7.5 8 9c5-1.5 8-5 8-9V6zM8.5 12l2.5 2.5 4.5-5",
};

export function Catalogue() {
  const { t } = useTranslation();
  const { data: games, error } = useSWR("motion-games", () => result(api.GET("/api/motion/games")));
  return (
    <>
      <p className="motion-lede">{t("motion.lede")}</p>
      {games ? (
        <ul className="motion-games">
          {games.map((game) => (
            <Game key={game.mode} game={game} />
          ))}
        </ul>
      ) : (
        <Loading error={error} />
      )}
      <section className="panel stack">
        <h2>{t("motion.privacy.title")}</h2>
        <ul className="motion-promises">
          {(["video", "counts", "choice"] as const).map((promise) => (
            <li key={promise}>
              <LineIcon path={promises[promise]} />
              <h3>{t(`motion.privacy.${promise}.title`)}</h3>
              <p className="muted">{t(`motion.privacy.${promise}.text`)}</p>
            </li>
          ))}
        </ul>
      </section>
    </>
  );
}

function Game({ game: { mode, scored, config } }: { game: Wire["MotionGame"] }) {
  const { t } = useTranslation();
  const time = useFormats().duration(config.durationMs);
  return (
    <li className="panel motion-game">
      <ModeArt mode={mode} />
      <h2>{t(`motion.modes.${mode}.name`)}</h2>
      <p>{t(`motion.modes.${mode}.about`)}</p>
      <div className="row spread">
        <span className="muted">{t(scored ? "motion.timed" : "motion.untimed", { time })}</span>
        <Link href={`/motion/play/${mode}`} className="button primary">
          {t(scored ? "motion.play" : "motion.practise")}
          <span className="unseen">: {t(`motion.modes.${mode}.name`)}</span>
        </Link>
      </div>
    </li>
  );
}
