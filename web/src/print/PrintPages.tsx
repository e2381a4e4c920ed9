import "./words";

export function PrintPages() {
  return null;
}
