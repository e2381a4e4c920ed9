import { type ComponentProps, type KeyboardEvent, useId, useLayoutEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Offer } from "./offers";
import type { Expects, Scope } from "./scope";
import { browse, type Suggestion, suggest, take } from "./suggest";

type Props = Omit<ComponentProps<"textarea">, "value" | "onChange"> & {
  value: string;
  onChange: (value: string, chosen: boolean) => void;
  scope: Scope;
  expects: Expects;
  /** Offered before all else. */
  choices?: Offer[];
};

/** An open list: of whole values or, if it has a cursor, of completions there. Without `active`, the best guess is. */
type List = { cursor?: number; active?: number };

/** A box for an expression that grows with it, over a list of what could go in. */
export function Combobox({ value, onChange, scope, expects, choices, ...textarea }: Props) {
  const { t } = useTranslation();
  const id = useId();
  const box = useRef<HTMLTextAreaElement>(null);
  const nextCursor = useRef<number>(undefined);
  const [list, setList] = useState<List>();

  const { suggestions, sure } =
    list?.cursor !== undefined && value
      ? suggest(value, list.cursor, scope, expects)
      : { suggestions: list ? browse(value, scope, expects, choices) : [], sure: false };
  const active = list?.active ?? (sure ? 0 : -1);
  const current = suggestions[active];
  const open = suggestions.length > 0;

  useLayoutEffect(() => {
    if (nextCursor.current !== undefined) box.current?.setSelectionRange(nextCursor.current, nextCursor.current);
    nextCursor.current = undefined;
  });

  function choose(suggestion: Suggestion) {
    const taken = take(value, suggestion);
    nextCursor.current = taken.cursor;
    setList(suggestion.open ? { cursor: taken.cursor } : undefined);
    if (taken.value !== value) onChange(taken.value, true);
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
    const { key, ctrlKey, currentTarget } = event;
    if (event.nativeEvent.isComposing) return;
    if (key === "ArrowDown") setList(open ? { ...list, active: (active + 1) % suggestions.length } : { active: 0 });
    else if (key === "ArrowUp" && open) setList({ ...list, active: (active > 0 ? active : suggestions.length) - 1 });
    else if (key === " " && ctrlKey) setList({ cursor: currentTarget.selectionStart });
    else if (key === "Enter" && current) choose(current);
    else if (key === "Enter" || (key === "Escape" && open)) setList(undefined);
    else {
      if (["ArrowLeft", "ArrowRight", "Home", "End"].includes(key)) setList(undefined);
      return;
    }
    event.preventDefault();
  }

  const anchor = `--${id.replace(/\W/g, "")}`;
  return (
    <div className="combobox" style={{ anchorName: anchor }}>
      <textarea
        {...textarea}
        ref={box}
        role="combobox"
        aria-autocomplete="list"
        aria-expanded={open}
        aria-controls={open ? id : undefined}
        aria-activedescendant={current && `${id}-${active}`}
        rows={1}
        dir="ltr"
        spellCheck={false}
        autoCapitalize="off"
        autoComplete="off"
        autoCorrect="off"
        value={value}
        onChange={({ target }) => {
          setList({ cursor: target.selectionStart });
          onChange(target.value, false);
        }}
        onClick={() => setList(open || textarea.readOnly ? undefined : {})}
        onKeyDown={textarea.readOnly ? undefined : onKeyDown}
        onBlur={(event) => {
          setList(undefined);
          textarea.onBlur?.(event);
        }}
      />
      {open && (
        // biome-ignore lint/a11y/noStaticElementInteractions: this only keeps the focus in the box
        <div
          ref={show}
          popover="manual"
          className="offers"
          style={{ positionAnchor: anchor }}
          onMouseDown={(event) => event.preventDefault()}
        >
          <div id={id} role="listbox" aria-label={t("fields.suggestions")} tabIndex={-1}>
            {suggestions.map((suggestion, index) => (
              // biome-ignore lint/a11y/useKeyWithClickEvents: the box has the focus, and takes the keys
              <div
                key={suggestion.code}
                ref={index === active ? bringIntoView : undefined}
                id={`${id}-${index}`}
                role="option"
                tabIndex={-1}
                aria-selected={index === active}
                onClick={() => choose(suggestion)}
              >
                <code>{suggestion.label ?? suggestion.code}</code> <span>{suggestion.about}</span>
              </div>
            ))}
          </div>
          {current?.help && <p role="status">{current.help}</p>}
        </div>
      )}
    </div>
  );
}

function show(popover: HTMLElement | null) {
  popover?.showPopover();
}

function bringIntoView(option: HTMLElement | null) {
  option?.scrollIntoView({ block: "nearest" });
}
