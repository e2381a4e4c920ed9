import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useUser } from "../account/user";
import type { Wire } from "../api/client";
import "./leaderboard.css";

type Props<Standing> = {
  leaders: (Standing & { player: Wire["Player"] })[];
  /** The viewer's, which goes below the leaders if they are not among them. */
  own?: Standing;
  /** Those after the rank and the name. */
  columns: [heading: string, cell: (standing: Standing) => ReactNode][];
};

/** The table of any leaderboard. Its parent needs the class `leaderboard`. */
export function LeaderTable<Standing extends { rank?: number }>({ leaders, own, columns }: Props<Standing>) {
  const { t } = useTranslation();
  const { data: user } = useUser();
  const below = own && user && !leaders.some(({ player }) => player.id === user.id) ? [{ ...own, player: user }] : [];
  return (
    <table>
      <thead>
        <tr>
          <th scope="col">{t("ranking.rank")}</th>
          <th scope="col">{t("ranking.player")}</th>
          {columns.map(([heading]) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {[...leaders, ...below].map((row) => (
          <tr key={row.player.id} aria-current={row.player.id === user?.id || undefined}>
            <td>
              <span className="leader-rank" data-rank={row.rank}>
                {row.rank ?? "–"}
              </span>
            </td>
            <th scope="row">
              <bdi title={row.player.username}>{row.player.username}</bdi>
            </th>
            {columns.map(([heading, cell]) => (
              <td key={heading}>{cell(row)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
