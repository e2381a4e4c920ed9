import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, useRoute } from "wouter";
import { useUser } from "../account/user";
import { DeadEnd } from "../ui/DeadEnd";
import { Loading } from "../ui/Loading";
import { SearchBox, useKeyword } from "../ui/SearchBox";
import { Title } from "../ui/Title";
import { Accounts } from "./Accounts";
import { Games } from "./Games";
import "./admin.css";

export function AdminPage() {
  const { t } = useTranslation();
  const { data: user, error } = useUser();
  const [accounts] = useRoute("/admin/accounts");
  const keyword = useKeyword();
  const [sanctioned, setSanctioned] = useState(false);
  if (user === undefined) return <Loading error={error} />;
  if (user?.role !== "admin") return <DeadEnd title={t("admin.refused")} />;
  const List = accounts ? Accounts : Games;
  return (
    <div className="stack">
      <Title>{t("admin.title")}</Title>
      <h1>{t("admin.title")}</h1>
      <nav className="admin-tabs" aria-label={t("admin.title")}>
        <Link href="/admin" aria-current={!accounts && "page"}>
          {t("admin.games")}
        </Link>
        <Link href="/admin/accounts" aria-current={accounts && "page"}>
          {t("admin.accounts")}
        </Link>
      </nav>
      <div className="row">
        <SearchBox label={t(accounts ? "admin.searchAccounts" : "games.search")} />
        <label className="row admin-only">
          <input type="checkbox" checked={sanctioned} onChange={(event) => setSanctioned(event.target.checked)} />
          {t(accounts ? "admin.onlyBanned" : "admin.onlyUnlisted")}
        </label>
      </div>
      <List keyword={keyword} sanctioned={sanctioned} />
    </div>
  );
}
