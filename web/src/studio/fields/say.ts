import i18next from "i18next";
import { isolated } from "../../i18n/names";
import { terms as chineseTerms } from "../../i18n/zh-glossary";
import { phrases } from "../words/phrases";
import { isComparison } from "./compose";
import { emptyScope, lookUp, type Scope, sortOf, within } from "./scope";
import { type Argument, bare, parse, type Term } from "./syntax";

type Phrase = keyof typeof phrases.en;
type Of<Kind> = Term & { kind: Kind };

/**
 * An expression in the reader's language where that is clear, and else as it is written. Some wordings depend on a type,
 * and need the scope: `p + 1` is "the player after p", but `stake + 1` stays a sum. Where a truth value is expected,
 * `p.hand` is "p's hand is not empty".
 */
export function say(expression: string, scope = emptyScope, expects?: string) {
  const term = parse(expression);
  if (!term) return expression;
  const speaker = new Speaker(scope);
  return expects === "truth" ? speaker.test(term) : speaker.label(term);
}

/** Fills in a phrase. A large graph needs many thousands at each edit, which is too many for i18next's own lookup. */
function phrase(key: Phrase, ...parts: string[]) {
  const template = phrases[i18next.language === "zh" ? "zh" : "en"][key];
  return template.replace(/\$(\d)/g, (_, position) => parts[position - 1] ?? "");
}

const rightToLeft = /[\p{Script=Arabic}\p{Script=Hebrew}]/u;

/** An author's own word, translated if it is a common one. */
function word(written: string) {
  if (rightToLeft.test(written)) return isolated(written);
  return (i18next.language === "zh" && chineseTerms.get(written)) || written;
}

function name(written: string) {
  return word(written).replace(/(?<=[a-z])_(?=[a-z])/g, " ");
}

const signs: Record<string, string> = { "+": "+", "-": "−", "*": "×", "//": "÷" };

class Speaker {
  constructor(private readonly scope: Scope) {}

  /** A value that stands alone, where a text needs no quotation marks. */
  label = (term: Term) => (term.kind === "text" && term.value ? word(term.value) : this.value(term));

  /** A value that is compared, where only a text of several words needs them. */
  private compared(term: Term) {
    return term.kind === "text" && word(term.value).includes(" ") ? this.value(term) : this.label(term);
  }

  /** A value that is tested. */
  test = (term: Term, holds = true): string => {
    const inner = bare(term);
    if (inner.kind === "unary" && inner.operator === "not") return this.test(inner.of, !holds);
    if (inner.kind === "logic") {
      const said = this.joined(inner, this.test);
      return holds ? said : phrase("not", `(${said})`);
    }
    if (inner.kind === "comprehension") return phrase(holds ? "thereIs" : "no", this.source(inner));
    const kind = inner.kind === "constant" ? undefined : this.kind(inner);
    if (kind === "zone" || kind === "cards" || kind === "list")
      return phrase(holds ? "notEmpty" : "empty", this.part(inner));
    if (kind === "number") return phrase(holds ? "!=" : "==", this.value(inner), "0");
    if (kind && kind !== "truth")
      return phrase(holds ? "some" : inner.kind === "name" ? "no" : "none", this.part(inner));
    return holds ? this.value(inner) : phrase("not", this.part(inner));
  };

  private value = (term: Term): string => this.words(term) ?? term.code;

  /** A value within a longer phrase, in brackets if it is not clear where it would end. */
  private part = (term: Term): string => {
    const inner = bare(term);
    const loose = inner.kind === "binary" ? !this.neighbour(inner) : ["logic", "choice"].includes(inner.kind);
    return loose ? `(${this.value(inner)})` : this.value(inner);
  };

  private kind(term: Term) {
    return sortOf(term, this.scope)?.kind;
  }

