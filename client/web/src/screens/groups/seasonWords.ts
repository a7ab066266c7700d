import { isolated } from "../../ui/Name";
import type { Champion, SeasonSummary } from "../../wire/api";
import { daysBetween } from "../../words/days";
import { activeLanguage, t } from "../../words/wording";

export function stateInWords(season: SeasonSummary, today: string): string {
  if (season.ended) return "";
  if (!season.begun) return t("seasons.starts_in", { count: daysBetween(today, season.first_day) });
  return t("seasons.days_left", { count: Math.max(1, daysBetween(today, season.last_day) + 1) });
}

export function championsInWords(champions: Champion[]): string {
  const names = champions.map(({ label }) => isolated(label));
  return new Intl.ListFormat(activeLanguage.value).format(names) || t("seasons.no_champion");
}
