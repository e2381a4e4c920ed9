import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Loading } from "../../ui/Loading";

type Props<Item> = { items?: Item[]; error?: unknown; empty: string; children: (item: Item) => ReactNode };

/** A list that may not have come yet, or may be empty. Its child draws one item, with a key. */
export function Listed<Item>({ items, error, empty, children }: Props<Item>) {
  if (!items) return <Loading error={error} />;
  return items.length > 0 ? <ul className="list">{items.map(children)}</ul> : <p className="muted">{empty}</p>;
}

export const limit = 20;

type Paging = { offset: number; total?: number; onTurn: (offset: number) => void };

/** Turns the pages of a list that changes while it is read, so that only one page is ever read again. */
export function Pager({ offset, total = 0, onTurn }: Paging) {
  const { t } = useTranslation();
  if (offset === 0 && total <= limit) return null;
  return (
    <div className="row spread">
      <button type="button" disabled={offset === 0} onClick={() => onTurn(offset - limit)}>
        {t("world.previous")}
      </button>
      <span className="muted">{t("world.page", { page: offset / limit + 1, pages: Math.ceil(total / limit) })}</span>
      <button type="button" disabled={offset + limit >= total} onClick={() => onTurn(offset + limit)}>
        {t("world.next")}
      </button>
    </div>
  );
}
