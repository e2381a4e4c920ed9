import { useTranslation } from "react-i18next";
import { useStudio } from "../useStudio";
import { Choice } from "./controls";
import type { Item } from "./presets";

export type Owned = Pick<Item<"variables">, "owner" | "seenBy" | "layout">;
type Owner = Owned["owner"];

function audiencesOf(owner: Owner, hasTeams: boolean): Owned["seenBy"][] {
  if (owner === "card") return ["nobody"];
  if (owner === "table" || owner === "cell") return ["everyone", "nobody"];
  return owner === "player" && hasTeams ? ["everyone", "owner", "team", "nobody"] : ["everyone", "owner", "nobody"];
}

export const zoneLayouts = ["fan", "row", "stack", "grid", "none"] as const;
export const variableLayouts = ["badge", "chips", "dice", "none"] as const;

type Props = {
  part: Owned;
  owners: Owner[];
  layouts: typeof zoneLayouts | typeof variableLayouts;
  onChange: (entries: Partial<Owned>) => void;
};

/** Whose a zone or variable is, who sees it, and how it is drawn. Only what the game allows is offered. */
export function Ownership({ part, owners, layouts, onChange }: Props) {
  const { t } = useTranslation();
  const hasTeams = Boolean(useStudio().design.teams);
  const offered = [...new Set([...owners.filter((owner) => hasTeams || owner !== "team"), part.owner])];
  const audiences = [...new Set([...audiencesOf(part.owner, hasTeams), part.seenBy])];
  return (
    <>
      {offered.length > 1 && (
        <Choice
          label={t("parts.owner")}
          value={part.owner}
          choices={offered.map((owner) => [owner, t(`parts.owner-${owner}`)])}
          // What was private must not turn public by the way.
          onChange={(owner) =>
            onChange({ owner, seenBy: audiencesOf(owner, hasTeams).includes(part.seenBy) ? part.seenBy : "nobody" })
          }
        />
      )}
      <Choice
        label={t("parts.seenBy")}
        value={part.seenBy}
        choices={audiences.map((audience) => [audience, t(`parts.audience-${audience}`)])}
        onChange={(seenBy) => onChange({ seenBy })}
      />
      <Choice
        label={t("parts.layout")}
        value={part.layout}
        choices={[
          [undefined, t("parts.layout-auto")],
          ...layouts.map((one) => [one, t(`parts.layout-${one}`)] as const),
        ]}
        onChange={(layout) => onChange({ layout })}
      />
    </>
  );
}
