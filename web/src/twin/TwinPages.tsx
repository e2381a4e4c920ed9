import "./words";

export function TwinPages() {
  return null;
}
