import { useEffect, useEffectEvent, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { api, result, type Wire } from "../../../api/client";
import { useStudio } from "../../useStudio";
import { useSettledSource } from "../setup";
import { advanced, lengthOf, newSeed, type Session, upTo } from "./session";

type Step = Wire["TestStepForm"];
type Extra = Pick<Step, "move" | "everySeat" | "botMoves">;

/** The server's last word on a session. */
export type Shown = Wire["TestTable"] & {
  /** Tells one reply from the next. */
  serial: number;
  /** How many moves have been made. */
  position: number;
  /** Whether those were made under other rules, and have just been played again. */
  replayed: boolean;
};

export type Table = ReturnType<typeof useTable>;

const botPause = 450;
const manyMoves = 1000;
/** In a narrower window, to show a node is to hide the table. */
const besideEditor = matchMedia("(width >= 56rem)");

/** Holds a session at the test table, and has the server play it whenever it or the rules change. */
export function useTable() {
  const { t } = useTranslation();
  const { draftId, saved, select, setRunning } = useStudio();
  const source = useSettledSource();
  const names = t("testing.names");
  const [session, setSession] = useState<Session>(() => ({
    run: { seed: newSeed() },
    cursor: 0,
    bots: [],
    paused: false,
    secrets: true,
  }));
  const [shown, setShown] = useState<Shown>();
  const [error, setError] = useState<unknown>();
  const [busy, setBusy] = useState(false);
  const latest = useRef({ session, source, serial: 0, asking: new AbortController() }).current;
  const path = { id: draftId };

  function keep(change: Partial<Session>) {
    latest.session = { ...latest.session, ...change };
    setSession(latest.session);
    return latest.session;
  }

  /** Changes the session and shows the result. Only the latest call counts; it throws if the server refuses. */
  async function play(change: Partial<Session>, extra: Extra = {}) {
    const { run, cursor, bots, seat, secrets } = keep(change);
    latest.asking.abort();
    latest.asking = new AbortController();
    const { signal } = latest.asking;
    const body = { run: upTo(run, cursor), bots, seat, secrets, names: names.split(","), ...extra };
    setBusy(true);
    try {
      await saved();
      const table = await result(api.POST("/api/rules/drafts/{id}/test/step", { params: { path }, body, signal }));
      if (signal.aborted) return;
      if (table.added.length > 0) keep(advanced(latest.session, table));
      const replayed = latest.source !== source && cursor > 0;
      latest.source = source;
      setShown({ ...table, serial: ++latest.serial, position: table.played + table.added.length, replayed });
      setError(undefined);
      // A fault that is merely met again must not pull the editor away from what is being mended.
      if (table.fault && (change.run || extra.move || extra.botMoves) && besideEditor.matches) select(table.at);
    } catch (failure) {
      if (!signal.aborted) throw failure;
    } finally {
      if (!signal.aborted) setBusy(false);
    }
  }

  const go = (change: Partial<Session>, extra?: Extra) => void play(change, extra).catch(setError);
  const goLater = useEffectEvent(go);

  // The server reads the source from the draft, so nothing else would notice an edit.
  useEffect(() => goLater({}), [source, names]);
  useEffect(() => () => latest.asking.abort(), [latest]);

  const at = error ? undefined : shown?.at;
  useEffect(() => {
    setRunning(at);
    return () => setRunning(undefined);
  }, [at, setRunning]);

  const position = shown?.position ?? 0;
  const { players = [], prompts = [] } = shown?.snapshot ?? {};
  const isBot = (seat: number) => (session.bots[seat] ?? "none") !== "none";
  const asked = prompts.map(({ playerId }) => players.findIndex(({ id }) => id === playerId));
  const botsAsked = asked.length > 0 && asked.every(isBot) && !shown?.fault;
  const botsDue = botsAsked && !session.paused && position === lengthOf(session.run) && !error && !busy;
  useEffect(() => {
    if (!botsDue) return;
    const timer = setTimeout(() => goLater({}, { botMoves: 1 }), botPause);
    return () => clearTimeout(timer);
  }, [botsDue, position]);

  /** Has bots make moves from here, with random ones in the seats that have none. */
  const playOn = (botMoves: number) => go({ cursor: position }, { everySeat: true, botMoves });

  return {
    session,
    shown,
    error,
    busy,
    position,
    isBot,
    go,
    /** Whether bots are asked, but are not about to move by themselves. */
    botsWait: botsAsked && (session.paused || position < lengthOf(session.run)),
    playOne: () => playOn(1),
    playOut: () => playOn(manyMoves),
    /** Makes a move, or throws its refusal. */
    move: (seat: number, move: Wire["Move"]) => play({ cursor: position }, { move: { seat, ...move } }),
    hints: (seat: number) =>
      result(
        api.POST("/api/rules/drafts/{id}/test/hints", {
          params: { path },
          body: { run: upTo(session.run, position), seat },
        }),
      ),
  };
}
