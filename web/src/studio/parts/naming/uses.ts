import { namesAt } from "../../design/scope";
import type { Check, Design, Place, Type } from "../../design/types";
import { childrenOf, type SyntaxNode, treeOf, unquote } from "../../fields/syntax";
import { mapExpressions, type Site } from "./expressions";

/** Something that expressions can refer to. */
export type Subject =
  /** A name that stands alone or, with an owner other than the table, after a dot. */
  | { name: string; owner?: string; board?: string }
  /** A text that is a value of an enum, or a kind of combo of a family. */
  | { name: string; of: string };

/** Replaces each use of something with the code that `replace` gives. The check tells whose a member is. */
export function mapUses(
  design: Design,
  check: Check | undefined,
  subject: Subject,
  replace: (code: string, at: Place) => string,
) {
  return mapExpressions(design, (code, site) => {
    if (!("of" in subject) && !code.includes(subject.name)) return code;
    const { source, tree } = treeOf(code);
    const reader = new Reader(design, check, source, site);
    let changed = "";
    let copied = 0;
    tree.iterate({
      enter({ node }) {
        if (!reader.refers(node, subject)) return;
        changed += source.slice(copied, node.from) + replace(reader.code(node), site.at);
        copied = node.to;
      },
    });
    return copied ? (changed + source.slice(copied)).slice(1, source.lastIndexOf("\n") - source.length) : code;
  });
}

/** The nodes and declarations that use something. */
export function usesOf(design: Design, check: Check | undefined, subject: Subject) {
  const places = new Map<string | undefined, Place>();
  mapUses(design, check, subject, (code, at) => {
    places.set(at.node ?? at.flow, at);
    return code;
  });
  return [...places.values()];
}

/** Works out what the nodes of one expression mean. */
class Reader {
  constructor(
    private readonly design: Design,
    private readonly check: Check | undefined,
    private readonly source: string,
    private readonly site: Site,
  ) {}

  code(node: SyntaxNode | null | undefined) {
    return node ? this.source.slice(node.from, node.to) : "";
  }

  refers(node: SyntaxNode, subject: Subject) {
    if ("of" in subject) {
      return node.name === "String" && unquote(this.code(node)) === subject.name && this.isValue(node, subject);
    }
    const { name, owner = "table", board } = subject;
    if (node.name !== (owner === "table" ? "VariableName" : "PropertyName") || this.code(node) !== name) return false;
    if (owner === "table") {
      return node.nextSibling?.name !== "AssignOp" && !this.site.locals.includes(name) && !this.binder(node);
    }
    const type = this.typeOf(node.parent?.firstChild);
    if (type) return type.kind === owner && (owner !== "cell" || type.name === board);
    // Where the checker could not tell, a name that several kinds of owner have is taken for a player's.
    const { zones = [], variables = [] } = this.design;
    const shared = [...zones, ...variables].some(
      (part) => part.name === name && ![owner, "table"].includes(part.owner),
    );
    return !shared || owner === "player";
  }

  /** A text is taken for the value unless it is said to be another's, or another list has it too. */
  private isValue(node: SyntaxNode, { name, of }: { name: string; of: string }) {
    const { enums = [], combos = [] } = this.design;
    const lists = [...enums, ...combos.map(({ name, patterns }) => ({ name, values: patterns.map((p) => p.name) }))];
    if (!lists.some((list) => list.name !== of && list.values.includes(name))) return true;
    const around = node.parent?.name === "BinaryExpression" ? node.parent : node.parent?.parent;
    return Boolean(around && childrenOf(around).some((beside) => this.typeOf(beside)?.name === of));
  }

  /** The parameter or loop variable of a lambda or comprehension that a name stands for, if any. */
  private binder(node: SyntaxNode) {
    const name = this.code(node);
    for (let inner = node, outer = node.parent; outer; inner = outer, outer = outer.parent) {
      const children = childrenOf(outer);
      const bound =
        outer.name === "LambdaExpression"
          ? (outer.getChild("ParamList")?.getChildren("VariableName") ?? [])
          : children.filter((_, i) => children[i - 1]?.name === "for");
      // The list that a variable goes through is worked out before that variable exists.
      const found = bound.find((one) => this.code(one) === name && one.nextSibling?.nextSibling?.from !== inner.from);
      if (found) return found;
    }
  }

  /** The type of a value or, if it is a list, of its items. */
  private typeOf(node: SyntaxNode | null | undefined, depth = 0): Type | undefined {
    const { check } = this;
    if (!node || !check || depth > 50) return undefined;
    const single = (id: string | undefined): Type | undefined => {
      const type = check.types[id ?? ""];
      return type?.item ? single(type.item) : type?.kind === "unknown" || type?.kind === "none" ? undefined : type;
    };
    const inner = (other: SyntaxNode | null | undefined) => this.typeOf(other, depth + 1);
    const name = this.code(node.name === "VariableName" ? node : node.getChild("PropertyName"));
    if (node.name === "MemberExpression") {
      const owner = inner(node.firstChild);
      return name ? single(owner?.members?.find((member) => member.name === name)?.type) : owner;
    }
    if (node.name !== "VariableName") return childrenOf(node).map(inner).find(Boolean);
    const binder = this.binder(node);
    if (!binder) return single(namesAt(check, this.site.at).find((known) => known.name === name)?.type);
    if (binder.parent?.name !== "ParamList") return inner(binder.nextSibling?.nextSibling);
    // A key is given the items of its call's first list, and a condition the answer's fields by name.
    const lambda = binder.parent.parent;
    if (lambda?.prevSibling?.name !== "AssignOp") return name === "combo" ? { kind: "combo" } : undefined;
    const types = (lambda.parent ? childrenOf(lambda.parent) : []).filter(({ to }) => to < lambda.from).map(inner);
    return types.find((type) => type?.kind === "card") ?? types.find(Boolean);
  }
}
