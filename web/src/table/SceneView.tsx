import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { LineIcon } from "../ui/LineIcon";
import { Preferences } from "../ui/Preferences";
import { Felt } from "./felt/Felt";
import { Log } from "./history/Log";
import type { Scene } from "./scene";
import "./screen.css";

/** What a page adds to the screen of a match. */
export type Surroundings = {
  /** The page's heading. */
  title?: ReactNode;
  /** Buttons for the bar. On a phone they are in its menu. */
  tools?: ReactNode;
  /** Goes below the history. An element with `data-unread` in it marks the drawer that holds both on a phone. */
  side?: ReactNode;
  /** Takes room beside or below the felt, so that the last cards stay in sight, until the viewer folds it away. */
  overlay?: ReactNode;
};

type Props = Surroundings & {
  scene: Scene;
  controls?: ReactNode;
  /** Takes the place of the scene's own history. */
  log?: ReactNode;
  /** For a page that lays the screen out in its own way, and may add children to its grid. */
  className?: string;
  children?: ReactNode;
};

/** The whole screen for one moment of a match, with controls between the felt and the viewer's hand. */
export function SceneView({ scene, title, tools, side, overlay, controls, log, className, children }: Props) {
  const { t } = useTranslation();
  const [open, setOpen] = useState<"menu" | "drawer">();
  const toggle = (part: "menu" | "drawer") => ({
    className: `opener for-${part}`,
    "aria-label": t(part === "drawer" && log ? "table.log" : `table.${part}`),
    "aria-expanded": open === part,
    onClick: () => setOpen(open === part ? undefined : part),
  });
  const epoch = `${scene.sessionId} ${scene.takenBack}`;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears the keys pressed on the controls within it
    <div
      className={className ? `match-screen ${className}` : "match-screen"}
      data-open={open}
      onKeyDown={({ key }) => key === "Escape" && setOpen(undefined)}
    >
      <div className="match-bar">
        <Link href="/" className="home" aria-label={t("table.home")}>
          <LineIcon path="M3 11 12 3l9 8M5.5 9.5V20H10v-6h4v6h4.5V9.5" />
        </Link>
        <h1>{title}</h1>
        <button type="button" {...toggle("drawer")}>
          <LineIcon path="M4 4h16v12H11l-4.5 4v-4H4ZM8 8.5h8M8 12h5" />
        </button>
        <button type="button" {...toggle("menu")}>
          <LineIcon path="M4 6h16M4 12h16M4 18h16" />
        </button>
        <div className="tools">
          {tools}
          <Preferences />
        </div>
      </div>
      <div className="stage" onPointerDown={() => setOpen(undefined)}>
        <Felt key={epoch} scene={scene} controls={controls} />
      </div>
      {overlay && <Overlay>{overlay}</Overlay>}
      {children}
      <div className="drawer">
        {log ?? <Log key={epoch + scene.viewerId} scene={scene} />}
        {side && <div className="beside">{side}</div>}
      </div>
    </div>
  );
}

function Overlay({ children }: { children: ReactNode }) {
  const { t } = useTranslation();
  const [folded, setFolded] = useState(false);
  return (
    <div className="overlay">
      <button type="button" aria-expanded={!folded} onClick={() => setFolded(!folded)}>
        {t(folded ? "table.unfold" : "table.fold")}
        <LineIcon path={folded ? "m6 15 6-6 6 6" : "m6 9 6 6 6-6"} />
      </button>
      <div hidden={folded}>{children}</div>
    </div>
  );
}
