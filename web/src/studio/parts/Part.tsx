import { type ReactNode, use, useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { Dialog } from "../../ui/Dialog";
import { declarationAt, type Place } from "../design";
import { Icon } from "../Icon";
import { useStudio } from "../useStudio";
import { IconButton } from "./controls";
import { type Subject, usesOf } from "./naming/uses";
import { Opened } from "./usePart";

type Props = {
  path: string;
  title: string;
  /** What it is, in a line. */
  summary: string[];
  picture?: ReactNode;
  subject?: Subject;
  note?: string;
  /** The fields of its form that show their own problems. */
  fields?: string[];
  remove?: () => void;
  children: ReactNode;
};

/** One declaration: a line that says what it is, its problems, and its form once it is opened. */
export function Part({ path, title, summary, picture, subject, note, fields, remove, children }: Props) {
  const opened = use(Opened);
  const isOpen = opened.path === path;
  const element = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isOpen) element.current?.firstElementChild?.scrollIntoView({ block: "nearest" });
  }, [isOpen]);

  function removeAndClose() {
    element.current?.closest("section")?.focus({ preventScroll: true });
    opened.open(undefined);
    remove?.();
  }

  return (
    <li ref={element} className="part" aria-label={title} data-path={path}>
      <header>
        <button type="button" aria-expanded={isOpen} onClick={() => opened.open(isOpen ? undefined : path)}>
          <Icon name="later" />
          <b dir="auto">{title}</b>
          <span className="muted">
            {summary.filter(Boolean).map((words, i) => (
              <bdi key={`${i + words}`}>{words}</bdi>
            ))}
          </span>
        </button>
        {!isOpen && picture}
        {remove && <Remove name={title} subject={subject} within={path} onRemove={removeAndClose} />}
      </header>
      <Problems path={path} but={isOpen ? fields : undefined} />
      {isOpen && (
        <div className="part-form">
          {note && (
            <p className="muted typed" dir="auto">
              {note}
            </p>
          )}
          {children}
        </div>
      )}
    </li>
  );
}

/** What the checker says of a declaration, and of all that is in it. */
export function Problems({ path, but }: { path: string; but?: string[] }) {
  const { problems } = useStudio();
  const own = problems.filter(
    ({ at }) => !at.node && !but?.includes(at.field ?? "") && `${at.flow}.`.startsWith(`${path}.`),
  );
  return (
    <div className="part-problems" aria-live="polite">
      {[...new Map(own.map((problem) => [problem.message, problem])).values()].map(({ message, warning }) => (
        <p key={message} className={warning ? "notice warning" : "notice bad"}>
          {message}
        </p>
      ))}
    </div>
  );
}

type RemoveProps = { name: string; subject?: Subject; within?: string; onRemove: () => void };

/** Deletes something at once or, if the rules use it, after saying where. */
export function Remove({ name, subject, within, onRemove }: RemoveProps) {
  const { t } = useTranslation();
  const { design, check, select } = useStudio();
  const [uses, setUses] = useState<Place[]>([]);
  const close = () => setUses([]);

  function ask() {
    const found = subject ? usesOf(design, check, subject).filter(({ flow }) => flow !== within) : [];
    if (found.length > 0) setUses(found);
    else onRemove();
  }

  function nameOf(place: Place) {
    const declared = declarationAt(place);
    const part = declared && design[declared.section]?.[declared.index];
    return part && "name" in part ? part.name : place.flow;
  }

  const byName = [...new Set(uses.map(nameOf))].map(
    (where) => [where, uses.filter((at) => nameOf(at) === where)] as const,
  );

  return (
    <>
      <IconButton icon="delete" label={t("parts.delete", { name })} onClick={ask} />
      {uses.length > 0 && (
        <Dialog title={t("parts.inUse", { name })} onClose={close}>
          <p>{t("parts.usedIn", { count: uses.length })}</p>
          <ul className="part-chips">
            {byName.map(([where, places]) => (
              <li key={where}>
                <button
                  type="button"
                  onClick={() => {
                    close();
                    select(places[0]);
                  }}
                >
                  <bdi>{where}</bdi>
                  {places.length > 1 && <span className="muted">&nbsp;×{places.length}</span>}
                </button>
              </li>
            ))}
          </ul>
          <div className="row spread">
            <button type="button" className="primary" onClick={close}>
              {t("parts.keep")}
            </button>
            <button
              type="button"
              onClick={() => {
                close();
                onRemove();
              }}
            >
              {t("parts.deleteAnyway")}
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
