import { lazy, Suspense, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Wire } from "../api/client";

// biome-ignore lint/style/noRestrictedImports: forking starts a draft, and its code is fetched only then
const ForkDialog = lazy(async () => ({ default: (await import("../studio/Fork")).ForkDialog }));

/** Leads to the studio, with a copy of a game's rules. */
export function Fork({ game }: { game: Wire["Exhibit"] }) {
  const { t } = useTranslation();
  const [asking, setAsking] = useState(false);
  return (
    <>
      <button type="button" onClick={() => setAsking(true)}>
        {t("games.fork")}
      </button>
      <Suspense>{asking && <ForkDialog game={game} onClose={() => setAsking(false)} />}</Suspense>
    </>
  );
}
