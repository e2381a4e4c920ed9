import { useTranslation } from "react-i18next";
import { LineIcon } from "../../../ui/LineIcon";
import { lengthOf, reshuffled } from "./session";
import type { Shown, Table } from "./useTable";

const icons = {
  first: "M6 5v14M18 6l-8 6 8 6z",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  last: "M18 5v14M6 6l8 6-8 6z",
};

/** Moves through the run, deals again, and chooses what to see. */
export function Controls({ table, shown }: { table: Table; shown: Shown }) {
  const { t } = useTranslation();
  const { session, position, go } = table;
  const length = lengthOf(session.run);
  const { players } = shown.snapshot;
  // Quick presses count from the last one, and not from the last reply.
  const from = shown.refused ? position : session.cursor;
  const seek = (name: keyof typeof icons, cursor: number) => {
    const idle = cursor === from || cursor < 0 || cursor > length || (cursor > from && shown.refused !== undefined);
    return (
      <button
        type="button"
        className="seek"
        aria-label={t(`testing.${name}`)}
        title={t(`testing.${name}`)}
        aria-disabled={idle}
        onClick={() => idle || go({ cursor })}
      >
        <LineIcon path={icons[name]} />
      </button>
    );
  };
  return (
    <div className="test-controls">
      <div>
        {seek("first", 0)}
        {seek("back", from - 1)}
        <output>{t("testing.position", { position, length })}</output>
        {seek("forward", from + 1)}
        {seek("last", length)}
        <button type="button" className="apart" onClick={() => go(reshuffled(session.run))}>
          {t("testing.reshuffle")}
        </button>
      </div>
      <div>
        <select
          aria-label={t("testing.view")}
          value={session.seat !== undefined && session.seat < players.length ? session.seat : ""}
          onChange={({ target }) => go({ seat: target.value ? Number(target.value) : undefined })}
        >
          <option value="">{t("testing.followTurn")}</option>
          {players.map(({ id, username }, seat) => (
            <option key={id} value={seat}>
              {t("testing.viewOf", { name: username })}
            </option>
          ))}
        </select>
        <label className="apart">
          <input type="checkbox" checked={session.secrets} onChange={({ target }) => go({ secrets: target.checked })} />
          {t("testing.showSecrets")}
        </label>
      </div>
    </div>
  );
}

/** Lets chance make the moves, to get to a later part of the game quickly. */
export function Shortcuts({ table, shown }: { table: Table; shown: Shown }) {
  const { t } = useTranslation();
  const { session, go } = table;
  const over = shown.snapshot.prompts.length === 0 || Boolean(shown.fault || table.error);
  return (
    <div className="test-controls">
      <div>
        <button type="button" aria-disabled={over} onClick={over ? undefined : table.playOne}>
          {t("testing.playOne")}
        </button>
        <button type="button" aria-disabled={over} onClick={over ? undefined : table.playOut}>
          {t("testing.playOut")}
        </button>
        {shown.snapshot.players.some((_, seat) => table.isBot(seat)) && (
          <label className="apart">
            <input type="checkbox" checked={session.paused} onChange={({ target }) => go({ paused: target.checked })} />
            {t("testing.pauseBots")}
          </label>
        )}
      </div>
    </div>
  );
}
