import { useTranslation } from "react-i18next";
import { AddButton, NameField, Tick } from "./controls";
import { Ownership, zoneLayouts } from "./Ownership";
import { Part } from "./Part";
import { newCard } from "./presets";
import { type PartProps, usePart } from "./usePart";

/** A place for cards that starts empty. */
export function Zone(props: PartProps<"zones">) {
  const { t } = useTranslation();
  const { part } = props;
  const edit = usePart("zones", props);
  return (
    <Part
      {...edit}
      title={part.name}
      note={part.note}
      summary={[t(`parts.owner-${part.owner}`), t(`parts.seen-${part.seenBy}`)]}
    >
      <div className="part-fields">
        <NameField {...edit.subject} onChange={edit.rename} />
      </div>
      <Ownership part={part} owners={["table", "player", "team"]} layouts={zoneLayouts} onChange={edit.set} />
      {["owner", "team"].includes(part.seenBy) && (
        <Tick
          label={t("parts.ordered")}
          checked={part.ordered}
          onChange={(on) => edit.set({ ordered: on || undefined })}
        />
      )}
      {part.owner === "table" && (
        <div>
          <AddButton onClick={() => edit.set({ cards: [newCard(t("parts.newCard"))] })}>
            {t("parts.startWithCards")}
          </AddButton>
        </div>
      )}
    </Part>
  );
}
