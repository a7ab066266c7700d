/** How this player likes the page. Until they choose, the browser's own settings decide. */

import { computed, signal } from "@preact/signals";
import { remembered } from "./storage";

export type Language = "en" | "nb";
type Theme = "auto" | "light" | "dark";

export const fourColour = remembered("four-colour", false);
export const leftHanded = remembered("left-handed", false);
export const muted = remembered("muted", false);
export const reducedMotion = remembered("reduced-motion", ask("prefers-reduced-motion").value);
export const theme = remembered<Theme>("theme", "auto");
export const language = remembered("language", languageFor(globalThis.navigator?.languages ?? []));

const systemIsDark = ask("prefers-color-scheme: dark");
export const dark = computed(() =>
  theme.value === "auto" ? systemIsDark.value : theme.value === "dark",
);

/** The first of a browser's languages that we speak. Readers of nynorsk get bokmål. */
function languageFor(wanted: readonly string[]): Language {
  const first = wanted.find((tag) => /^(en|nb|nn|no)\b/i.test(tag));
  return first && !/^en/i.test(first) ? "nb" : "en";
}

function ask(feature: string) {
  const query = globalThis.matchMedia?.(`(${feature})`);
  const matches = signal(query?.matches ?? false);
  query?.addEventListener("change", () => {
    matches.value = query.matches;
  });
  return matches;
}
