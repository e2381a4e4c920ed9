import type { Session } from "./api";

export function SaveResult(_: { session: Session }) {
  return null;
}
