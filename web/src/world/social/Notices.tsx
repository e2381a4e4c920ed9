import { useState } from "react";
import { Link } from "wouter";
import { useUser } from "../../account/user";
import { api, result, type Wire } from "../../api/client";
import { Field, Select, TextArea } from "../../ui/Field";
import { Form } from "../../ui/Form";
import { now } from "../clock";
import { useWorld } from "../context";
import { Icon } from "../parts/Icon";
import { Listed } from "../parts/Listed";
import { Panel } from "../parts/Panel";
import { useSeen } from "../parts/useSeen";
import { moment } from "../say";
import { command, refresh, useRead } from "../server";

const types = ["announcement", "event", "maintenance"] as const;
const staleAfter = 3 * 24 * 60 * 60 * 1000;

const useNotices = () => useRead(["notices"], () => result(api.GET("/api/world/notices")));

/** The latest notice, on every page until it is dismissed or old. */
export function LatestNotice() {
  const { t } = useWorld();
  const [notice] = useNotices().data ?? [];
  const [seen, see] = useSeen();
  if (!notice || notice.id <= seen("notices") || now() - notice.postedAt > staleAfter) return null;
  return (
    <div role="status" className={notice.type === "maintenance" ? "notice warning row" : "notice row"}>
      <Icon name="notice" />
      <div className="grow latest-notice">
        <Link href="/world/notices" dir="auto">
          {notice.title}
        </Link>
        <p dir="auto">{notice.content}</p>
      </div>
      <button type="button" onClick={() => see("notices", notice.id)}>
        {t("notices.dismiss")}
      </button>
    </div>
  );
}

export function NoticesPage() {
  const { t } = useWorld();
  const { data: user } = useUser();
  const { data, error } = useNotices();
  return (
    <div className="world-columns">
      <Panel title={t("notices.title")} icon="notice">
        <Listed items={data} error={error} empty={t("notices.none")}>
          {(notice) => <Notice key={notice.id} {...notice} />}
        </Listed>
      </Panel>
      {user?.role === "admin" && <Post />}
    </div>
  );
}

function Notice({ title, content, type, postedAt }: Wire["WorldPostedNotice"]) {
  const { t } = useWorld();
  const known = types.find((one) => one === type);
  return (
    <li>
      <h3 dir="auto">{title}</h3>
      <p className="typed" dir="auto">
        {content}
      </p>
      <p className="muted">
        <bdi>{known ? t(`notices.${known}`) : type}</bdi> · {moment(postedAt)}
      </p>
    </li>
  );
}

function Post() {
  const { t } = useWorld();
  const [posted, setPosted] = useState(0);

  async function post(field: (name: string) => string) {
    await command("notice", { title: field("title"), content: field("content"), type: field("type") });
    await refresh("notices");
    setPosted(posted + 1);
  }

  return (
    <Panel title={t("notices.new")}>
      <Form key={posted} submitLabel={t("notices.post")} onSubmit={post}>
        <Field name="title" label={t("notices.heading")} required maxLength={100} dir="auto" />
        <TextArea name="content" label={t("notices.content")} required maxLength={2000} rows={4} />
        <Select name="type" label={t("notices.type")}>
          {types.map((type) => (
            <option key={type} value={type}>
              {t(`notices.${type}`)}
            </option>
          ))}
        </Select>
      </Form>
    </Panel>
  );
}
