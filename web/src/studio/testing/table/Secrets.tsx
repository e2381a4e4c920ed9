import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Wire } from "../../../api/client";
import { useGlossary } from "../../../i18n/glossary";
import { isolated } from "../../../i18n/names";
import { InlineCard } from "../../../table/card/Print";
import { type Owner, sameOwner, table } from "../../../table/scene";
import { Value } from "../../../table/Value";

type Props = { secrets: Wire["Secrets"]; players: Wire["Player"][] };

/** Every zone and variable, those of the running functions first, by the name that the rules give it. */
export function Secrets({ secrets: { zones, variables, boards, frames, cards }, players }: Props) {
  const { t } = useTranslation();
  const glossary = useGlossary();
  const teams = [...new Set(players.flatMap(({ team }) => team ?? []))];
  const owners: [string, Owner][] = [
    [t("testing.ofTable"), table],
    ...teams.map((team): [string, Owner] => [glossary.team(team), { ownerId: "", team }]),
    ...players.map(({ id, username }): [string, Owner] => [username, { ownerId: id }]),
  ];
  const rowsOf = (owner: Owner): Row[] => [
    ...zones
      .filter((zone) => sameOwner(zone, owner))
      .map((zone): Row => [zone.name, <Held key={zone.name} zone={zone} />]),
    ...variables.filter((variable) => sameOwner(variable, owner)).map(valueRow),
  ];
  const cellRows = ({ cells }: Wire["Board"]) =>
    cells.flatMap(({ label, values }) =>
      values.filter(({ label }) => label).map((value) => valueRow({ ...value, name: `${label}.${value.name}` })),
    );
  return (
    <>
      {frames.map(({ name, values }) => (
        <Rows key={name} title={t("testing.inFunction", { name: isolated(name) })} rows={values.map(valueRow)} />
      ))}
      {owners.map(([title, owner]) => (
        <Rows key={title} title={title} rows={rowsOf(owner)} />
      ))}
      {boards.map((board) => (
        <Rows key={board.name} title={board.name} rows={cellRows(board)} />
      ))}
      {cards.map(({ name, values }) => (
        <Rows key={name} title={name} rows={values.map(valueRow)} />
      ))}
      <p className="muted">{t("testing.pileOrder")}</p>
    </>
  );
}

type Row = [name: string, content: ReactNode];

function valueRow(value: Wire["Value"]): Row {
  return [value.name, <Value key={value.name} value={value} />];
}

function Held({ zone: { cards } }: { zone: Wire["Zone"] }) {
  const { t } = useTranslation();
  return cards.length > 0 ? cards.map((card) => <InlineCard key={card.id} card={card} />) : t("table.empty");
}

function Rows({ title, rows }: { title: string; rows: Row[] }) {
  if (rows.length === 0) return null;
  return (
    <div className="secret-rows">
      <h3 dir="auto">{title}</h3>
      <dl>
        {rows.map(([name, content]) => (
          <div key={name}>
            <dt dir="auto">{name}</dt>
            <dd>{content}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