  private words(term: Term) {
    switch (term.kind) {
      case "name":
        return term.code === "players" ? phrase("players") : name(term.code);
      case "constant":
        return phrase(term.code === "True" || term.code === "False" ? term.code : "None");
      case "text":
        return phrase("quoted", word(term.value));
      case "group":
        return this.part(term.inner);
      case "member":
        return phrase(isPath(term.of) ? "own" : "of", this.part(term.of), name(term.name));
      case "index":
        return this.index(term);
      case "slice":
        return this.slice(term);
      case "call":
        return this.call(term);
      case "unary":
        return term.operator === "not" ? this.test(term) : `${signs[term.operator] ?? ""}${this.part(term.of)}`;
      case "binary":
        return this.binary(term);
      case "logic":
        return this.logic(term);
      case "choice":
        return phrase("choice", this.value(term.yes), this.test(term.test), this.value(term.no));
      case "list":
        return term.items.length === 0 ? phrase("emptyList") : `[${term.items.map(this.label).join(", ")}]`;
      case "tuple":
        return term.items.map(this.label).join(phrase("comma"));
      case "comprehension":
        return this.comprehension(term);
    }
  }

  private joined({ operator, terms }: Of<"logic">, say: (term: Term) => string) {
    return terms.map((term) => (bare(term).kind === "logic" ? `(${say(term)})` : say(term))).join(phrase(operator));
  }

  private logic(term: Of<"logic">) {
    const kind = this.kind(term);
    const fallsBack = term.operator === "or" && kind && kind !== "truth";
    return fallsBack ? term.terms.map(this.part).join(phrase("orElse")) : this.joined(term, this.test);
  }

  private binary(term: Of<"binary">) {
    const { operator, left, right } = term;
    if (!isComparison(operator)) {
      if (operator === "-" && sortOf(term, this.scope)?.item)
        return phrase("without", this.part(left), this.part(right));
      return this.neighbour(term) ?? `${this.operand(left)} ${signs[operator] ?? operator} ${this.operand(right)}`;
    }
    return phrase(operator, this.compared(left), this.compared(right));
  }

