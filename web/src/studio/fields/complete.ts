import { pythonLanguage } from "@codemirror/lang-python";
import { bind } from "../design/builtins";
import { helpOn, local, type Offer, offerBuiltin, offerName, offerValues } from "./offers";
import { builtinNamed, type Expects, fits, lookUp, namesIn, type Scope, sortCalled, sortOf, within } from "./scope";
import { childrenOf, parse, type SyntaxNode, split } from "./syntax";

/** What may replace a stretch of source. Nothing has been left out for not matching what is there. */
export type Completions = { from: number; to: number; offers: Offer[] };

/** Stands at the cursor while the source is parsed, so that `p.` and `x == ` are whole expressions. */
const filler = "_";

/**
 * Completes the word at a position in rule text: a name, a member after a dot, an enum's value or an argument's name.
 * The scope is that of the statement, and `expects` is what the whole source should be, if it is a lone expression.
 */
export function complete(source: string, position: number, scope: Scope, expects?: Expects): Completions | undefined {
  const filled = source.slice(0, position) + filler + source.slice(position);
  const node = pythonLanguage.parser.parse(filled).resolveInner(position, 1);
  if (!["VariableName", "PropertyName", "String"].includes(node.name)) return undefined;
  const site = new Site(filled, node, scope, expects);
  const to = node.name === "String" && !site.isClosed() ? position : node.to - filler.length;
  return { from: node.from, to, offers: site.offers() };
}

/** The name, member or text that the cursor is in. */
class Site {
  private readonly scope: Scope;

  constructor(
    private readonly source: string,
    private readonly node: SyntaxNode,
    outer: Scope,
    private readonly whole: Expects,
  ) {
    const ancestors = [];
    for (let parent = node.parent; parent; parent = parent.parent) ancestors.push(parent);
    this.scope = ancestors.reduceRight((scope, ancestor) => this.enter(scope, ancestor), outer);
  }

  isClosed() {
    return /^(["']).*\1$/.test(this.code(this.node));
  }

  offers(): Offer[] {
    const { node, scope } = this;
    if (node.name === "PropertyName") {
      const owner = this.sort(node.parent?.firstChild);
      const append = owner?.item && owner.kind !== "zone" ? [offerName(appending)] : [];
      return [...(owner?.members ?? []).map(offerName), ...append];
    }
    const expects = this.expected(node);
    if (node.name === "String") return offerValues(expects);
    const isNew = node.parent?.name === "ParamList" || ["for", "def"].includes(node.prevSibling?.name ?? "");
    if (isNew) return [];
    const names = namesIn(scope).toSorted((a, b) => Number(fits(b.sort, expects)) - Number(fits(a.sort, expects)));
    const call = this.callAround(node);
    const builtins = scope.builtins.filter(
      ({ name, within }) =>
        !lookUp(scope, name) && (!within || within.includes("for") || within.includes(call?.builtin?.name ?? "")),
    );
    return [
      ...offerValues(expects),
      ...names.map(offerName),
      ...(call && !call.name ? this.settings(call) : []),
      ...builtins.map(offerBuiltin),
      ...["True", "False", "None"].map((code) => ({ code, about: "" })),
    ];
  }

  private code(node: SyntaxNode | null | undefined) {
    return node ? this.source.slice(node.from, node.to) : "";
  }

  private sort(node: SyntaxNode | null | undefined, scope = this.scope) {
    return sortOf(parse(this.code(node)), scope);
  }

  /** Adds the names that a comprehension or a lambda binds. */
  private enter(scope: Scope, node: SyntaxNode) {
    if (node.name.endsWith("ComprehensionExpression")) {
      for (const keyword of node.getChildren("for")) {
        const list = keyword.nextSibling?.nextSibling?.nextSibling;
        if (list && (this.node.to <= keyword.from || this.node.from >= list.to)) {
          scope = within(scope, this.code(keyword.nextSibling), this.sort(list, scope)?.item);
        }
      }
    }
    if (node.name === "LambdaExpression") {
      // A key is given each item of its call's first argument. Other lambdas are most often given a card, or cards.
      const item = this.sort(node.parent?.firstChild?.nextSibling, scope)?.item;
      for (const parameter of node.getChild("ParamList")?.getChildren("VariableName") ?? []) {
        const name = this.code(parameter);
        scope = within(scope, name, item ?? sortCalled(name === "c" ? "card" : name, scope));
      }
    }
    return scope;
  }

  private expected(node: SyntaxNode): Expects {
    const { parent } = node;
    switch (parent?.name) {
      case "BinaryExpression": {
        if (!parent.getChild("CompareOp") && !parent.getChild("in")) return undefined;
        if (parent.from !== node.from) return this.sort(parent.firstChild);
        const right = this.sort(parent.lastChild);
        return right?.item ?? right;
      }
      case "AssignStatement":
        return parent.from === node.from ? undefined : this.sort(parent.firstChild);
      case "ArrayExpression":
      case "ConditionalExpression":
      case "ParenthesizedExpression":
        return this.expected(parent);
      case "ArgList": {
        const call = this.callAround(node);
        const own = lookUp(this.scope, call?.callee ?? "");
        return own?.kind === "enum" ? own.sort?.item : call?.parameter?.expects;
      }
      case "ExpressionStatement":
        return this.whole;
    }
  }

  /** The call of which a node is an argument. */
  private callAround({ parent, from }: SyntaxNode) {
    if (parent?.name !== "ArgList") return undefined;
    const runs = split(childrenOf(parent).slice(1), ",");
    const args = runs.map((run) => ({ name: run[1]?.name === "AssignOp" ? this.code(run[0]) : undefined }));
    const position = runs.findIndex((run) => run.some((node) => node.from === from));
    const callee = this.code(parent.prevSibling);
    const builtin = builtinNamed(this.scope, callee);
    const bound = builtin ? bind(builtin, args) : [];
    const parameter = bound.find(({ positions }) => positions.includes(position))?.parameter;
    return { callee, builtin, bound, parameter, name: args[position]?.name };
  }

  /** The named arguments that a call has not been given yet. */
  private settings({ bound }: { bound: ReturnType<typeof bind> }): Offer[] {
    return bound
      .filter(({ parameter, positions }) => parameter.byName && !parameter.rest && positions.length === 0)
      .map(({ parameter }) => ({
        code: `${parameter.name} = `,
        about: local(parameter.label),
        help: helpOn(parameter),
      }));
  }
}

const appending = { name: "append", kind: "function" as const, parameters: ["item"] };
