import { useTranslation } from "react-i18next";
import { Link, useLocation } from "wouter";
import { api, reply, type Wire } from "../api/client";
import { TaskButton } from "../ui/TaskButton";
import { useDrafts } from "./games";

/** What a game's author can do with it. */
export function Authoring({ game }: { game: Wire["Exhibit"] }) {
  const { t } = useTranslation();
  const [, navigate] = useLocation();
  const draft = useDrafts().data?.find(({ publishedRuleId }) => publishedRuleId === game.id);
  if (!draft) return null;

  async function withdraw(id: string) {
    if (!confirm(t("publish.confirmWithdraw"))) return;
    await reply(api.DELETE("/api/rules/drafts/{id}", { params: { path: { id } } }));
    navigate("/");
  }

  return (
    <section className="panel stack">
      <div className="row">
        <p className="grow">{t("publish.yours", { version: game.version })}</p>
        <Link href={`/studio/${draft.id}`} className="button">
          {t("publish.edit")}
        </Link>
        <TaskButton onClick={() => withdraw(draft.id)}>{t("publish.withdraw")}</TaskButton>
      </div>
      <Unlisting game={game} />
    </section>
  );
}

/** Tells an author that an administrator has unlisted their game, if that is so. */
export function Unlisting({ game: { unlisting } }: { game: Wire["Exhibit"] }) {
  const { t } = useTranslation();
  if (!unlisting) return null;
  return (
    <div className="notice warning">
      <p>{t("publish.unlistedByAdmin")}</p>
      <p className="typed" dir="auto">
        {unlisting.reason}
      </p>
    </div>
  );
}
