import type { CSSProperties } from "react";
import { shownName } from "../../i18n/names";
import { useWorld } from "../context";
import { figure, signed } from "../say";
import "./report.css";

/** One side as it began. */
export type Side = { name: string; note?: string; full: number };

/** What became of one side in a round. */
type Standing = { lost: number; left: number; feats?: string[] };

type Props = { sides: [Side, Side]; rounds: { number: number; standings: readonly [Standing, Standing] }[] };

/** A fight between two sides, a row for each round. */
export function Rounds({ sides, rounds }: Props) {
  const { t } = useWorld();
  const both = [0, 1] as const;
  return (
    <table className="rounds">
      <thead>
        <tr>
          <th scope="col">{t("report.round")}</th>
          {both.map((side) => (
            <th key={side} scope="col">
              <bdi>{shownName(sides[side].name)}</bdi>
              <p className="muted">{sides[side].note}</p>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rounds.map(({ number, standings }) => (
          <tr key={number} style={{ "--round": number } as CSSProperties}>
            <th scope="row">{number}</th>
            {both.map((side) => {
              const { lost, left, feats } = standings[side];
              return (
                <td key={side}>
                  <p>
                    <span className="loss">{signed(-lost)}</span>{" "}
                    {feats?.map((feat) => (
                      <span key={feat} className="badge">
                        {feat}
                      </span>
                    ))}{" "}
                    <span>{t("report.left", { left: figure(left) })}</span>
                  </p>
                  <meter value={left} max={sides[side].full} aria-hidden />
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
