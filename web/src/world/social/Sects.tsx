import { useState } from "react";
import { api, result, type Wire } from "../../api/client";
import { isolated } from "../../i18n/names";
import { Field } from "../../ui/Field";
import { isOwn } from "../campaign/advice";
import { useWorld } from "../context";
import { sideId } from "../map/Atlas";
import { Deed } from "../parts/Deed";
import { DeedForm } from "../parts/DeedForm";
import { Listed, limit, Pager } from "../parts/Listed";
import { Panel } from "../parts/Panel";
import { Seal } from "../parts/Seal";
import { dotted, local } from "../say";
import { command, useRead } from "../server";

/** Every sect, with a way in for a character who has none. */
export function Sects() {
  const { t, me, map } = useWorld();
  const own = map.cities.filter(({ holder }) => isOwn(holder, me)).map(({ name }) => local(name));
  const [offset, setOffset] = useState(0);
  const { data, error } = useRead(["sects", offset], () =>
    result(api.GET("/api/world/sect/list", { params: { query: { offset, limit } } })),
  );
  return (
    <Panel title={t("sect.all")} icon="sect">
      {!me.sect && <p className="muted">{t("sect.why")}</p>}
      {!me.sect && own.length > 0 && <p className="notice warning">{t("sect.citiesPass", { cities: own })}</p>}
      <Listed items={data?.sects} error={error} empty={t("sect.none")}>
        {(sect) => (
          <li key={sect.sectId} className="row">
            <Seal id={sideId(sect)} name={sect.name} />
            <div className="grow">
              <strong>
                <bdi>{sect.name}</bdi>
              </strong>
              <p className="muted">
                {dotted(t("sect.ledBy", { name: isolated(sect.leaderName) }), t("sect.size", { count: sect.members }))}
              </p>
            </div>
            {!me.sect && <Apply sect={sect} />}
          </li>
        )}
      </Listed>
      <Pager offset={offset} total={data?.total} onTurn={setOffset} />
    </Panel>
  );
}

function Apply({ sect }: { sect: Wire["WorldSect"] }) {
  const { t, me, content } = useWorld();
  const { maxMembers, maxApplications } = content.sects;
  const open = me.applications.find(({ sectId }) => sectId === sect.sectId);
  if (open) {
    return (
      <Deed about={sect.name} hint={t("sect.applied")} onClick={() => command("sect/reject/{id}", { id: open.appId })}>
        {t("sect.withdraw")}
      </Deed>
    );
  }
  const bar =
    sect.members >= maxMembers ? t("sect.full") : me.applications.length >= maxApplications && t("sect.tooMany");
  return (
    <Deed primary about={sect.name} bar={bar} onClick={() => command("sect/join/{id}", { id: sect.sectId })}>
      {t("sect.apply")}
    </Deed>
  );
}

export function Founding() {
  const { t, me, content, realm, lacks, amount } = useWorld();
  const { minNameLength: least, maxNameLength: most, stones, realm: needed } = content.sects;
  const [name, setName] = useState("");
  const height = (realmKey: string) => content.realms.findIndex(({ key }) => key === realmKey);
  const low =
    height(me.realm) < height(needed) && t("sect.needsRealm", { needed: realm(needed), realm: realm(me.realm) });
  // The field's own limits would count a rare Chinese character twice.
  const length = [...name.trim()].length;
  const misnamed = (length < least || length > most) && t("sect.nameLength", { least, most });
  return (
    <Panel title={t("sect.found")}>
      <p className="muted">{t("sect.foundHint", { realm: realm(needed), price: amount(stones) })}</p>
      <DeedForm
        primary
        label={t("sect.foundIt")}
        bar={low || lacks(stones) || misnamed}
        onSubmit={() => command("sect/create", { name })}
      >
        <Field
          label={t("sect.name")}
          dir="auto"
          autoComplete="off"
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
      </DeedForm>
    </Panel>
  );
}
