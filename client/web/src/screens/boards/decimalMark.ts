import { activeLanguage } from "../../words/wording";

/** A spreadsheet reads a CSV by the system's locale, of which the languages are the best sign. */
export function decimalMark(): "comma" | "point" {
  const locales = [navigator.language, activeLanguage.value];
  return locales.some((locale) => (0.5).toLocaleString(locale).includes(",")) ? "comma" : "point";
}
