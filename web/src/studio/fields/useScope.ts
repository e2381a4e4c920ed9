import { createContext, use, useMemo } from "react";
import { type Place, useBuiltins } from "../design";
import { useStudio } from "../useStudio";
import { type Known, type Scope, scopesOf } from "./scope";

/** Names that a form gives to the fields inside it, such as each card of a filter, of which the checker says nothing. */
export const InnerNames = createContext<Known[]>([]);

/** Gives a function that finds the scope at any place of the open draft. */
export function useScopes() {
  const { check, design } = useStudio();
  const builtins = useBuiltins();
  return useMemo(() => scopesOf(check, design.zones, builtins), [check, design.zones, builtins]);
}

/** The scope of a field. */
export function useScope(at: Place | undefined): Scope {
  const scope = useScopes()(at);
  return { ...scope, locals: [...use(InnerNames), ...scope.locals] };
}
