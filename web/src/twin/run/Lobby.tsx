import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Field } from "../../ui/Field";
import { joining, longestName, starting } from "../entries";
import { oneLine, useSay } from "../wording";
import type { Desk } from "./desk";

/** A twin that has not started. It stays so only if one of its first commands is refused, or is still on its way. */
export function Lobby({ desk, children: delivery }: { desk: Desk; children: ReactNode }) {
  const { t } = useTranslation();
  const say = useSay();
  const { session, table, settled, enter } = desk;
  const seat = table.state.players.length;
  return (
    <div className="narrow stack">
      <h1 dir="auto">{say(session.name)}</h1>
      <ol className="row" aria-label={t("twin.players")}>
        {table.state.players.map(({ id, name }) => (
          <li key={id} className="badge" dir="auto">
            {name}
          </li>
        ))}
      </ol>
      {delivery}
      {settled && seat < session.players.max && (
        <form
          className="fields"
          action={(form) => enter(table.version, joining(oneLine(String(form.get("name"))), seat))}
        >
          <Field
            label={t("twin.player", { number: seat + 1 })}
            name="name"
            maxLength={longestName}
            dir="auto"
            required
          />
          <button type="submit">{t("twin.add")}</button>
        </form>
      )}
      {settled && seat >= session.players.min && (
        <button type="button" className="primary" onClick={() => enter(table.version, starting())}>
          {t("twin.start")}
        </button>
      )}
    </div>
  );
}
