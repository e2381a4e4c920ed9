import { useTranslation } from "react-i18next";
import type { Match } from "../api/client";
import { api, result, type Wire } from "../api/client";
import { sendMove } from "../api/move";
import { useGlossary } from "../i18n/glossary";
import { listNames } from "../i18n/names";
import { TaskButton } from "../ui/TaskButton";
import { Narrator } from "./history/Log";
import { useAnswering } from "./prompt/answering";
import { Prompt } from "./prompt/Prompt";
import { PickingContext } from "./prompt/picking";
import { SceneView, type Surroundings } from "./SceneView";

type Props = { match: Match; onMoved: (snapshot: Wire["Snapshot"]) => void };

/** A match, running or as it ended. It knows no game: all that it shows and offers comes from the snapshot. */
export function Table({ match, onMoved, ...surroundings }: Props & Surroundings) {
  const { t } = useTranslation();
  const replaced = match.players.some(({ id, playedByBot }) => id === match.viewerId && playedByBot);
  const prompt = replaced ? undefined : match.prompts.find(({ playerId }) => playerId === match.viewerId);
  const answering = useAnswering(prompt, async (move, actionId) =>
    onMoved(await sendMove(match.sessionId, actionId, move)),
  );

  return (
    <PickingContext value={answering.picking}>
      <SceneView
        scene={match}
        {...surroundings}
        controls={
          <>
            {prompt && <Prompt key={prompt.actionId} {...{ match, prompt }} {...answering} />}
            {replaced && <Replaced match={match} onMoved={onMoved} />}
            {!prompt && !replaced && !match.ending && <Waiting match={match} />}
          </>
        }
      />
      {prompt && <title>{`${t("table.yourTurn")} · Baize`}</title>}
      <Narrator scene={match} prompt={prompt} />
    </PickingContext>
  );
}

/** Stands where the viewer's prompts would, while a bot answers them. */
function Replaced({ match: { sessionId }, onMoved }: Props) {
  const { t } = useTranslation();

  async function comeBack() {
    onMoved(await result(api.POST("/api/games/{sessionId}/return", { params: { path: { sessionId } } })));
  }

  return (
    <div className="prompt replaced">
      <p role="status">{t("bots.afterTimeouts")}</p>
      <TaskButton className="main" onClick={comeBack}>
        {t("bots.back")}
      </TaskButton>
    </div>
  );
}

function Waiting({ match }: { match: Match }) {
  const { t } = useTranslation();
  const glossary = useGlossary();
  const awaited = match.players.filter(({ id }) => match.prompts.some(({ playerId }) => playerId === id));
  const about = match.prompts[0]?.about;
  return (
    <div className="prompt waiting">
      <p role="status">{t("table.waiting", { names: listNames(awaited) })}</p>
      {about && <span className="fact as-badge">{glossary.text(about)}</span>}
    </div>
  );
}