  /** One side of a sum. A phrase gets brackets, or the rest of the sum would seem to be its last words. */
  private operand(term: Term): string {
    if (term.kind === "binary") return this.value(term);
    const said = this.part(term);
    return ["call", "index", "slice"].includes(term.kind) && !/[)\]]$/.test(said) ? `(${said})` : said;
  }

  private neighbour({ operator, left, right }: Of<"binary">) {
    if (right.code !== "1" || this.kind(left) !== "player") return undefined;
    if (operator === "+" || operator === "-") return phrase(operator === "+" ? "after" : "before", this.part(left));
  }

  private index({ of, indexes }: Of<"index">) {
    const at = indexes.map(({ code }) => code).join();
    if (of.code === "players" && /^\d+$/.test(at)) {
      return at === "0" ? phrase("firstPlayer") : phrase("player", String(Number(at) + 1));
    }
    const [index] = indexes;
    if (of.code === "players" && index?.kind === "binary" && index.operator === "-" && index.right.code === "1") {
      return at.startsWith("roll(len(players))") && index.left.kind === "call"
        ? phrase("anyPlayer")
        : phrase("player", this.operand(index.left));
    }
    const source = sortOf(of, this.scope);
    const cards = source?.item?.kind === "card";
    if (at === "0" && source?.faceDown) return phrase("topCard", this.part(of));
    if (at === "0") return phrase(cards ? "firstCard" : "first", this.part(of));
    if (at === "-1") return phrase(cards ? "lastCard" : "last", this.part(of));
    return `${of.kind === "name" ? name(of.code) : this.operand(of)}[${indexes.map(this.label).join(", ")}]`;
  }

  private slice({ of, start, stop }: Of<"slice">) {
    const whole = this.part(of);
    if (!start && !stop) return phrase("copy", whole);
    if (!start && stop?.code === "-1") return phrase("butLast", whole);
    if (!stop && start?.code === "1") return phrase("butFirst", whole);
    if (!start && stop?.kind === "number") {
      return phrase(sortOf(of, this.scope)?.faceDown ? "topFew" : "firstFew", whole, stop.code);
    }
    if (!stop && start && /^-\d+$/.test(start.code)) return phrase("lastFew", whole, start.code.slice(1));
  }

  /** A speaker for the inside of a comprehension or a key, where each item of a list has a name. */
  private each(item: string, list: Term) {
    return new Speaker(within(this.scope, item, sortOf(list, this.scope)?.item));
  }

  private comprehension(term: Of<"comprehension">, counted = false) {
    const { item, name: each, of, test } = term;
    const inside = this.each(each, of);
    const kind = sortOf(of, this.scope)?.item?.kind;
    const whose = test && item.code === each && inside.whose(test, each);
    if (whose && of.code === "players") return phrase(counted ? "countPlayersWhose" : "playersWhose", whose);
    if (whose && kind === "card") return phrase(counted ? "countCardsWhose" : "cardsWhose", this.part(of), whose);
    const source = this.source(term);
    const said = item.code === each ? phrase("every", source) : phrase("forEach", inside.part(item), source);
    return counted ? phrase("count", said) : said;
  }

  private source({ name: each, of, test }: Of<"comprehension">) {
    const source =
      of.code === "players" ? phrase("eachPlayer", name(each)) : phrase("source", name(each), this.part(of));
    return test ? phrase("where", source, this.each(each, of).test(test)) : source;
  }

  /** Says a test that only compares the item's properties with other things, and so has no need of the item's name. */
  private whose(test: Term, item: string): string | undefined {
    if (test.kind === "logic") {
      const clauses = test.terms.map((term) => term.kind === "binary" && this.whose(term, item));
      return clauses.every(Boolean) ? clauses.join(phrase(test.operator)) : undefined;
    }
    if (test.kind !== "binary" || !isComparison(test.operator)) return undefined;
    const { left, operator, right } = test;
    if (left.kind !== "member" || left.of.code !== item) return undefined;
    if (right.code.split(/[^\p{L}\p{N}_]/u).includes(item)) return undefined;
    return phrase(operator, phrase("whose", name(left.name)), this.compared(right));
  }

  private call({ callee, args }: Of<"call">) {
    const own = lookUp(this.scope, callee);
    const [first] = args;
    if (own?.kind === "enum" && first?.value.kind === "text") return this.label(first.value);
    const said = own || !first ? undefined : this.builtin(callee, first.value, args.slice(1));
    if (said || args.some((argument) => argument.name)) return said;
    return `${callee}(${args.map(({ value }) => this.value(value)).join(", ")})`;
  }

  private builtin(callee: string, first: Term, [second, ...more]: Argument[]) {
    const it = this.part(first);
    if (callee === "ask" && second?.value.kind === "text") return phrase("answer", it, this.value(second.value));
    if ((callee === "ask_card" || callee === "ask_cards") && second) return phrase(callee, it, this.part(second.value));
    if (more.length > 0) return undefined;
    if (second) return this.pair(callee, first, second);
    switch (callee) {
      case "len":
        if (first.kind === "comprehension") return this.comprehension(first, true);
        if (first.code === "players") return phrase("countPlayers");
        return phrase(sortOf(first, this.scope)?.item?.kind === "card" ? "countCards" : "count", it);
      case "any":
      case "all":
        if (first.kind !== "comprehension") return undefined;
        return phrase(callee, this.each(first.name, first.of).test(first.item), this.source(first));
      case "range":
        return first.kind === "number" && Number(first.code) > 0 ? this.range("0", first) : undefined;
      case "first":
        return first.kind === "comprehension" && first.item.code === first.name
          ? phrase("firstWhere", this.source(first))
          : phrase(callee, it);
      case "sum":
      case "min":
      case "max":
      case "sorted":
      case "unique":
      case "around":
      case "others":
      case "roll":
      case "abs":
      case "int":
        return phrase(callee, it);
    }
  }

  private pair(callee: string, first: Term, { name: setting, value }: Argument) {
    if (callee === "range" && value.kind === "number") return this.range(this.part(first), value);
    if (callee !== "min" && callee !== "max") return undefined;
    if (!setting) return phrase(`${callee}Of`, this.part(first), this.part(value));
    if (value.kind !== "lambda") return phrase(`${callee}By`, this.part(first), this.part(value));
    const { parameters, body } = value;
    const byProperty = body.kind === "member" && body.of.code === parameters[0];
    return byProperty ? phrase(`${callee}By`, this.part(first), name(body.name)) : undefined;
  }

  private range(start: string, stop: Term) {
    return phrase("range", start, String(Number(stop.code) - 1));
  }
}

/** Whether a term is a name, or a member of a name: short enough for "p's team's score". */
function isPath(term: Term) {
  return term.kind === "name" || (term.kind === "member" && term.of.kind === "name");
}
