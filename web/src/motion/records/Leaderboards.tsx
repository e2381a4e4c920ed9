import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { useUser } from "../../account/user";
import type { Wire } from "../../api/client";
import { Loading } from "../../ui/Loading";
import { ModeArt } from "../ModeArt";
import { few, Listing, type ScoredMode, useLeaderboard } from "./Listing";
import { SignInLink } from "./Member";
import "../../ranking/leaderboard.css";

const many = 100;

export function Leaderboards() {
  const { t } = useTranslation();
  const { data: user } = useUser();
  return (
    <>
      {user && !user.guest ? (
        <div className="panel">
          <Listing mode="ball" />
        </div>
      ) : (
        user !== undefined && (
          <div className="panel row spread">
            <p className="grow">{t("motion.board.forMembers")}</p>
            <SignInLink />
          </div>
        )
      )}
      <div className="columns">
        <Board mode="ball" />
        <Board mode="fruit" />
      </div>
      <p className="muted">{t("motion.board.onTrust")}</p>
    </>
  );
}

function Board({ mode }: { mode: ScoredMode }) {
  const { t } = useTranslation();
  const [size, setSize] = useState(few);
  const { data: board, error } = useLeaderboard(mode, size);
  const name = t(`motion.modes.${mode}.name`);
  return (
    <section className="panel stack leaderboard motion-board" aria-label={name}>
      <div className="row spread">
        <h2 className="motion-named">
          <ModeArt mode={mode} />
          {name}
        </h2>
        <Link href={`/motion/play/${mode}`} className="button">
          {t("motion.play")}
        </Link>
      </div>
      {board ? <Leaders {...board} /> : <Loading error={error} />}
      {size === few && board?.leaders.length === few && (
        <button type="button" className="quiet" onClick={() => setSize(many)}>
          {t("ranking.more")}
        </button>
      )}
    </section>
  );
}

function Leaders({ leaders, own }: Wire["MotionLeaderboard"]) {
  const { t } = useTranslation();
  const { data: user } = useUser();
  const below = own && user && !leaders.some(({ player }) => player.id === user.id) ? [{ ...own, player: user }] : [];
  if (leaders.length === 0) return <p className="nothing">{t("motion.board.empty")}</p>;
  return (
    <table>
      <thead>
        <tr>
          <th scope="col">{t("ranking.rank")}</th>
          <th scope="col">{t("ranking.player")}</th>
          <th scope="col">{t("motion.stats.best")}</th>
        </tr>
      </thead>
      <tbody>
        {[...leaders, ...below].map(({ player, rank, score }) => (
          <tr key={player.id} aria-current={player.id === user?.id || undefined}>
            <td>
              <span className="leader-rank" data-rank={rank}>
                {rank}
              </span>
            </td>
            <th scope="row">
              <bdi title={player.username}>{player.username}</bdi>
            </th>
            <td>{score}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
