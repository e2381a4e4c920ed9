import { useTranslation } from "react-i18next";
import type { Wire } from "../../../api/client";
import { isolated, listNames } from "../../../i18n/names";
import { Felt } from "../../../table/felt/Felt";
import { Narrator } from "../../../table/history/Log";
import { Cramped } from "../../../table/narrow";
import { useAnswering } from "../../../table/prompt/answering";
import { HintSource } from "../../../table/prompt/hints";
import { Prompt } from "../../../table/prompt/Prompt";
import { PickingContext } from "../../../table/prompt/picking";
import { sameZone } from "../../../table/scene";
import { atEnd, upTo } from "./session";
import type { Shown, Table } from "./useTable";

type Props = { table: Table; shown: Shown };

/** The match as the real table would draw it for one seat, but that with secrets the other hands lie face up. */
export function sceneOf({ isBot }: Table, { snapshot, secrets, serial }: Shown) {
  const faceUp = (zone: Wire["Zone"]) =>
    (zone.seenBy !== "nobody" && secrets?.zones.find((other) => sameZone(zone, other))) || zone;
  return {
    ...snapshot,
    clockOffset: 0,
    userId: "",
    zones: snapshot.zones.map(faceUp),
    players: snapshot.players.map((player, seat) => ({ ...player, playedByBot: isBot(seat) })),
    // Another deal, or other rules, can give another prompt the same id.
    prompts: snapshot.prompts.map((prompt) => ({ ...prompt, actionId: `${serial} ${prompt.actionId}` })),
  };
}

/** The real table's felt and prompt, answered at the test table. */
export function Cloth({ table, shown }: Props) {
  const match = sceneOf(table, shown);
  const seat = match.players.findIndex(({ id }) => id === match.viewerId);
  const idle = table.isBot(seat) || shown.fault;
  const prompt = idle ? undefined : match.prompts.find(({ playerId }) => playerId === match.viewerId);
  const answering = useAnswering(prompt, (move) => table.move(seat, move));

  const controls = prompt ? (
    <Prompt key={prompt.actionId} {...{ match, prompt }} {...answering} />
  ) : (
    <Idle table={table} shown={shown} />
  );
  return (
    <Cramped value>
      <HintSource value={() => table.hints(seat)}>
        <PickingContext value={answering.picking}>
          <div className="test-cloth" inert={Boolean(table.error)}>
            <Felt key={match.players.length} scene={match} controls={controls} />
          </div>
          <Narrator scene={match} prompt={prompt} />
        </PickingContext>
      </HintSource>
    </Cramped>
  );
}

/** Stands where the prompt would, while the seat in view has none to answer. */
function Idle({ table, shown: { snapshot, fault } }: Props) {
  const { t } = useTranslation();
  const { players, prompts, winnerIds, ending } = snapshot;
  const asked = players.filter(({ id }) => prompts.some(({ playerId }) => playerId === id));
  const winners = players.filter(({ id }) => winnerIds.includes(id));
  const outcome =
    winners.length > 0 ? t("testing.won", { count: winners.length, names: listNames(winners) }) : t("testing.drawn");
  const person = asked.find((player) => !table.isBot(players.indexOf(player)));
  return (
    <div className="prompt waiting">
      <p role="status">
        {fault ? t("testing.stopped") : ending ? outcome : t("table.waiting", { names: listNames(asked) })}
      </p>
      {ending && !fault && players.some(({ score }) => score !== 0) && (
        <p className="scores">
          {players.map(({ id, username, score }) => (
            <span key={id} className="fact as-badge">
              {username} {score}
            </span>
          ))}
        </p>
      )}
      {person && !fault && (
        <button type="button" className="main" onClick={() => table.go({ seat: undefined })}>
          {t("testing.playAs", { name: isolated(person.username) })}
        </button>
      )}
      {table.botsWait && (
        <button
          type="button"
          className="main"
          onClick={() => table.go({ ...atEnd(upTo(table.session.run, table.position)), paused: false })}
        >
          {t("testing.resumeBots")}
        </button>
      )}
    </div>
  );
}
