import { inflateSync } from "node:zlib";

type Point = [x: number, y: number];
type Matrix = [number, number, number, number, number, number];

/** A rectangle in millimetres, from the top left of its page. A straight line has no width, or no height. */
export type Box = { left: number; top: number; width: number; height: number };

/** A page's size, and where it draws: the straight lines of its paths, and its rectangles, be they filled or clips. */
export type PdfPage = { width: number; height: number; lines: Box[]; rectangles: Box[] };

const millimetres = 25.4 / 72;

/** Reads as much of a PDF as it takes to measure one of Chromium's. */
export function readPdf(file: Buffer): PdfPage[] {
  const text = file.toString("latin1");
  const pages = text.matchAll(/\/Type \/Page\n.*?\/MediaBox \[0 0 (\S+) (\S+)\].*?\/Contents (\d+) 0 R/gs);
  return [...pages].map(([, width, height, contents]) => {
    const start = text.indexOf("stream\n", text.indexOf(`\n${contents} 0 obj`)) + "stream\n".length;
    const stream = file.subarray(start, text.indexOf("\nendstream", start));
    const head = text.slice(text.lastIndexOf(" obj", start), start);
    const drawing = (head.includes("FlateDecode") ? inflateSync(stream) : stream).toString("latin1");
    return trace(drawing, Number(width) * millimetres, Number(height) * millimetres);
  });
}

function trace(drawing: string, width: number, height: number) {
  const page: PdfPage = { width, height, lines: [], rectangles: [] };
  const saved: Matrix[] = [];
  let matrix: Matrix = [millimetres, 0, 0, -millimetres, 0, height];
  let pen: Point = [0, 0];
  const place = (x = 0, y = 0): Point => {
    const [a, b, c, d, e, f] = matrix;
    return [a * x + c * y + e, b * x + d * y + f];
  };
  for (const line of drawing.split("\n")) {
    const words = line.trim().split(" ");
    const operator = words.pop();
    const [p = 0, q = 0, r = 0, s = 0, t = 0, u = 0] = words.map(Number);
    if (operator === "q") saved.push(matrix);
    if (operator === "Q") matrix = saved.pop() ?? matrix;
    if (operator === "cm") {
      const [a, b, c, d] = matrix;
      matrix = [a * p + c * q, b * p + d * q, a * r + c * s, b * r + d * s, ...place(t, u)];
    }
    if (operator === "re") page.rectangles.push(between(place(p, q), place(p + r, q + s)));
    if (operator === "l") page.lines.push(between(pen, place(p, q)));
    if (operator === "m" || operator === "l") pen = place(p, q);
  }
  return page;
}

function between([x1, y1]: Point, [x2, y2]: Point): Box {
  return { left: Math.min(x1, x2), top: Math.min(y1, y2), width: Math.abs(x2 - x1), height: Math.abs(y2 - y1) };
}
