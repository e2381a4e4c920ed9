import { type KeyboardEvent, type ReactNode, Suspense, useState } from "react";
import { useTranslation } from "react-i18next";
import { ErrorBoundary } from "../ui/ErrorBoundary";
import { Loading } from "../ui/Loading";
import { Icon } from "./Icon";

export type MainTab = "parts" | "flow" | "text";
export type SideTab = "test" | "playtest";
type Tab = MainTab | SideTab;

type Props<Name> = { label: string; tabs: Name[]; current: Name | undefined; onChoose: (tab: Name) => void };

export function Tabs<Name extends Tab>({ label, tabs, current, onChoose }: Props<Name>) {
  const { t } = useTranslation();

  function step({ key, currentTarget: tab }: KeyboardEvent<HTMLElement>) {
    const { firstElementChild: first, lastElementChild: last } = tab.parentElement ?? {};
    const next = { ArrowLeft: tab.previousElementSibling ?? last, ArrowRight: tab.nextElementSibling ?? first }[key];
    if (next instanceof HTMLElement) next.focus();
  }

  return (
    <div role="tablist" aria-label={label} className="editor-tabs">
      {tabs.map((tab) => (
        <button
          key={tab}
          type="button"
          role="tab"
          id={`tab-${tab}`}
          aria-controls={`pane-${tab}`}
          aria-selected={tab === current}
          onClick={() => onChoose(tab)}
          onKeyDown={step}
        >
          <Icon name={tab} />
          {t(`studio.tab_${tab as Tab}`)}
        </button>
      ))}
    </div>
  );
}

type PaneProps = { tab: Tab; shown: boolean; notice?: ReactNode; children: ReactNode };

/** A tab's content. It loads when first shown, and keeps its state from then on. If it fails, the others go on. */
export function Pane({ tab, shown, notice, children }: PaneProps) {
  const [visits, setVisits] = useState({ shown: false, count: 0 });
  if (shown !== visits.shown) setVisits({ shown, count: visits.count + Number(shown) });
  return (
    <div role="tabpanel" id={`pane-${tab}`} aria-labelledby={`tab-${tab}`} className="editor-pane" hidden={!shown}>
      {notice}
      <div className="editor-pane-body">
        <ErrorBoundary path={String(visits.count)}>
          <Suspense fallback={<Loading />}>{visits.count > 0 && children}</Suspense>
        </ErrorBoundary>
      </div>
    </div>
  );
}
