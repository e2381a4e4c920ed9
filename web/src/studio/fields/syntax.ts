import { pythonLanguage } from "@codemirror/lang-python";

/** A node of the Python grammar's tree. */
export type SyntaxNode = ReturnType<typeof pythonLanguage.parser.parse>["topNode"];

export type Argument = { name?: string; value: Term };

type Shape =
  | { kind: "name" | "number" | "constant" | "code" }
  | { kind: "text"; value: string }
  | { kind: "group"; inner: Term }
  | { kind: "member"; of: Term; name: string }
  | { kind: "index"; of: Term; indexes: Term[] }
  | { kind: "slice"; of: Term; start?: Term; stop?: Term }
  | { kind: "call"; callee: string; args: Argument[] }
  | { kind: "unary"; operator: string; of: Term }
  | { kind: "binary"; operator: string; left: Term; right: Term }
  | { kind: "logic"; operator: "and" | "or"; terms: Term[] }
  | { kind: "choice"; yes: Term; test: Term; no: Term }
  | { kind: "list" | "tuple"; items: Term[] }
  | { kind: "comprehension"; item: Term; name: string; of: Term; test?: Term }
  | { kind: "lambda"; parameters: string[]; body: Term };

/** An expression or a part of one, with its own source. What the studio has no shape for is of the kind "code". */
export type Term = Shape & { code: string };

const parsed = new Map<string, Term | undefined>();
const mostRemembered = 10_000;

/** Reads an expression. It gives nothing for one that is empty or unfinished. */
export function parse(code: string): Term | undefined {
  if (!parsed.has(code)) {
    if (parsed.size >= mostRemembered) parsed.clear();
    parsed.set(code, read(code));
  }
  return parsed.get(code);
}

/** The term within any number of brackets. */
export function bare(term: Term): Term {
  return term.kind === "group" ? bare(term.inner) : term;
}

/** The source of a text. */
export function quote(words: string) {
  return JSON.stringify(words);
}

/** The words of an expression that is nothing but a text. */
export function unquote(code: string) {
  const term = parse(code);
  return term?.kind === "text" ? term.value : undefined;
}

/** The grammar's tree of an expression, put in brackets so that it may run over lines and is not taken for a statement. */
export function treeOf(code: string) {
  const source = `(${code}\n)`;
  return { source, tree: pythonLanguage.parser.parse(source) };
}

function read(code: string) {
  const { source, tree } = treeOf(code);
  for (const cursor = tree.cursor(); cursor.next();) if (cursor.type.isError) return undefined;
  const outer = tree.topNode.firstChild?.firstChild;
  if (!code.trim() || outer?.to !== source.length || !/^(Parenthesized|Tuple)Expression$/.test(outer.name)) return;
  const term = new Reader(source).term(outer);
  return term.kind === "group" ? term.inner : { ...term, code };
}

/** A node's children, without comments. */
export function childrenOf(node: SyntaxNode) {
  const children = [];
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (child.name !== "Comment") children.push(child);
  }
  return children;
}

/** The runs of nodes between those with some name. */
export function split(nodes: SyntaxNode[], separator: string) {
  const runs: SyntaxNode[][] = [[]];
  for (const node of nodes) {
    if (node.name === separator) runs.push([]);
    else runs.at(-1)?.push(node);
  }
  return runs;
}

/** The items between a pair of brackets. */
function itemsOf(node: SyntaxNode) {
  return split(childrenOf(node).slice(1, -1), ",").filter((run) => run.length > 0);
}

/** Turns the grammar's nodes into terms. */
class Reader {
  constructor(private readonly source: string) {}

  term = (node: SyntaxNode): Term => ({ ...(this.shape(node) ?? { kind: "code" }), code: this.code([node]) });

  private code(nodes: SyntaxNode[]) {
    return this.source.slice(nodes[0]?.from ?? 0, nodes.at(-1)?.to ?? 0);
  }

  private run = (nodes: SyntaxNode[]): Term =>
    nodes[0] && nodes.length === 1 ? this.term(nodes[0]) : { kind: "code", code: this.code(nodes) };

