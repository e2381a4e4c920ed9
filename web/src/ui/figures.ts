import { useTranslation } from "react-i18next";

/** Writes a report's numbers as the reader's language does. */
export function useFigures() {
  const { language } = useTranslation().i18n;
  const writer = (options: Intl.NumberFormatOptions) => new Intl.NumberFormat(language, options).format;
  const tenths = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  const signed = writer({ ...tenths, signDisplay: "exceptZero" });
  return {
    whole: writer({ maximumFractionDigits: 0 }),
    decimal: writer({ ...tenths, signDisplay: "negative" }),
    /** Small averages differ only in their hundredths. */
    score: writer({ minimumFractionDigits: 2, maximumFractionDigits: 2, signDisplay: "negative" }),
    percent: writer({ ...tenths, style: "percent" }),
    /** A change in a rate, in percentage points. */
    points: (change: number) => signed(100 * change),
  };
}
