import { type CSSProperties, lazy, useCallback, useEffect, useState, useSyncExternalStore } from "react";
import { useTranslation } from "react-i18next";
import { Title } from "../ui/Title";
import { Bar } from "./Bar";
import { Conflict } from "./Conflict";
import { Divider } from "./Divider";
import type { Session } from "./draft/session";
import { formOf } from "./draft/work";
import { Icon } from "./Icon";
import { SaveAlarm, ViewNote } from "./Notes";
import { ProblemList } from "./ProblemList";
import { type MainTab, Pane, type SideTab, Tabs } from "./Tabs";
import { StudioContext } from "./useStudio";
import { useUndo } from "./useUndo";
import { useWorkbench } from "./useWorkbench";
import "./dialogs.css";
import "./editor.css";

const Parts = lazy(async () => ({ default: (await import("./parts/Parts")).Parts }));
const Flow = lazy(async () => ({ default: (await import("./flow/Flow")).Flow }));
const TextEditor = lazy(async () => ({ default: (await import("./text/TextEditor")).TextEditor }));
const TestTable = lazy(async () => ({ default: (await import("./testing/TestTable")).TestTable }));
const Playtest = lazy(async () => ({ default: (await import("./testing/Playtest")).Playtest }));

const sideTabs: SideTab[] = ["test", "playtest"];

/** Where there is room for only one pane. The style sheet has the same width. */
const narrow = matchMedia("(width < 56rem)");

function watchWidth(onChange: () => void) {
  narrow.addEventListener("change", onChange);
  return () => narrow.removeEventListener("change", onChange);
}

/** The frame around a draft: the bar, the pane in which it is edited, and the one beside it in which it is tried. */
export function Editor({ session }: { session: Session }) {
  const { t } = useTranslation();
  const snapshot = useSyncExternalStore(session.subscribe, session.read);
  const isNarrow = useSyncExternalStore(watchWidth, () => narrow.matches);
  const work = snapshot.history.present;
  const [chosen, setChosen] = useState(() => firstTab(session));
  const [side, setSide] = useState<SideTab>();
  const [share, setShare] = useState(36);
  useEffect(() => session.watch(), [session]);

  const tabs: MainTab[] = typeof work.source === "string" ? ["text", "flow"] : ["parts", "flow", "text"];
  const tab = tabs.includes(chosen) ? chosen : "text";
  const front = isNarrow && side ? undefined : tab;
  function open(tab: MainTab) {
    setChosen(tab);
    if (isNarrow) setSide(undefined);
  }
  const step = useUndo(session, tab, open);
  const showTable = useCallback(() => setSide("test"), []);
  const bench = useWorkbench({ session, work, playerCount: snapshot.draft.playerCount, tab, open, showTable });
  const note = <ViewNote session={session} snapshot={snapshot} form={bench.form} broken={bench.unviewable} />;

  return (
    <StudioContext value={bench.studio}>
      <Title>{work.name}</Title>
      <div className="editor" data-side={side} style={{ "--side": `${share}%` } as CSSProperties}>
        <Bar session={session} snapshot={snapshot} onStep={step} />
        <SaveAlarm session={session} snapshot={snapshot} />
        <Tabs label={t("studio.views")} tabs={tabs} current={front} onChoose={open} />
        <div className="editor-side-tabs">
          <Tabs label={t("studio.trials")} tabs={sideTabs} current={side} onChoose={setSide} />
          {side && !isNarrow && (
            <button
              type="button"
              className="tool"
              aria-label={t("studio.closeSide")}
              onClick={() => setSide(undefined)}
            >
              <Icon name="close" />
            </button>
          )}
        </div>
        <div className="editor-main" hidden={!front}>
          {tabs.includes("parts") && (
            <Pane tab="parts" shown={front === "parts"}>
              <Parts />
            </Pane>
          )}
          <Pane tab="flow" shown={front === "flow"} notice={bench.form !== "graph" && note}>
            <Flow />
          </Pane>
          <Pane tab="text" shown={front === "text"} notice={bench.form === "graph" && note}>
            <TextEditor />
          </Pane>
        </div>
        <div className="editor-side" hidden={!side}>
          {!isNarrow && <Divider share={share} onChange={setShare} />}
          <Pane tab="test" shown={side === "test"}>
            <TestTable />
          </Pane>
          <Pane tab="playtest" shown={side === "playtest"}>
            <Playtest />
          </Pane>
        </div>
        <ProblemList checking={bench.checking} />
      </div>
      {snapshot.save.is === "conflict" && <Conflict session={session} theirs={snapshot.save.theirs} />}
    </StudioContext>
  );
}

/** A game with nothing in it needs its parts first. Any other opens where its rules read best. */
function firstTab(session: Session): MainTab {
  const { source } = session.read().history.present;
  if (typeof source === "string") return formOf(source) === "wildcard" ? "flow" : "text";
  return source.functions.some(({ body }) => body?.length) ? "flow" : "parts";
}
