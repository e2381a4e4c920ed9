// Puts statements into words.

import { bind } from "../design/builtins";
import type { Builtin, Field, Flow, Place, Statement } from "../design/types";
import { bare, parse, type Term, unquote } from "../fields/syntax";
import type { useSay } from "../fields/useSay";
import type { sentences } from "../words/flow";
import { fill, type Phrase, plainly, type Reading, reading, type Said, type Tone } from "./reading";
import { expressionsOf, uses } from "./tree";

/** What it takes to put the statements of one design into one language. */
export type Voice = {
  /** Voices with the same key say a statement alike, if the same local names are in scope there. */
  key: string;
  language: "en" | "zh";
  sentences: typeof sentences.en;
  builtins: Map<string, Builtin>;
  flows: Map<string, Pick<Flow, "name" | "parameters" | "note">>;
  isPlayer: (expression: string, at?: Place) => boolean;
  say: ReturnType<typeof useSay>;
};

/** What a statement's node shows. An if that is the else of another says so. */
export function read(statement: Statement, voice: Voice, otherwise = false): Reading {
  const said = new Reader(statement, voice).said(otherwise);
  const code = expressionsOf(statement).join(" ");
  const calls = [...voice.flows.keys()].filter(
    (name) => name !== statement.function && code.includes(name) && uses(statement, name),
  );
  const about = voice.flows.get(statement.function ?? "")?.note?.split("\n")[0];
  return reading({ ...said, note: statement.note || about, calls });
}

const operators = { "+": "add", "-": "subtract", "*": "multiply", "//": "divide", "%": "remainder" } as const;

const joined = (phrases: Phrase[], between: string) =>
  phrases.flatMap((phrase, index) => (index > 0 ? [between, ...phrase] : phrase));

const fieldsOf = (call: Term & { kind: "call" }) => call.args.map(({ name, value }) => ({ name, value: value.code }));

/** An assignment such as x = x + 1, as x += 1. */
function shortened(statement: Statement): Statement {
  const term = statement.operator ? undefined : parse(statement.value ?? "");
  if (term?.kind !== "binary" || term.left.code !== statement.target || !(term.operator in operators)) return statement;
  return { ...statement, operator: term.operator, value: term.right.code };
}

class Reader {
  private readonly words;

  constructor(
    private readonly statement: Statement,
    private readonly voice: Voice,
  ) {
    this.words = voice.sentences;
  }

  said(otherwise: boolean): Said {
    const { kind, value } = this.statement;
    switch (kind) {
      case "if":
        return { tone: "if", sentence: fill(this.words[otherwise ? "elseIf" : "if"], this.test()) };
      case "loop":
        return { tone: "loop", sentence: this.loop() };
      case "call":
        return this.call();
      case "return": {
        const sentence = fill(this.words[value ? "give" : this.statement.at?.flow === "main" ? "quit" : "leave"], {
          value: this.say(value),
        });
        return this.asked(this.words.thenGive) ?? { tone: "jump", sentence };
      }
      case "break":
      case "continue":
        return { tone: "jump", sentence: [this.words[kind]] };
      default:
        return this.assignment();
    }
  }

  private say(code: string | undefined, expects?: string) {
    return code?.trim() ? this.voice.say(code, this.statement.at, expects) : "…";
  }

  private test() {
    return { test: this.say(this.statement.value, "truth") };
  }

  private builtin(name: string) {
    return this.voice.flows.has(name) ? undefined : this.voice.builtins.get(name);
  }

  private loop(): Phrase {
    const { target, value = "" } = this.statement;
    if (!target) return value === "True" ? [this.words.forever] : fill(this.words.while, this.test());
    const term = parse(value);
    const name = this.say(target);
    if (term?.kind === "call" && term.args.length === 1 && !this.voice.flows.has(term.callee)) {
      const list = this.say(term.args[0]?.value.code);
      if (term.callee === "range") return fill(this.words[target === "_" ? "times" : "count"], { name, count: list });
      if (term.callee === "together" || term.callee === "first_of")
        return fill(this.words[term.callee], { name, list });
    }
    return fill(this.words[value === "players" ? "eachPlayer" : "each"], { name, list: this.say(value) });
  }

