import { useTranslation } from "react-i18next";
import type { Wire } from "../../../api/client";
import { Select } from "../../../ui/Field";
import { SetupFields } from "../SetupFields";
import { atEnd, type Bot } from "./session";
import type { Shown, Table } from "./useTable";

const kinds = ["none", "random", "easy", "medium"] as const satisfies Bot[];

/** The setup, which starts the run again when it changes, and who plays each seat. */
export function Seats({ table, shown, setup }: { table: Table; shown: Shown; setup?: Wire["TestSetup"] }) {
  const { t } = useTranslation();
  const { session, go } = table;
  const { players } = shown.snapshot;
  const bots = players.map((_, seat) => session.bots[seat] ?? "none");
  return (
    <div className="fields">
      {setup && (
        <SetupFields
          setup={setup}
          chosen={session.run}
          onChange={(chosen) => go(atEnd({ ...chosen, seed: session.run.seed }))}
        />
      )}
      {players.map(({ id, username }, seat) => (
        <Select
          key={id}
          label={t("testing.seatOf", { number: seat + 1, name: username })}
          value={bots[seat]}
          onChange={({ target }) => go({ bots: bots.with(seat, kinds[target.selectedIndex] ?? "none") })}
        >
          {kinds.map((kind) => (
            <option key={kind} value={kind}>
              {t(`testing.bot_${kind}`)}
            </option>
          ))}
        </Select>
      ))}
    </div>
  );
}
