import { useTranslation } from "react-i18next";
import type { Wire } from "../../api/client";
import { Filled } from "../../table/Value";
import { useStudio } from "../useStudio";

/** Names a line or a node, and shows it in the editor when pressed. */
export function PlaceButton({ at }: { at: Wire["Place"] }) {
  const { t } = useTranslation();
  const { select } = useStudio();
  if (!at.flow && !at.line) return null;
  return (
    <button type="button" className="place-link" onClick={() => select(at)}>
      {at.flow ? (
        <Filled text={t("testing.nodeIn")} parts={{ flow: <bdi>{at.flow}</bdi> }} />
      ) : (
        t("testing.line", { line: at.line })
      )}
    </button>
  );
}
