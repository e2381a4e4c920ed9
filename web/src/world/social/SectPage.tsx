import { api, result, type Wire } from "../../api/client";
import { isolated } from "../../i18n/names";
import { ErrorNotice } from "../../ui/ErrorNotice";
import { Loading } from "../../ui/Loading";
import { useTask } from "../../ui/useTask";
import { useWorld } from "../context";
import { Deed } from "../parts/Deed";
import { Listed } from "../parts/Listed";
import { Panel } from "../parts/Panel";
import { PlayerRow } from "../parts/PlayerRow";
import { dotted, figure, local, nameIn } from "../say";
import { command, useRead } from "../server";
import { Nation, Treasury } from "./Nation";
import { Founding, Sects } from "./Sects";

/** Who asks to join the sect, if the reader leads one. */
export function useApplicants() {
  const { me } = useWorld();
  const leads = me.sect?.leaderId === me.playerId;
  const { data } = useRead(leads ? ["sects", "applications"] : null, () =>
    result(api.GET("/api/world/sect/applications")),
  );
  return (leads && data) || [];
}

export function SectPage() {
  const { sect } = useWorld().me;
  return sect ? (
    <OwnSect key={sect.sectId} sect={sect} />
  ) : (
    <div className="world-columns">
      <Sects />
      <Founding />
    </div>
  );
}

function OwnSect({ sect }: { sect: Wire["WorldSect"] }) {
  const { data: nation, error } = useRead(["sects", "nation", sect.sectId], () => result(api.GET("/api/world/nation")));
  if (!nation) return <Loading error={error} />;
  return (
    <div className="world-columns">
      <div className="stack">
        <Applicants />
        <Nation nation={nation} />
        <Treasury nation={nation} />
      </div>
      <div className="stack">
        <Members nation={nation} />
        <Sects />
      </div>
    </div>
  );
}

function Applicants() {
  const { t, me, content } = useWorld();
  const applicants = useApplicants();
  if (applicants.length === 0) return null;
  const full = (me.sect?.members ?? 0) >= content.sects.maxMembers && t("sect.full");
  return (
    <Panel title={t("sect.applicants")}>
      <ul className="list">
        {applicants.map(({ appId: id, ...player }) => (
          <PlayerRow key={id} player={player}>
            <div className="row">
              <Deed primary about={player.name} bar={full} onClick={() => command("sect/approve/{id}", { id })}>
                {t("sect.approve")}
              </Deed>
              <Deed about={player.name} onClick={() => command("sect/reject/{id}", { id })}>
                {t("sect.reject")}
              </Deed>
            </div>
          </PlayerRow>
        ))}
      </ul>
    </Panel>
  );
}

function Members({ nation }: { nation: Wire["WorldNation"] }) {
  const { t, me, content, city } = useWorld();
  const { data, error } = useRead(["sects", "members", nation.sectId], () =>
    result(api.GET("/api/world/sect/members")),
  );
  const leads = nation.leaderId === me.playerId;

  async function leave() {
    if (confirm(t(leads ? "sect.disbandSure" : "sect.leaveSure", { sect: isolated(nation.name) })))
      await command("sect/leave", {});
  }

  return (
    <Panel title={t("sect.members")}>
      <Listed items={data} error={error} empty="">
        {(member) => {
          const general = nation.generals.find(({ playerId }) => playerId === member.playerId);
          const note =
            general &&
            dotted(
              general.office && nameIn(content.effects.offices, general.office),
              city(general.cityId),
              `${t("campaign.crew")}\u00a0${figure(general.crew)}`,
              `${t("campaign.dedication")}\u00a0${figure(general.dedication)}`,
            );
          return (
            <PlayerRow key={member.playerId} player={member} note={note}>
              {leads && general && general.playerId !== me.playerId && <Governing member={general} />}
            </PlayerRow>
          );
        }}
      </Listed>
      <Deed bar={leads && nation.generals.length > 1 && t("sect.leaderLast")} onClick={leave}>
        {t(leads ? "sect.disband" : "sect.leave")}
      </Deed>
    </Panel>
  );
}

/** What a leader can do to a member. */
function Governing({ member: { playerId, name, office } }: { member: Wire["WorldComrade"] }) {
  const { t, content } = useWorld();
  const task = useTask();
  return (
    <div className="row governing">
      <select
        aria-label={t("sect.officeOf", { name: isolated(name) })}
        value={office}
        onChange={({ target }) => task.run(() => command("nation/appoint", { playerId, office: target.value }))}
      >
        <option value="">{t("sect.noOffice")}</option>
        {content.effects.offices
          .filter(({ key }) => key !== content.campaign.rulerOffice)
          .map(({ key, name, description }) => (
            <option key={key} value={key}>
              {dotted(local(name), local(description))}
            </option>
          ))}
      </select>
      <Deed
        about={name}
        onClick={() =>
          confirm(t("sect.kickSure", { name: isolated(name) })) && command("sect/kick/{id}", { id: playerId })
        }
      >
        {t("sect.kick")}
      </Deed>
      <ErrorNotice error={task.error} />
    </div>
  );
}
