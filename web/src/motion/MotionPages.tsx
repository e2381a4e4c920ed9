import "./words";

export function MotionPages() {
  return null;
}
