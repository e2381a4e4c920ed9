const verbs = new Set(
  `accept ask attack bet bid build buy call challenge check choose claim decline defend discard double draw drop flip
  fold give guess hit hold keep knock lead mark meld move name offer pass pay pick place play raise roll sell show skip
  split stand stay steal stop swap take trade use vote wait`.split(/\s+/),
);

/**
 * An action as English tells of it: "raise to" gives "raises to". Authors name actions as they please, so this is only
 * for those that begin with a verb that we know.
 */
export function thirdPerson(action: string) {
  const [verb = "", ...rest] = action.toLowerCase().split(/[ _]/);
  return verbs.has(verb) ? [verb + (/(s|sh|ch)$/.test(verb) ? "es" : "s"), ...rest].join(" ") : undefined;
}
