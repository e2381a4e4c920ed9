import { useDeferredValue, useState } from "react";
import { useTranslation } from "react-i18next";
import { useLocation } from "wouter";
import type { Wire } from "../api/client";
import { Cover } from "../games/Cover";
import { useGallery } from "../games/games";
import { useGlossary } from "../i18n/glossary";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { Paged } from "../ui/Paged";
import { startFromGame } from "./draft/start";
import { clip, maxNameLength } from "./draft/work";
import "./fork.css";
import "./words";

type Game = Wire["Exhibit"];

/** Gives the user a draft of their own with a game's rules, and opens it. */
export function ForkDialog({ game, onClose }: { game: Game; onClose: () => void }) {
  const { t } = useTranslation();
  const [, navigate] = useLocation();
  const glossary = useGlossary(game);

  async function fork(field: (name: string) => string) {
    const { id } = await startFromGame(game.id, field("name"), field("form") === "text" ? "text" : "graph");
    navigate(`/studio/${id}`);
  }

  return (
    <Dialog title={t("games.fork")} onClose={onClose}>
      <p>{t("studio.forkHint")}</p>
      <Form submitLabel={t("studio.forkSubmit")} onSubmit={fork}>
        <Field
          name="name"
          label={t("publish.name")}
          dir="auto"
          maxLength={maxNameLength}
          defaultValue={clip(t("studio.forkName", { name: glossary.text(game.name) }))}
          required
        />
        <fieldset className="fork-forms">
          <legend className="unseen">{t("studio.forkForm")}</legend>
          {(["graph", "text"] as const).map((form) => (
            <label key={form}>
              <input type="radio" name="form" value={form} defaultChecked={form === "graph"} />
              <b>{t(`studio.as_${form}`)}</b>
              <span className="muted">{t(`studio.asHint_${form}`)}</span>
            </label>
          ))}
        </fieldset>
      </Form>
    </Dialog>
  );
}

/** Asks which of the gallery's games to fork. */
export function ForkChoice({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const [keyword, setKeyword] = useState("");
  const gallery = useGallery(useDeferredValue(keyword));
  const [game, setGame] = useState<Game>();
  if (game) return <ForkDialog game={game} onClose={() => setGame(undefined)} />;
  return (
    <Dialog title={t("studio.startFork")} onClose={onClose} wide>
      <input
        type="search"
        aria-label={t("games.search")}
        placeholder={t("games.search")}
        maxLength={100}
        value={keyword}
        onChange={(event) => setKeyword(event.target.value)}
      />
      <Paged pages={gallery} empty={t("games.noneFound")} className="templates fork-choice">
        {(game) => <Choice key={game.id} game={game} onChoose={() => setGame(game)} />}
      </Paged>
    </Dialog>
  );
}

function Choice({ game, onChoose }: { game: Game; onChoose: () => void }) {
  const glossary = useGlossary(game);
  return (
    <li>
      <Cover game={game} />
      <button type="button" dir="auto" onClick={onChoose}>
        {glossary.text(game.name)}
      </button>
    </li>
  );
}
