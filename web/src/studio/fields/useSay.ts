import { useCallback } from "react";
import { useTranslation } from "react-i18next";
import type { Place } from "../design";
import { say } from "./say";
import { useScopes } from "./useScope";

/** Gives a function that says an expression, knowing the types of the names at its place. */
export function useSay() {
  const scopeAt = useScopes();
  const { language } = useTranslation().i18n;
  // It changes with the language too, so that whatever was said with it is said again.
  return useCallback(
    (expression: string, at?: Place, expects?: string) => say(expression, scopeAt(at), expects),
    [scopeAt, language],
  );
}
