import { createContext } from "react";
import { serverUrl, type Wire } from "../../api/client";
import { uploaded } from "./face";

/** The pictures that come with a WildCard game. The server passes them on as written, so no shape is taken for granted. */
export function readArt(assets?: unknown) {
  const { card_faces, card_back, background } = fields(assets);
  const faces = Object.values(fields(card_faces)).map(fields);
  return {
    back: cssImage(card_back),
    background: cssImage(background),
    face({ properties }: Wire["Face"]) {
      const fits = (wanted: [string, unknown][]) =>
        wanted.length > 0 && wanted.every(([name, value]) => properties[name] === value);
      return uploaded(faces.find((face) => fits(Object.entries(fields(face.properties))))?.image_url);
    },
  };
}

export const Art = createContext(readArt());

function fields(value: unknown): Record<string, unknown> {
  return typeof value === "object" ? { ...value } : {};
}

function cssImage(address: unknown) {
  const path = uploaded(address);
  return path && `url("${serverUrl(path).href}")`;
}
