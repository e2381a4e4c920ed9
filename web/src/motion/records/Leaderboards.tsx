import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { useUser } from "../../account/user";
import type { Wire } from "../../api/client";
import { LeaderTable } from "../../ranking/LeaderTable";
import { Loading } from "../../ui/Loading";
import { ModeArt } from "../ModeArt";
import { few, Listing, type ScoredMode, useLeaderboard } from "./Listing";
import { SignInLink } from "./Member";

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
  if (leaders.length === 0) return <p className="nothing">{t("motion.board.empty")}</p>;
  return <LeaderTable leaders={leaders} own={own} columns={[[t("motion.stats.best"), ({ score }) => score]]} />;
}