  private shape(node: SyntaxNode): Shape | undefined {
    const children = childrenOf(node);
    const [first, second, third] = children;
    const last = children.at(-1);
    switch (node.name) {
      case "VariableName":
        return { kind: "name" };
      case "Number":
        return { kind: "number" };
      case "Boolean":
      case "None":
        return { kind: "constant" };
      case "String":
        return text(this.code([node]));
      case "ParenthesizedExpression":
        return second && { kind: "group", inner: this.term(second) };
      case "ArrayExpression":
        return { kind: "list", items: itemsOf(node).map(this.run) };
      case "TupleExpression":
        return { kind: "tuple", items: itemsOf(node).map(this.run) };
      case "ArrayComprehensionExpression":
        return this.comprehension(children.slice(1, -1));
    }
    if (!first || !second || !last) return undefined;
    if (isLogic(node)) return this.logic(flatten(node));
    switch (node.name) {
      case "MemberExpression":
        if (last.name === "PropertyName") return { kind: "member", of: this.term(first), name: this.code([last]) };
        return this.subscript(this.term(first), itemsOf(last));
      case "CallExpression":
        return { kind: "call", callee: this.code([first]), args: itemsOf(last).map(this.argument) };
      case "UnaryExpression":
        return { kind: "unary", operator: this.code([first]), of: this.term(last) };
      case "BinaryExpression": {
        const operator = this.code(children.slice(1, -1)).replace(/\s+/, " ");
        return { kind: "binary", operator, left: this.term(first), right: this.term(last) };
      }
      case "ConditionalExpression":
        return third && { kind: "choice", yes: this.term(first), test: this.term(third), no: this.term(last) };
      case "LambdaExpression": {
        const parameters = second.getChildren("VariableName").map((name) => this.code([name]));
        return { kind: "lambda", parameters, body: this.term(last) };
      }
    }
  }

  private argument = (nodes: SyntaxNode[]): Argument =>
    nodes[1]?.name === "AssignOp"
      ? { name: this.code(nodes.slice(0, 1)), value: this.run(nodes.slice(2)) }
      : { value: this.run(nodes) };

  private subscript(of: Term, items: SyntaxNode[][]): Shape | undefined {
    const slice = items[0]?.[0];
    if (slice?.name !== "Slice") return { kind: "index", of, indexes: items.map(this.run) };
    const ends = split(childrenOf(slice), ":").map((end) => (end.length > 0 ? this.run(end) : undefined));
    return ends.length === 2 && items.length === 1 ? { kind: "slice", of, start: ends[0], stop: ends[1] } : undefined;
  }

  private comprehension([item, , name, keyword, of, ...rest]: SyntaxNode[]): Shape | undefined {
    const [condition, test] = rest;
    const simple = keyword?.name === "in" && (!condition || (condition.name === "if" && rest.length === 2));
    if (!simple || !item || !name || !of) return undefined;
    const shape = { item: this.term(item), name: this.code([name]), of: this.term(of), test: test && this.term(test) };
    return { kind: "comprehension", ...shape };
  }

  /** Groups a chain of or, and and not afresh, since the grammar lets a not take in all that follows it. */
  private logic = (nodes: SyntaxNode[]): Term => {
    const code = this.code(nodes);
    for (const operator of ["or", "and"] as const) {
      const runs = split(nodes, operator);
      if (runs.length > 1) return { kind: "logic", operator, terms: runs.map(this.logic), code };
    }
    if (nodes[0]?.name === "not") return { kind: "unary", operator: "not", of: this.logic(nodes.slice(1)), code };
    return this.run(nodes);
  };
}

function isLogic(node: SyntaxNode) {
  if (node.name === "UnaryExpression") return node.firstChild?.name === "not";
  return node.name === "BinaryExpression" && Boolean(node.getChild("and") ?? node.getChild("or"));
}

function flatten(node: SyntaxNode): SyntaxNode[] {
  return isLogic(node) ? childrenOf(node).flatMap(flatten) : [node];
}

/** Reads the texts that quote writes, and plain ones in single quotes. Rarer spellings stay code. */
function text(code: string): Shape | undefined {
  if (/^'[^'\\]*'$/.test(code)) return { kind: "text", value: code.slice(1, -1) };
  try {
    return { kind: "text", value: String(JSON.parse(code)) };
  } catch {
    return undefined;
  }
}
