// The fruit, whole and in halves. Each is drawn around the origin with a radius of 1.

import { line, oval, type Pen, polar, roundness, shape, turn } from "./pen";

export type Variety = {
  skin: [light: string, dark: string];
  pith: string;
  flesh: string;
  /** What is on the skin, and what is in the flesh. */
  outside: (pen: Pen) => void;
  inside: (pen: Pen) => void;
};

const centre = { x: 0, y: 0 };

function spokes(count: number) {
  return Array.from({ length: count }, (_, n) => (turn * (n + 0.5)) / count);
}

function seeds(pen: Pen, count: number, radius: number, size: number) {
  for (const angle of spokes(count)) {
    const { x, y } = polar(angle, radius);
    oval(pen, "#2b1a12", x, y, size, size / 2, angle);
  }
}

function sprig(pen: Pen) {
  line(pen, "#5b3a1e", 0.12, [
    { x: 0, y: -0.78 },
    { x: -0.08, y: -1.2 },
  ]);
  oval(pen, "#55b84e", 0.32, -1.1, 0.38, 0.17, -0.45);
}

function freckles(pen: Pen, ink: string) {
  for (let n = 1; n < 26; n++) {
    const { x, y } = polar(n * 2.4, 0.18 * Math.sqrt(n));
    oval(pen, ink, x, y, 0.035);
  }
}

function citrus(skin: Variety["skin"], flesh: string): Variety {
  const pith = "#fff6dc";
  return {
    skin,
    pith,
    flesh,
    outside(pen) {
      freckles(pen, "#0002");
      oval(pen, "#3f9a45", 0.25, -0.95, 0.34, 0.15, -0.3);
    },
    inside(pen) {
      for (const angle of spokes(10)) line(pen, pith, 0.06, [centre, polar(angle, 0.82)]);
    },
  };
}

const melon: Variety = {
  skin: ["#8fdc6c", "#1f7a3a"],
  pith: "#e9f9d0",
  flesh: "#ff4d62",
  outside(pen) {
    const lengthwise = Array.from({ length: 15 }, (_, n) => (turn * n) / 28);
    for (const across of [-0.8, -0.28, 0.28, 0.8]) {
      const wobble = (n: number) => across + (n % 2 ? 0.05 : -0.05);
      const stripe = lengthwise.map((angle, n) => ({ x: Math.sin(angle) * wobble(n), y: Math.cos(angle) * 0.92 }));
      line(pen, "#14552a", 0.14, stripe);
    }
  },
  inside: (pen) => seeds(pen, 10, 0.52, 0.09),
};

const apple: Variety = {
  skin: ["#ff7a66", "#b5122b"],
  pith: "#fff9dd",
  flesh: "#fdf0bf",
  outside: sprig,
  inside: (pen) => seeds(pen, 4, 0.24, 0.12),
};

const kiwi: Variety = {
  skin: ["#c99d5e", "#74502a"],
  pith: "#b9e05a",
  flesh: "#83c92f",
  outside: (pen) => freckles(pen, "#4a2f1466"),
  inside(pen) {
    oval(pen, "#f4f9cf", 0, 0, 0.28);
    seeds(pen, 18, 0.43, 0.06);
  },
};

const plum: Variety = {
  skin: ["#c58cf5", "#542191"],
  pith: "#ffd98a",
  flesh: "#ffb443",
  outside: sprig,
  inside: (pen) => oval(pen, "#8a4424", 0, 0, 0.26, 0.36),
};

const varieties = [
  melon,
  citrus(["#ffc251", "#ee7410"], "#ff9d22"),
  apple,
  kiwi,
  plum,
  citrus(["#fff58a", "#e2b408"], "#ffe24f"),
  melon,
];

export function varietyOf(id: number) {
  return varieties[id % varieties.length] ?? melon;
}

export function paintWhole(pen: Pen, { skin, outside }: Variety) {
  oval(pen, roundness(pen, ...skin), 0, 0, 1);
  outside(pen);
  oval(pen, "#fff7", -0.42, -0.48, 0.24, 0.13, -0.8);
}

/** The half below the x axis, with its flesh showing. */
export function paintHalf(pen: Pen, { skin, pith, flesh, inside }: Variety) {
  const lower = [polar(0, 2), polar(turn / 4, 2), polar(turn / 2, 2)];
  shape(pen, "transparent", lower);
  pen.clip();
  oval(pen, skin[1], 0, 0, 1);
  oval(pen, pith, 0, 0, 0.9);
  oval(pen, flesh, 0, 0, 0.8);
  inside(pen);
}
