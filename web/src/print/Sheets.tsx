import { type CSSProperties, Fragment, type ReactNode, useLayoutEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { numbered } from "../table/Value";
import type { Leaf } from "./job";
import { type Paper, papers, roomOn } from "./paper";
import { shrinkTexts } from "./shrink";
import "./sheet.css";

type Props = { name: string; leaves: Leaf[]; paper: Paper; twoSided: boolean };

/** When both sides are printed, a sheet with no back gets a blank one, so that the whole can be printed in one go. */
export function Sheets({ name, leaves, paper, twoSided }: Props) {
  const { t } = useTranslation();
  return numbered(leaves).map(([i, leaf]) => {
    const { part, front, back } = leaf;
    const alike = leaves.filter((other) => other.part === part);
    const label = t(`print.${part}`) + (alike.length > 1 ? ` ${alike.indexOf(leaf) + 1}/${alike.length}` : "");
    return (
      <Fragment key={i}>
        <Side kind={part} {...{ label, paper }}>
          {front}
          <p className="caption" aria-hidden>
            {label} · <bdi>{name}</bdi>
          </p>
        </Side>
        {twoSided && i < leaves.length - 1 && (
          <Side kind={back ? "backs" : "blank"} label={t("print.backOf", { sheet: label })} paper={paper}>
            {back}
          </Side>
        )}
      </Fragment>
    );
  });
}

/** One page. A screen shows it scaled, never laid out anew, so what fits there fits on paper. */
function Side({ kind, label, paper, children }: { kind: string; label: string; paper: Paper; children: ReactNode }) {
  const page = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (page.current) shrinkTexts(page.current);
  });
  const [size, room] = [papers[paper], roomOn(paper)];
  const style = {
    "--page-width": `${size.width}mm`,
    "--page-height": `${size.height}mm`,
    "--room-width": `${room.width}mm`,
    "--room-height": `${room.height}mm`,
    "--page-ratio": size.width / size.height,
  };
  return (
    <section className="side-frame" data-kind={kind} aria-label={label} style={style as CSSProperties}>
      <div ref={page} className="side-of-paper">
        {children}
      </div>
    </section>
  );
}
