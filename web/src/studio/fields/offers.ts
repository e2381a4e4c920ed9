import i18next, { t } from "i18next";
import type { Builtin } from "../design";
import { say } from "./say";
import { builtinNamed, type Expects, fits, type Known, namesIn, type Scope, type Sort, sortCalled } from "./scope";
import { quote } from "./syntax";

/** Something that a field or the text editor can put in. */
export type Offer = {
  code: string;
  /** How it is listed, if not as its code. */
  label?: string;
  /** A few plain words. */
  about: string;
  help?: string;
  /** Whether it ends in brackets that have yet to be filled. */
  open?: boolean;
};

/** The server's words in the reader's language. */
export function local(words: { en: string; zh: string } | undefined) {
  return (i18next.language === "zh" ? words?.zh : words?.en) ?? "";
}

/** A built-in's help, without the marks around its code. */
export function helpOn({ help }: Pick<Builtin, "help"> | { help?: undefined }) {
  return local(help).replaceAll("`", "");
}

function signature({ name, kind, parameters = [] }: Builtin) {
  const needed = parameters.filter((parameter) => !parameter.optional && !parameter.byName).map(({ name }) => name);
  return kind === "value"
    ? name
    : `${name}(${[...needed, ...(needed.length < parameters.length ? ["…"] : [])].join(", ")})`;
}

function describe(sort: Sort | undefined): string {
  if (sort?.kind === "enum") return t("fields.kind_enum", { name: sort.name });
  if (sort?.kind === "list" && sort.item?.kind === "player") return t("fields.kind_players");
  return t(`fields.kind_${sort?.kind ?? "unknown"}`);
}

export function offerName({ name, kind, sort, parameters = [] }: Known): Offer {
  if (kind !== "function" && kind !== "combos") return { code: name, about: describe(sort) };
  const label = `${name}(${parameters.join(", ")})`;
  return { code: `${name}()`, label, about: t(`fields.kind_${kind}`), open: parameters.length > 0 };
}

export function offerBuiltin(builtin: Builtin): Offer {
  const { name, kind, title, parameters = [] } = builtin;
  const code = kind === "value" ? name : `${name}()`;
  return { code, label: signature(builtin), about: local(title), help: helpOn(builtin), open: parameters.length > 0 };
}

export function offerValues(sort: Expects): Offer[] {
  if (typeof sort !== "object") return [];
  return (sort.values ?? []).map((value) => ({ code: quote(value), about: describe(sort) }));
}

type Value = { code: string; sort: Sort | undefined };

/** What is one step away from a value: its members, its neighbours, its ends or its size. */
function stepsFrom({ code, sort }: Value, scope: Scope): Value[] {
  const whole = /^\S+ [+-] 1$/.test(code) ? `(${code})` : code;
  const steps = (sort?.members ?? []).map((member) => ({ code: `${whole}.${member.name}`, sort: member.sort }));
  if (sort?.kind === "player" && !/\W/.test(code.replace(/\p{L}/gu, ""))) {
    const players = sortCalled("players", scope);
    steps.push({ code: `${code} + 1`, sort }, { code: `${code} - 1`, sort });
    steps.push({ code: `others(${code})`, sort: players }, { code: `around(${code})`, sort: players });
  }
  if (code === "players") steps.push(...[0, 1].map((seat) => ({ code: `players[${seat}]`, sort: sort?.item })));
  if (sort?.item?.kind === "card" && code !== "all_cards") {
    steps.push({ code: `${code}[0]`, sort: sort.item });
    if (!sort.faceDown) steps.push({ code: `${code}[-1]`, sort: sort.item });
  }
  if (sort?.item && !code.endsWith(")")) steps.push({ code: `len(${code})`, sort: { kind: "number" } });
  return steps;
}

const mostValues = 2000;

/** The values within a few steps of the names in scope, the nearest first. */
function reachable(scope: Scope, steps = 3) {
  const values: Value[] = namesIn(scope)
    .filter(({ kind, parameters }) => kind !== "combos" && !parameters?.length)
    .map(({ name, kind, sort }) => ({ code: kind === "function" ? `${name}()` : name, sort }))
    .filter(({ code }) => code !== "main()");
  // A function may ask or move, so nothing is built on a call of one.
  let edge = values.filter(({ code }) => !code.endsWith(")"));
  for (let depth = 0; depth < steps && values.length < mostValues; depth++) {
    edge = edge.flatMap((value) => stepsFrom(value, scope));
    values.push(...edge);
  }
  return values;
}

/** What can be assigned to. */
function targets(scope: Scope): Value[] {
  const names = namesIn(scope).filter(({ kind }) => kind === "local" || kind === "variable");
  const owners = [...names.map(({ name, sort }) => ({ code: name, sort }))];
  const seats = [0, 1].map((seat) => ({ code: `players[${seat}]`, sort: scope.sorts.get("player") }));
  const members = [...owners, ...seats].flatMap(({ code, sort }) =>
    (sort?.members ?? [])
      .filter(({ kind }) => kind === "variable")
      .map((member) => ({ code: `${code}.${member.name}`, sort: member.sort })),
  );
  return [...owners, ...members];
}

/** The tests that need no more than a click: which action was taken, and whether a zone has cards. */
function tests(values: Value[]) {
  const near = values.filter(({ code }) => /^[^ ([]+$/.test(code));
  return [
    ...near
      .filter(({ code }) => code.endsWith(".action"))
      .flatMap(({ code, sort }) => (sort?.values ?? []).map((action) => `${code} == ${quote(action)}`)),
    ...near.filter(({ sort }) => sort?.kind === "zone").flatMap(({ code }) => [code, `not ${code}`]),
    "True",
    "False",
  ];
}

/** Whole values for a field, the likeliest first, and then the functions that give one. */
export function offersFor(expects: Expects, scope: Scope): Offer[] {
  const word = typeof expects === "object" ? expects.kind : expects;
  const offer = ({ code, sort }: Value): Offer => {
    const said = say(code, scope, word === "truth" ? word : undefined);
    return { code, about: said === code.replaceAll("_", " ") || said === code ? describe(sort) : said };
  };
  const names = namesIn(scope);
  if (word === "target") return targets(scope).map(offer);
  if (word === "function" || word === "combos") {
    const fitting = names.filter(({ kind, name }) => kind === word && name !== "main");
    return fitting.map(({ name }) => ({ code: name, about: t(`fields.kind_${word}`) }));
  }
  // Where anything will do, what is at hand comes before the many names of the whole game.
  const atHand = word && word !== "any" ? [] : reachable({ ...scope, globals: new Map() }, 1);
  const values = [...atHand, ...reachable(scope)];
  const calls = scope.builtins.filter(
    (builtin) =>
      builtin.kind === "function" &&
      builtinNamed(scope, builtin.name) &&
      fits(sortCalled(builtin.result, scope), expects),
  );
  const optional =
    typeof expects === "object" && ["enum", "card", "player", "team", "cell", "combo"].includes(expects.kind);
  return [
    ...offerValues(expects),
    ...values.filter(({ sort }) => fits(sort, expects)).map(offer),
    ...(word === "truth" ? tests(values).map((code) => offer({ code, sort: { kind: "truth" } })) : []),
    ...(optional ? [offer({ code: "None", sort: undefined })] : []),
    ...names.filter(({ sort, parameters }) => parameters?.length && fits(sort, expects)).map(offerName),
    ...calls.map(offerBuiltin),
  ];
}
