import { useTranslation } from "react-i18next";

const [least, most, step] = [20, 75, 5];

/** The line between the panes, which is dragged or moved by arrow keys. The share is the side pane's, in percent. */
export function Divider({ share, onChange }: { share: number; onChange: (share: number) => void }) {
  const { t } = useTranslation();
  const resize = (share: number) => onChange(Math.min(Math.max(share, least), most));
  return (
    <hr
      className="editor-divider"
      tabIndex={0}
      aria-orientation="vertical"
      aria-label={t("studio.resize")}
      aria-valuemin={least}
      aria-valuemax={most}
      aria-valuenow={Math.round(share)}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={({ currentTarget, pointerId, clientX }) => {
        if (currentTarget.hasPointerCapture(pointerId)) resize(100 * (1 - clientX / innerWidth));
      }}
      onKeyDown={({ key }) => resize(share + ({ ArrowLeft: step, ArrowRight: -step }[key] ?? 0))}
    />
  );
}
