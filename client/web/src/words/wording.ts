/** The page's words, from the catalogues that it shares with the terminal client. */

import { computed, signal } from "@preact/signals";
import type { Language } from "../browser/preferences";

interface Catalogues {
  access: typeof import("../../../kabal_client/wording/en/access.json");
  back: typeof import("../../../kabal_client/wording/en/back.json");
  boards: typeof import("../../../kabal_client/wording/en/boards.json");
  challenges: typeof import("../../../kabal_client/wording/en/challenges.json");
  chats: typeof import("../../../kabal_client/wording/en/chats.json");
  daily: typeof import("../../../kabal_client/wording/en/daily.json");
  groups: typeof import("../../../kabal_client/wording/en/groups.json");
  seasons: typeof import("../../../kabal_client/wording/en/seasons.json");
  guide: typeof import("../../../kabal_client/wording/en/guide.json");
  hints: typeof import("../../../kabal_client/wording/en/hints.json");
  home: typeof import("../../../kabal_client/wording/en/home.json");
  newcomer: typeof import("../../../kabal_client/wording/en/newcomer.json");
  operator: typeof import("../../../kabal_client/wording/en/operator.json");
  matches: typeof import("../../../kabal_client/wording/en/matches.json");
  players: typeof import("../../../kabal_client/wording/en/players.json");
  practice: typeof import("../../../kabal_client/wording/en/practice.json");
  push: typeof import("../../../kabal_client/wording/en/push.json");
  reasons: typeof import("../../../kabal_client/wording/en/reasons.json");
  replays: typeof import("../../../kabal_client/wording/en/replays.json");
  room: typeof import("../../../kabal_client/wording/en/room.json");
  rules: typeof import("../../../kabal_client/wording/en/rules.json");
  schedule: typeof import("../../../kabal_client/wording/en/schedule.json");
  statistics: typeof import("../../../kabal_client/wording/en/statistics.json");
  table: typeof import("../../../kabal_client/wording/en/table.json");
  tips: typeof import("../../../kabal_client/wording/en/tips.json");
  tv: typeof import("../../../kabal_client/wording/en/tv.json");
}

/** A catalogue's name, a dot, and a key in it. */
export type Key = {
  [Name in keyof Catalogues]: `${Name}.${keyof Catalogues[Name] & string}`;
}[keyof Catalogues];

type Files = Record<string, Record<string, string>>;

const FIRST = { en: () => import("./wording.en"), nb: () => import("./wording.nb") };

const first = signal<Record<string, string>>({});
const later = signal<Record<Language, Files>>({ en: {}, nb: {} });
const words = computed(() => ({ ...first.value, ...flatten(later.value[activeLanguage.value]) }));

/** The language that `t` uses now. It follows the preference once the words have loaded. */
export const activeLanguage = signal<Language>("en");

let wanted: Language;

export async function loadLanguage(language: Language): Promise<void> {
  wanted = language;
  const files = (await FIRST[language]()).default;
  if (wanted !== language) return;
  first.value = flatten(files);
  activeLanguage.value = language;
}

/** Fetch the words of the pages that are not in the first load. */
export async function loadLaterWords(): Promise<void> {
  addWords((await import("./wording.later")).default);
}

export function addWords({ en, nb }: Record<Language, Files>): void {
  later.value = { en: { ...later.peek().en, ...en }, nb: { ...later.peek().nb, ...nb } };
}

/** The text for a key, with its {placeholders} filled. A `count` of 1 prefers `key_one`. */
export function t(key: Key, values: Record<string, string | number> = {}): string {
  return tOr(key, key, values);
}

/** For a key that holds a value from the server: a newer one may send a value with no words here. */
export function tOr(
  key: string,
  fallback: string,
  values: Record<string, string | number> = {},
): string {
  const text = (values.count === 1 && words.value[`${key}_one`]) || words.value[key] || fallback;
  return text.replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
}

/** Why something was refused. A newer server may give a reason that this page has no words for. */
export function reasonText(reason: string): string {
  return tOr(`reasons.${reason}`, t("room.unknown_reason", { reason }));
}

function flatten(files: Files): Record<string, string> {
  return Object.fromEntries(
    Object.entries(files).flatMap(([path, texts]) => {
      const name = path.slice(path.lastIndexOf("/") + 1, -".json".length);
      return Object.entries(texts).map(([key, text]) => [`${name}.${key}`, text]);
    }),
  );
}