  private assignment(): Said {
    const { target, operator, value = "" } = shortened(this.statement);
    const [left, right] = [parse(target ?? ""), parse(value)];
    const parts = { target: this.say(target), value: this.say(value) };
    const set = (sentence: Phrase): Said => ({ tone: "set", sentence });
    if (
      (operator === "+" || operator === "-") &&
      value === "1" &&
      this.voice.isPlayer(target ?? "", this.statement.at)
    ) {
      return set(fill(this.words[operator === "+" ? "next" : "previous"], parts));
    }
    if (operator) {
      const verb = operators[operator as keyof typeof operators];
      return set(fill(verb ? this.words[verb] : `{target} ${operator}= {value}`, parts));
    }
    if (!target && right?.kind === "call" && right.callee.endsWith(".append")) {
      const list = this.say(right.callee.slice(0, -".append".length));
      return set(fill(this.words.append, { target: list, value: this.say(right.args[0]?.value.code) }));
    }
    if (!target) return set(fill(this.words.work, parts));
    if (left?.kind === "tuple" && right?.kind === "tuple" && left.items.length === right.items.length) {
      const pairs = left.items.map((item, index) =>
        fill(this.words[index === 0 ? "set" : "setToo"], {
          target: this.say(item.code),
          value: this.say(right.items[index]?.code),
        }),
      );
      return set(pairs.flat());
    }
    return this.asked(this.words.thenSet) ?? set(fill(this.words.set, parts));
  }

  /** A statement whose value is an ask, or a field of its answer, is first of all an ask. */
  private asked(template: string): Said | undefined {
    const term = parse(this.statement.value ?? "");
    const call = term?.kind === "member" ? bare(term.of) : term;
    const builtin = call?.kind === "call" ? this.builtin(call.callee) : undefined;
    if (call?.kind !== "call" || builtin?.category !== "asking" || builtin.kind === "part") return undefined;
    const { sentence, details } = this.described(builtin, fieldsOf(call));
    const what = term?.kind === "member" ? fill(this.words.field, { name: term.name }) : [this.words.answer];
    return {
      tone: "ask",
      details,
      sentence: fill(template, { sentence, what, target: this.say(this.statement.target) }),
    };
  }

  private call(): Said {
    const { function: name = "", arguments: given = [], target } = this.statement;
    const builtin = this.builtin(name);
    const kept = (said: Said, template: string) =>
      target ? { ...said, sentence: fill(template, { sentence: said.sentence, target: this.say(target) }) } : said;
    if (!builtin) return kept(this.own(name, given), this.words.keepResult);
    if (builtin.kind === "statement" || builtin.category === "asking") {
      const said = { tone: toneOf(builtin), ...this.described(builtin, given) };
      // Nobody needs telling that the card is called card.
      return target === builtin.result ? said : kept(said, name === "ask" ? this.words.keepAnswer : this.words.keep);
    }
    const code = `${name}(${given.map(({ name, value }) => (name ? `${name} = ${value}` : value)).join(", ")})`;
    const parts = { target: this.say(target), value: this.say(code) };
    return { tone: "set", sentence: fill(target ? this.words.set : this.words.work, parts) };
  }

  /** A call of one of the design's functions. Arguments that are more than a name are listed with their parameters. */
  private own(name: string, given: Field[]): Said {
    const flow = this.voice.flows.get(name);
    const link = [{ value: name || "…", opens: flow && name }];
    const labelled = given.map(({ name, value }, index) => ({ label: name || flow?.parameters?.[index], value }));
    const plain = given.every((each) => !each.name && parse(each.value)?.kind === "name");
    const inline = labelled.filter(({ label, value }) => plain || label === value);
    const details = labelled.flatMap((each, index) =>
      inline.includes(each) ? [] : [this.setting(each.label ?? `${index + 1}`, each.value)],
    );
    const values = joined(
      inline.map(({ value }) => [{ value: this.say(value) }]),
      this.words.comma,
    );
    const sentence = fill(inline.length > 0 ? this.words.runWith : this.words.run, { name: link, values });
    return { tone: "call", sentence, details };
  }

