import "./words";

export function WorldPages() {
  return null;
}
