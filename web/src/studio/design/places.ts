import { type Section, sections } from "./tree";
import type { Graph, Place } from "./types";

/** Whether two places name the same node, declaration or line, whatever their fields and columns. */
export function samePlace(a: Place | undefined, b: Place | undefined) {
  if (!a || !b) return false;
  if (a.node || b.node) return a.node === b.node;
  return a.flow === b.flow && a.line === b.line;
}

/** The declaration that a place is in, if any. The game's own settings have the flow "game". */
export function declarationAt(place: Place): { section: Section; index: number } | undefined {
  const [name, index] = place.flow?.split(".") ?? [];
  const section = sections.find((known) => known === name);
  return section && index !== undefined && !place.node ? { section, index: Number(index) } : undefined;
}

/** The node, function or declaration of a text's graph that a place in the text lies in. Any other place is kept. */
export function placeInGraph(graph: Graph, place: Place): Place {
  const { line, column = Infinity } = place;
  if (!line) return place;
  const begun = graph.origins.filter(({ from }) => (from.line ?? Infinity) <= line);
  // A place to the left of all that starts on its line belongs to the first of those.
  const nearest =
    begun.findLast(({ from }) => from.line === line && (from.column ?? 0) <= column) ??
    begun.find(({ from }) => from.line === line) ??
    begun.at(-1);
  return nearest?.at ?? place;
}

/** Where the source of a graph has one of its nodes, functions or declarations. */
export function placeInSource(graph: Graph, place: Place): Place | undefined {
  return graph.origins.find(({ at }) => samePlace(at, place))?.from;
}
