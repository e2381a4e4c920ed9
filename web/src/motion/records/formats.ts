import { useTranslation } from "react-i18next";

/** Writes numbers and times in the reader's language and time zone. */
export function useFormats() {
  const { language } = useTranslation().i18n;
  const dates = (options: Intl.DateTimeFormatOptions) => (ms: number) => new Date(ms).toLocaleString(language, options);
  const inUnit = (value: number, unit: string) => value.toLocaleString(language, { style: "unit", unit });
  return {
    number: (value: number) => value.toLocaleString(language, { maximumFractionDigits: 1 }),
    percent: (share: number) => share.toLocaleString(language, { style: "percent" }),
    /** To a tenth of a second, as a hold needs. */
    seconds: (ms: number) => inUnit(Math.floor(ms / 100) / 10, "second"),
    duration(ms: number) {
      const seconds = Math.round(ms / 1000);
      if (seconds < 120) return inUnit(seconds, "second");
      const minutes = Math.round(seconds / 60);
      return minutes < 120 ? inUnit(minutes, "minute") : inUnit(Math.round(minutes / 6) / 10, "hour");
    },
    day: dates({ month: "short", day: "numeric" }),
    time: dates({ timeStyle: "short" }),
    moment: dates({ dateStyle: "medium", timeStyle: "short" }),
  };
}
