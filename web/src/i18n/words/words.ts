/** Pairs the English of one area of the app with its Chinese, which must say all of it but has no singular forms. */
export function words<English extends Record<string, string>>(
  en: English,
  zh: Record<Exclude<keyof NoInfer<English>, `${string}_one`>, string>,
) {
  return { en, zh };
}