  private setting(label: string, code: string, expects?: string) {
    return fill(this.words.setting, { label: [label], value: this.say(code, expects) });
  }

  /** A built-in's sentence, and as details every argument that the sentence leaves out. */
  private described(builtin: Builtin, given: Field[]) {
    const { language } = this.voice;
    const template = builtin.sentence[language];
    const left = new Set(given.keys());
    const parts: Record<string, Phrase> = {};
    const details: Phrase[] = [];
    const bound = bind(builtin, given);

    /** A text in quotation marks, with its fields put in. */
    const text = (words: string) =>
      `“${words}”`.replace(/\{([^{}]+)\}/g, (whole, name) => {
        const position = given.findIndex((each) => each.name === name);
        left.delete(position);
        return position < 0 ? whole : `‹${this.say(given[position]?.value)}›`;
      });

    for (const { parameter, positions } of bound) {
      const { name, expects, label, unset } = parameter;
      const spoken = template.includes(`{${name}}`);
      const values: Phrase[] = [];
      for (const position of positions) {
        const { name: own, value = "" } = given[position] ?? {};
        const words = expects === "text" ? unquote(value) : undefined;
        if (!left.delete(position)) continue;
        if (expects === "action") {
          const action = this.action(value);
          values.push(action.slice(0, 1));
          if (action.length > 1) details.push(action);
        } else if (parameter.rest && own) details.push(this.setting(own, value));
        else if (spoken) values.push([{ value: words === undefined ? this.say(value, expects) : text(words) }]);
        else if (name === "text" && words !== undefined) details.push([text(words)]);
        // An event's name is for scenarios, and tells a reader nothing that its text does not.
        else if (name !== "name") details.push(this.setting(label[language], value, expects));
      }
      const between = expects === "action" ? this.words.or : this.words.comma;
      parts[name] = values.length > 0 ? joined(values, between) : [unset?.[language] || "…"];
    }
    for (const position of left) {
      const { name, value = "" } = given[position] ?? {};
      details.push(this.setting(name || `${position + 1}`, value));
    }
    return { sentence: fill(template, parts), details };
  }

  /** One of an ask's actions: its name, then what the player gives, and on what terms. */
  private action(code: string): Phrase {
    const term = parse(code);
    const [first, ...rest] = term?.kind === "call" && term.callee === "action" ? term.args : [];
    if (!first) return [{ value: this.say(code) }];
    const terms = rest.map(({ name, value }) => {
      if (name === "when") return plainly(fill(this.words.when, { test: this.say(value.code, "truth") }));
      if (name === "declines" && value.code === "True") return this.words.declines;
      const part = value.kind === "call" ? this.builtin(value.callee) : undefined;
      if (value.kind !== "call" || part?.kind !== "part") return plainly(this.setting(name ?? "", value.code));
      // A refusal's code and sentence are for the player who earns them.
      const { sentence, details } = this.described(part, fieldsOf(value));
      const more = part.result === "condition" ? [] : details.map((detail) => plainly(detail));
      return more.length > 0 ? `${plainly(sentence)} (${more.join(this.words.comma)})` : plainly(sentence);
    });
    const name = { value: this.say(first.value.code) };
    return terms.length > 0 ? [name, `${this.words.colon}${terms.join(this.words.semicolon)}`] : [name];
  }
}

export function toneOf({ name, category, kind }: Builtin): Tone {
  if (category === "asking") return "ask";
  if (kind !== "statement") return "set";
  if (name === "end" || name === "fail") return "stop";
  return category === "cards" ? "cards" : "tell";
}
