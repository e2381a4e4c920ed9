import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { ErrorNotice } from "./ErrorNotice";
import { Loading } from "./Loading";
import type { Pages } from "./usePages";

type Props<Item> = { pages: Pages<Item>; empty: string; className: string; children: (item: Item) => ReactNode };

/** Shows a list from usePages. Its child draws one item, with a key. */
export function Paged<Item>({ pages: { items, error, more }, empty, className, children }: Props<Item>) {
  const { t } = useTranslation();
  if (!items) return <Loading error={error} />;
  return (
    <>
      <ErrorNotice error={error} />
      {items.length > 0 ? (
        <ul className={className}>{items.map(children)}</ul>
      ) : (
        <p role="status" className="nothing">
          {empty}
        </p>
      )}
      {more && (
        <button type="button" className="show-more" onClick={more}>
          {t("app.more")}
        </button>
      )}
    </>
  );
}
