import { bind } from "../design/builtins";
import type { Builtin, Parameter } from "../design/types";
import type { Field } from "./compose";

/**
 * A call's arguments with a value for one parameter, or one more for a rest. The others stay as they are written.
 * An argument that is given by position has empty ones before it if need be.
 */
export function withArgument(builtin: Builtin, args: Field[], parameter: Parameter, value: string, name?: string) {
  const bound = bind(builtin, args);
  const index = bound.findIndex((each) => each.parameter === parameter);
  const [position] = parameter.rest ? [] : (bound[index]?.positions ?? []);
  const unnamed = args.filter((argument) => !argument.name).length;
  if (position !== undefined) {
    const canGo = parameter.optional && (args[position]?.name || position === unnamed - 1);
    return !value && canGo ? args.toSpliced(position, 1) : args.with(position, { ...args[position], value });
  }
  const earlier = bound.slice(0, index);
  const needsName = earlier.some(({ parameter, positions: [first] }) =>
    first === undefined ? parameter.optional : args[first]?.name,
  );
  if (parameter.byName || (needsName && !parameter.rest)) return [...args, { name: name ?? parameter.name, value }];
  const gaps = earlier.filter(({ positions }) => positions.length === 0).map(() => ({ value: "" }));
  return args.toSpliced(unnamed, 0, ...gaps, { value });
}

/** The names in braces in a text, as in "{who} draws". */
export function placeholders(text: string) {
  return [...new Set(text.match(/(?<=\{)[\p{L}_][\p{L}\p{N}_]*(?=\})/gu))];
}
