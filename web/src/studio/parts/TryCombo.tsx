import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Wire } from "../../api/client";
import { CardFace } from "../../table/CardFace";
import { ErrorNotice } from "../../ui/ErrorNotice";
import { tryCombo } from "../design";
import { useStudio } from "../useStudio";

/** Lets the designer pick some of the game's cards, and has the server say what they form. */
export function TryCombo({ family }: { family: string }) {
  const { t } = useTranslation();
  const { source, check } = useStudio();
  const [picked, setPicked] = useState<number[]>([]);
  const [answer, setAnswer] = useState<{ formed?: Wire["Formed"]; error?: unknown }>({});
  const cards = check?.cards ?? [];
  const count = cards.length;

  useEffect(() => {
    const abort = new AbortController();
    const settle = (next: typeof answer) => abort.signal.aborted || setAnswer(next);
    const present = picked.filter((position) => position < count);
    if (present.length === 0) settle({});
    else {
      tryCombo(source, family, present, abort.signal).then(
        (formed) => settle({ formed }),
        (error) => settle({ error }),
      );
    }
    return () => abort.abort();
  }, [source, family, picked, count]);

  const { readings = [], problems = [] } = answer.formed ?? {};
  const verdict = !answer.formed
    ? t(count > 0 ? "parts.pickSome" : "parts.noCardsToPick")
    : problems.length > 0
      ? t("parts.mendFirst")
      : readings.length === 0 && t("parts.formsNothing");

  return (
    <fieldset className="part-group">
      <legend>{t("parts.tryOne")}</legend>
      <div className="part-verdict">
        <p role="status" className="part-chips">
          {verdict ||
            readings.map((reading) => (
              <bdi key={JSON.stringify(reading)} className="badge good">
                {t("parts.forms", { kind: reading.kind, rank: reading.rank })}
              </bdi>
            ))}
        </p>
        <button type="button" className="quiet" disabled={picked.length === 0} onClick={() => setPicked([])}>
          {t("parts.clear")}
        </button>
      </div>
      <ErrorNotice error={answer.error} />
      <div className="part-cards picking">
        {cards.map((card, i) => (
          <button
            key={i}
            type="button"
            aria-pressed={picked.includes(i)}
            onClick={() => setPicked(picked.includes(i) ? picked.filter((other) => other !== i) : [...picked, i])}
          >
            <CardFace face={card} />
          </button>
        ))}
      </div>
    </fieldset>
  );
}
