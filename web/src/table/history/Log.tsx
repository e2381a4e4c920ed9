import { useTranslation } from "react-i18next";
import type { Wire } from "../../api/client";
import { TaskButton } from "../../ui/TaskButton";
import { tint } from "../felt/Token";
import type { Scene } from "../scene";
import { Sentence } from "../Value";
import { useSteps } from "./steps";
import { Told } from "./Told";
import "./log.css";

/** The moves as the viewer saw them, newest first. */
export function Log({ scene }: { scene: Scene }) {
  const { t } = useTranslation();
  const { steps, loadEarlier } = useSteps(scene);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which the keyboard must be able to do
    <section className="move-log" aria-label={t("table.log")} tabIndex={0}>
      <h2>{t("table.log")}</h2>
      <ol>
        {steps.toReversed().map((step) => (
          <Entry key={step.number} step={step} scene={scene} />
        ))}
      </ol>
      {loadEarlier && (
        <TaskButton className="quiet" onClick={loadEarlier}>
          {t("table.earlier")}
        </TaskButton>
      )}
    </section>
  );
}

function Entry({ step, scene }: { step: Wire["Step"]; scene: Scene }) {
  const seat = scene.players.findIndex(({ id }) => id === step.playerId);
  return (
    <li style={seat < 0 ? undefined : tint(seat)}>
      <Told step={step} scene={scene} />
    </li>
  );
}

/** Tells a screen reader of each new step, and then of the viewer's prompt, whether or not the history is open. */
export function Narrator({ scene, prompt }: { scene: Scene; prompt?: Wire["Prompt"] }) {
  const { t } = useTranslation();
  return (
    <div className="unseen" aria-live="polite" aria-relevant="additions">
      {scene.recent.slice(-4).map((step) => (
        <div key={step.number}>
          <Told step={step} scene={scene} />
        </div>
      ))}
      {prompt && (
        <p key={prompt.actionId}>
          {t("table.yourTurn")}. <Sentence text={prompt.text} fields={prompt.fields} />
        </p>
      )}
    </div>
  );
}
