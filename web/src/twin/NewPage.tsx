import { useTranslation } from "react-i18next";
import { Link, useLocation } from "wouter";
import { api, result, type Wire } from "../api/client";
import { searchOf, useChoices } from "../games/Choices";
import { useGame } from "../games/games";
import { useTwinFitness } from "../games/OnPaper";
import { useGlossary } from "../i18n/glossary";
import { isolated } from "../i18n/names";
import { DeadEnd } from "../ui/DeadEnd";
import { ErrorNotice } from "../ui/ErrorNotice";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { Loading } from "../ui/Loading";
import { Title } from "../ui/Title";
import { joining, longestName, starting } from "./entries";
import { keep, useKeptSessions } from "./kept";
import { enqueue } from "./outbox";
import { Sessions } from "./SessionsPage";
import { inBoth, oneLine, useSay } from "./wording";

/** Sets up the twin of a game, or says why it cannot have one. */
export function NewPage({ id }: { id: string }) {
  const { t } = useTranslation();
  const say = useSay();
  const { data: game, error } = useGame(id);
  const { data: fitness, error: fitnessError } = useTwinFitness(id);
  if (error?.status === 404) return <DeadEnd title={t("games.unknown")} />;
  if (!game || !fitness) return <Loading error={error ?? fitnessError} />;
  if (!fitness.words) return <Setup game={game} />;
  return (
    <DeadEnd title={t("twin.impossible")}>
      <p className="narrow">{say(fitness.words)}</p>
      <Link href={`/print/${id}`}>{t("twin.printAnyway")}</Link>
    </DeadEnd>
  );
}

function Setup({ game }: { game: Wire["Exhibit"] }) {
  const { t } = useTranslation();
  const [, navigate] = useLocation();
  const title = t("twin.newTitle", { game: isolated(useGlossary(game).text(game.name)) });
  const { choices, fields, ready, error } = useChoices(game);
  const earlier = useKeptSessions();
  const seats = Array.from({ length: choices.playerCount }, (_, i) => i + 1);

  async function start(field: (name: string) => string) {
    const players = seats.map((number) => oneLine(field(`p${number}`)) || t("twin.player", { number }));
    const body = { ruleId: game.id, options: choices.options };
    const { sessionId: id, facilitatorToken: token } = await result(api.POST("/api/twin/sessions", { body }));
    const name = inBoth((_, language) => game.translations[language]?.[game.name] ?? game.name);
    keep({ id, token, game: name, players, madeAt: Date.now() });
    enqueue(id, 0, [...players.map(joining), starting()]);
    navigate(`/twin/run/${id}`);
  }

  return (
    <div className="narrow stack">
      <Title>{title}</Title>
      <h1>{title}</h1>
      <p className="muted">{t("twin.pitch")}</p>
      <section className="panel stack">
        <h2>{t("twin.rulesAndPaper")}</h2>
        {fields && <div className="fields">{fields}</div>}
        <ErrorNotice error={error} />
        <Link href={`/print/${game.id}?${searchOf(choices)}`} className="button">
          {t("twin.print")}
        </Link>
      </section>
      <fieldset className="panel stack" disabled={!ready} aria-label={t("twin.players")}>
        <h2>{t("twin.players")}</h2>
        <Form submitLabel={t("twin.start")} onSubmit={start}>
          {seats.map((number) => (
            <Field
              key={number}
              label={t("twin.player", { number })}
              name={`p${number}`}
              dir="auto"
              maxLength={longestName}
              autoComplete="off"
              required
            />
          ))}
        </Form>
      </fieldset>
      {earlier.length > 0 && (
        <>
          <h2>{t("twin.sessions")}</h2>
          <Sessions sessions={earlier.slice(0, 3)} />
          <Link href="/twin">{t("twin.allSessions")}</Link>
        </>
      )}
    </div>
  );
}
