import { useTranslation } from "react-i18next";
import { Demonstration } from "./Demonstration";
import type { Lesson } from "./games/game";
import { movementOf } from "./stances";

/** Shows and says what the exercise's present stage asks for, and how many are behind. */
export function Coach({ lesson: { stages, current, held, side } }: { lesson: Lesson }) {
  const { t } = useTranslation();
  const now = stages[current];
  if (!now) return null;
  const { action, stage } = now;
  const [from, to] = movementOf(now, side);
  const place = t("play.stageOf", { number: current + 1, total: stages.length });
  return (
    <section className="motion-coach panel" aria-label={t("play.coach")}>
      <Demonstration key={current} from={from} to={to} label={t(`motion.stages.${stage}`)} />
      <div className="stack" aria-live="polite">
        <div>
          <p className="muted">{t(`motion.actions.${action}`)}</p>
          <h2>{t(`motion.stages.${stage}`)}</h2>
        </div>
        <p>{t(`play.${action}.${stage}`)}</p>
        <p className="muted">{place}</p>
      </div>
      <div className="motion-progress" aria-hidden>
        {stages.map((each, n) => (
          <progress key={each.action + each.stage} value={n === current ? held : Number(n < current)} />
        ))}
      </div>
    </section>
  );
}
