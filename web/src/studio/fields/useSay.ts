import type { Wire } from "../../api/client";
import { say } from "./say";

/** Gives a function that says an expression, knowing the types of the names at its place. */
export function useSay(): (expression: string, at?: Wire["Place"], expects?: string) => string {
  return say;
}
