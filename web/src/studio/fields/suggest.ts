import { complete } from "./complete";
import { type Offer, offersFor } from "./offers";
import type { Expects, Scope } from "./scope";
import { treeOf } from "./syntax";

/** An offer, with the stretch of a field that it replaces. */
export type Suggestion = Offer & { from: number; to: number };

const mostShown = 60;

const spelling = (code: string) => code.replace(/["']/g, "").toLowerCase();

/** How well an offer matches what was typed: 0 is exactly, then by its start, then anywhere, and -1 is not at all. */
function closeness({ code, about }: Offer, typed: string, byMeaning: boolean) {
  const name = spelling(code);
  const loosely = byMeaning ? typed.split(" ").every((word) => `${name} ${about.toLowerCase()}`.includes(word)) : false;
  return [name === typed, name.startsWith(typed), loosely || (typed.length > 1 && name.includes(typed))].indexOf(true);
}

/** What a field offers before anything is typed. Each replaces all that it holds. */
export function browse(value: string, scope: Scope, expects: Expects, first: Offer[] = []): Suggestion[] {
  const offers = [...first, ...offersFor(expects, scope)];
  return distinct(offers.map((offer) => ({ ...offer, from: 0, to: value.length })));
}

/**
 * What a field offers as it is typed in: completions of the word at the cursor and, while it holds only plain words,
 * whole values that they describe. `sure` says that the first one begins with what was typed, so Enter may take it.
 */
export function suggest(value: string, cursor: number, scope: Scope, expects: Expects) {
  const ranked: { suggestion: Suggestion; rank: number }[] = [];
  function add(offers: Offer[], from: number, to: number, byMeaning: boolean) {
    const typed = spelling(value.slice(from, cursor)).trim();
    for (const offer of offers) {
      const rank = closeness(offer, typed, byMeaning);
      if (rank >= 0) ranked.push({ suggestion: { ...offer, from, to }, rank });
    }
  }

  if (/^[\p{L}\p{N}_ ]+$/u.test(value) && cursor === value.length) {
    const offers = offersFor(expects, scope);
    const digits = /^[\d ]+$/.test(value);
    add(digits ? offers.filter(({ code }) => code.startsWith('"')) : offers, 0, value.length, !digits);
  }
  // The field's text starts one bracket into the source.
  const found = complete(treeOf(value).source, cursor + 1, scope, expects);
  const begun = found && (found.from <= cursor || /[.(]$|(==|!=|<|>|=) $/.test(value.slice(0, cursor)));
  if (begun && (expects !== "target" || /[.[]/.test(value))) {
    add(found.offers, found.from - 1, Math.min(found.to - 1, value.length), false);
  }

  ranked.sort((a, b) => a.rank - b.rank);
  const suggestions = distinct(ranked.map(({ suggestion }) => suggestion));
  const [best] = ranked;
  const finished =
    suggestions.length === 1 && best?.suggestion.code === value.slice(best?.suggestion.from, best?.suggestion.to);
  return {
    suggestions: finished ? [] : suggestions,
    sure: best !== undefined && best.rank < 2 && expects !== "target",
  };
}

function distinct(suggestions: Suggestion[]) {
  const seen = new Set<string>();
  return suggestions.filter(({ code }) => !seen.has(code) && seen.add(code)).slice(0, mostShown);
}

/** A field's text and cursor once a suggestion is taken. */
export function take(value: string, { code, open, from, to }: Suggestion) {
  const inserted = code.endsWith("()") && value[to] === "(" ? code.slice(0, -2) : code;
  const cursor = from + inserted.length - (open && inserted === code ? 1 : 0);
  return { value: value.slice(0, from) + inserted + value.slice(to), cursor };
}
