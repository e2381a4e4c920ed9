import { treeOf } from "./syntax";

/** Changes a name wherever an expression uses it. Members, arguments' names and texts that are spelled alike stay. */
export function rename(code: string, from: string, to: string) {
  if (!code.includes(from)) return code;
  const { source, tree } = treeOf(code);
  let renamed = "";
  let copied = 0;
  tree.iterate({
    enter({ node }) {
      if (node.name !== "VariableName" || source.slice(node.from, node.to) !== from) return;
      if (node.nextSibling?.name === "AssignOp") return;
      renamed += source.slice(copied, node.from) + to;
      copied = node.to;
    },
  });
  return (renamed + source.slice(copied)).slice(1, -2);
}
