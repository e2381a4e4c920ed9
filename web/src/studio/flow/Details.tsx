import type { KeyboardEvent, Ref } from "react";
import { useTranslation } from "react-i18next";
import { find, idOf, type Statement } from "../design";
import { Inspector } from "../fields/Inspector";
import { useStudio } from "../useStudio";
import { FunctionForm } from "./FunctionForm";
import { IconButton } from "./IconButton";
import type { Commands } from "./keys";
import { start } from "./layout";
import { MissingParts } from "./MissingParts";
import { holdsOthers } from "./tree";

type Props = { commands: Commands; form: Ref<HTMLDivElement>; onLeave: () => void };

/** What can be done with the picked nodes, and the form for one that is picked alone. */
export function Details({ commands: { cursor, edits, readOnly, wrap }, form, onLeave }: Props) {
  const { t } = useTranslation();
  const { design } = useStudio();
  const { picked } = cursor;
  const statement = picked.length === 1 ? find(design, picked[0] ?? "")?.statement : undefined;
  const whole = picked.includes(start);

  /** The panel may close with what it does, so the focus goes back to the graph first. */
  const leaving = (act: () => unknown) => () => {
    onLeave();
    act();
  };

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Escape" && !event.defaultPrevented) onLeave();
  }

  return (
    <section className="flow-details-panel" aria-label={t("flow.details")} onKeyDown={onKeyDown}>
      <header>
        <h2>{whole ? t("flow.function") : t("flow.picked", { count: picked.length })}</h2>
        <IconButton icon="close" label={t("flow.closeDetails")} onClick={leaving(cursor.clear)} />
      </header>
      {!whole && (
        <div className="flow-tools">
          <IconButton icon="copy" label={t("flow.copy")} onClick={edits.copy} />
          {!readOnly && (
            <>
              <IconButton icon="cut" label={t("flow.cut")} onClick={leaving(edits.cut)} />
              <IconButton icon="duplicate" label={t("flow.duplicate")} onClick={edits.duplicate} />
              <IconButton icon="up" label={t("flow.moveUp")} onClick={() => edits.shift(-1)} />
              <IconButton icon="down" label={t("flow.moveDown")} onClick={() => edits.shift(1)} />
              <IconButton icon="if" label={t("flow.wrapIf")} onClick={() => wrap("if")} />
              <IconButton icon="loop" label={t("flow.wrapLoop")} onClick={() => wrap("loop")} />
              {statement && holdsOthers(statement) && (
                <IconButton
                  icon="unwrap"
                  label={t("flow.unwrap")}
                  onClick={leaving(() => edits.unwrap(idOf(statement)))}
                />
              )}
              <IconButton icon="delete" label={t("flow.delete")} onClick={leaving(edits.erase)} />
            </>
          )}
        </div>
      )}
      <div ref={form} className="flow-form">
        {whole && <FunctionForm cursor={cursor} onLeave={onLeave} />}
        {statement && readOnly && <code>{lineOf(statement)}</code>}
        {statement && !readOnly && <MissingParts statement={statement} onAdd={onLeave} />}
        {statement && !readOnly && <Inspector key={idOf(statement)} statement={statement} onChange={edits.replace} />}
      </div>
    </section>
  );
}

/** A statement's first line, as rule text has it. */
function lineOf({ kind, target, operator = "", value = "", function: name, arguments: given = [] }: Statement) {
  const assigned = target ? `${target} ${operator}= ` : "";
  switch (kind) {
    case "do":
      return assigned + value;
    case "call":
      return `${assigned}${name}(${given.map(({ name, value }) => (name ? `${name} = ${value}` : value)).join(", ")})`;
    case "if":
      return `if ${value}:`;
    case "loop":
      return target ? `for ${target} in ${value}:` : `while ${value}:`;
    default:
      return `${kind} ${value}`;
  }
}
