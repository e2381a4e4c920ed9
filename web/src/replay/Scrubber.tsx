import { useEffect, useEffectEvent, useState } from "react";
import { useTranslation } from "react-i18next";
import { LineIcon } from "../ui/LineIcon";

type Props = {
  index: number;
  last: number;
  /** Whether the table shows that move yet. Playing waits for it. */
  shown: boolean;
  onSeek: (index: number) => void;
};

const moveTime = 1_100;

const icons = {
  first: "M6 5v14M18 6l-8 6 8 6z",
  back: "M15 5l-7 7 7 7",
  play: "M8 5l11 7-11 7z",
  pause: "M9 5v14M15 5v14",
  next: "M9 5l7 7-7 7",
  last: "M18 5v14M6 6l8 6-8 6z",
};

/** Moves through a replay: by slider, by buttons, by arrow keys anywhere on the page, or by itself. */
export function Scrubber({ index, last, shown, onSeek }: Props) {
  const { t } = useTranslation();
  const [playing, setPlaying] = useState(false);
  if (playing && index === last) setPlaying(false);

  function seek(to: number) {
    setPlaying(false);
    onSeek(Math.min(Math.max(to, 0), last));
  }

  function toggle() {
    if (!playing) onSeek(index === last ? 0 : index + 1);
    setPlaying(!playing);
  }

  const advance = useEffectEvent(onSeek);
  useEffect(() => {
    if (!playing || !shown) return;
    const timer = setTimeout(() => advance(index + 1), moveTime);
    return () => clearTimeout(timer);
  }, [playing, shown, index]);

  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const { key, target, defaultPrevented, altKey, ctrlKey, metaKey } = event;
    const taken = target instanceof Element && target.closest("input, select, textarea, dialog");
    if (taken || defaultPrevented || altKey || ctrlKey || metaKey) return;
    const to = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: last }[key];
    if (to !== undefined) seek(to);
    else if (key === " " && target === document.body) toggle();
    else return;
    event.preventDefault();
  });
  useEffect(() => {
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, []);

  // A button that is really disabled would drop the keyboard's focus at either end.
  const button = (name: keyof typeof icons, onClick: () => void, spent = false) => (
    <button
      type="button"
      className={name === "play" || name === "pause" ? "primary" : undefined}
      aria-label={t(`replay.${name}`)}
      title={t(`replay.${name}`)}
      aria-disabled={spent}
      onClick={onClick}
    >
      <LineIcon path={icons[name]} />
    </button>
  );

  return (
    <>
      <div className="transport">
        {button("first", () => seek(0), index === 0)}
        {button("back", () => seek(index - 1), index === 0)}
        {button(playing ? "pause" : "play", toggle)}
        {button("next", () => seek(index + 1), index === last)}
        {button("last", () => seek(last), index === last)}
      </div>
      <label className="position">
        {t("replay.position", { index, last })}
        <input type="range" max={last} value={index} onChange={(event) => seek(event.target.valueAsNumber)} />
      </label>
    </>
  );
}
