import type { Wire } from "../../api/client";

export type Design = Wire["Design"];
/** A function of a design, which the studio draws as one flow. */
export type Flow = Wire["DesignFunction"];
export type Statement = Wire["DesignStatement"];
export type Field = Wire["DesignField"];
export type Place = Wire["Place"];
export type Problem = Wire["Problem"];

/** Rules as a draft holds them: rule text, a design, or a WildCard export. */
export type Source = string | Design | Record<string, unknown>;

export type Check = Wire["Check"];
export type Graph = Wire["Graph"];
export type Name = Wire["CheckName"];
export type Type = Wire["CheckType"];
export type Builtin = Wire["BuiltinEntry"];
export type Parameter = Wire["BuiltinParameter"];

/** Whether a source is a design, as opposed to text or a WildCard export. */
export function isDesign(source: unknown): source is Design {
  return typeof source === "object" && source !== null && "language" in source && !("classes" in source);
}
