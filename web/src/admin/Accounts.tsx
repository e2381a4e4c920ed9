import { useTranslation } from "react-i18next";
import { api, reply, result, type Wire } from "../api/client";
import { Paged } from "../ui/Paged";
import { usePages } from "../ui/usePages";
import { type Filter, Sanction } from "./Sanction";

export function Accounts(filter: Filter) {
  const { t } = useTranslation();
  const accounts = usePages(["admin accounts", JSON.stringify(filter)], (page) =>
    result(api.GET("/api/admin/users", { params: { query: { ...filter, ...page } } })),
  );
  return (
    <Paged pages={accounts} empty={t("admin.nothing")} className="panel list admin-list">
      {(account) => <Account key={account.id} account={account} onChanged={() => accounts.reload()} />}
    </Paged>
  );
}

function Account({ account, onChanged }: { account: Wire["Account"]; onChanged: () => Promise<unknown> }) {
  const { t, i18n } = useTranslation();
  const params = { path: { id: account.id } };
  const date = new Date(account.createdAt).toLocaleString(i18n.language, { dateStyle: "medium", timeStyle: "short" });
  return (
    <li className="row" aria-label={account.username}>
      <div className="grow">
        <b>
          <bdi>{account.username}</bdi>
        </b>
        <p className="muted">
          <bdi>{account.email || t("admin.guest")}</bdi> · {t("admin.since", { date })}
        </p>
      </div>
      {account.role === "admin" ? (
        <span className="badge good">{t("admin.role")}</span>
      ) : (
        <Sanction
          kind="ban"
          name={account.username}
          current={account.ban}
          impose={(reason) => reply(api.PUT("/api/admin/users/{id}/ban", { params, body: { reason } })).then(onChanged)}
          lift={() => reply(api.DELETE("/api/admin/users/{id}/ban", { params })).then(onChanged)}
        />
      )}
    </li>
  );
}
