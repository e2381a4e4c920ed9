import { ReactFlowProvider } from "@xyflow/react";
import { type KeyboardEvent, useCallback, useEffect, useId, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { useTranslation } from "react-i18next";
import { idOf, type Slot } from "../design";
import { useStudio } from "../useStudio";
import { Canvas, elementOf } from "./Canvas";
import { Details } from "./Details";
import { Functions } from "./Functions";
import { IconButton } from "./IconButton";
import { KeyHelp } from "./KeyHelp";
import { bindings, type Commands, chordOf } from "./keys";
import { start } from "./layout";
import { newIf, newLoop, type Offer } from "./offers";
import { Palette } from "./Palette";
import { surroundings } from "./surroundings";
import { declaredNames, keyOf, unused } from "./tree";
import { useCursor } from "./useCursor";
import { useEdits } from "./useEdits";
import { useLayout } from "./useLayout";
import { useReadings, useVoice } from "./useReadings";
import "./flow.css";

/** The graph editor: the design's functions, the open one as a flow of nodes, and a form for the picked node. */
export function Flow() {
  const { t } = useTranslation();
  const { design, change, check, readOnly } = useStudio();
  const cursor = useCursor();
  const edits = useEdits(cursor);
  const voice = useVoice();
  const readings = useReadings(cursor.shown, voice);
  const { root, ruler, laid } = useLayout(cursor.shown, readings);
  const [adding, setAdding] = useState<Slot>();
  const [helping, setHelping] = useState(false);
  const { form, inspect } = useFormFocus();
  const canvas = useRef<HTMLDivElement>(null);
  const toGraph = () => canvas.current?.focus();
  const hint = useId();

  const commands: Commands = {
    cursor,
    edits,
    readOnly,
    readings,
    inspect,
    add: () => setAdding(edits.here()),
    wrap(kind) {
      const slot = edits.here((found) => found.slot);
      if (edits.wrap((kind === "if" ? newIf : newLoop)(surroundings(design, slot, check)))) inspect();
    },
  };

  /** A new node is to be filled in. Pasted ones are ready, and stay picked so that they can be moved. */
  function add(slot: Slot, { group, statements }: Offer) {
    // The palette keeps the focus for as long as it is open.
    flushSync(() => setAdding(undefined));
    const ids = edits.add(slot, statements).map(idOf);
    cursor.pickAll(group === "copied" ? ids : ids.slice(-1));
    toGraph();
    if (group !== "copied") inspect();
  }

  function addFunction() {
    const name = design.functions.some(({ name }) => name === "main") ? unused("step", declaredNames(design)) : "main";
    change((design) => ({ ...design, functions: [...design.functions, { name, body: [] }] }));
    cursor.open(name, start);
    inspect();
  }

  function press(event: KeyboardEvent, act: (() => unknown) | false | undefined) {
    if (!act || event.defaultPrevented) return;
    event.preventDefault();
    act();
  }

  const at = cursor.picked.at(-1);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears a shortcut from the controls within it
    <div
      ref={root}
      className="flow"
      onKeyDown={(event) => press(event, !readOnly && !adding && chordOf(event) === "Mod+k" && commands.add)}
    >
      <Functions cursor={cursor} onAdd={readOnly ? undefined : addFunction} />
      <div className="flow-main">
        <div
          ref={canvas}
          className="flow-canvas"
          role="application"
          // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes the focus, and its own keys
          tabIndex={0}
          aria-label={t("flow.graph", { name: cursor.flow })}
          aria-describedby={hint}
          aria-activedescendant={at ? elementOf(at) : cursor.slot && `flow-${keyOf(cursor.slot)}`}
          onClick={(event) => event.detail > 0 && toGraph()}
          onKeyDown={(event) => press(event, event.target === canvas.current && bindings(commands).get(chordOf(event)))}
        >
          <ReactFlowProvider>
            {laid && <Canvas {...laid} cursor={cursor} edits={readOnly ? undefined : edits} onAdd={setAdding} />}
          </ReactFlowProvider>
        </div>
        <div className="flow-corner">
          <IconButton icon="keys" label={t("flow.keys")} onClick={() => setHelping(true)} />
        </div>
        {!readOnly && cursor.shown.body.length === 0 && <p className="flow-hint">{t("flow.empty")}</p>}
        <p className="flow-news" role="status">
          {edits.news && (
            <span key={edits.news} onAnimationEnd={edits.forget}>
              {edits.news}
            </span>
          )}
        </p>
      </div>
      {at && <Details commands={commands} form={form} onLeave={toGraph} />}
      {adding && (
        <Palette
          slot={adding}
          voice={voice}
          onChoose={(offer) => add(adding, offer)}
          onClose={() => setAdding(undefined)}
        />
      )}
      {helping && <KeyHelp onClose={() => setHelping(false)} />}
      <p id={hint} hidden>
        {t(readOnly ? "flow.readingKeys" : "flow.editingKeys")}
      </p>
      {ruler}
    </div>
  );
}

/** Gives the focus to the first field of a form, once the render that opens it is over. */
function useFormFocus() {
  const form = useRef<HTMLDivElement>(null);
  const [asked, setAsked] = useState(0);
  useEffect(() => {
    if (asked === 0) return;
    const field = form.current?.querySelector<HTMLElement>("input, select, textarea");
    field?.focus();
    if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) field.select();
  }, [asked]);
  return { form, inspect: useCallback(() => setAsked((times) => times + 1), []) };
}
