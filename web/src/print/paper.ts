// Every length in this folder's scripts is in millimetres.

export const papers = { A4: { width: 210, height: 297 }, Letter: { width: 215.9, height: 279.4 } };

export type Paper = keyof typeof papers;

/** Office printers reach to about 6 mm from the edge, and a sheet's caption lies in what is left of this. */
const margin = 11;

/** The room on a sheet for anything but cards, which need more. */
export function roomOn(paper: Paper) {
  const { width, height } = papers[paper];
  return { width: width - 2 * margin, height: height - 2 * margin };
}

export const pokerCard = { width: 63, height: 88 };

const letterRegions = ["US", "CA", "MX", "PH", "CL", "CO", "VE", "CR", "GT", "PA", "DO", "PR"];

/** The paper that is usual where the browser says it is. */
export function usualPaper(): Paper {
  return letterRegions.includes(navigator.language.split("-").at(-1) ?? "") ? "Letter" : "A4";
}

/** Splits a list into runs of at most some length. */
export function inRunsOf<T>(length: number, items: T[]) {
  return Array.from({ length: Math.ceil(items.length / length) }, (_, i) => items.slice(i * length, (i + 1) * length));
}
