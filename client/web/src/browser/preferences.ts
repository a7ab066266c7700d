/** How this player likes the page. Until they choose, the browser's own settings decide. */

import { computed, signal } from "@preact/signals";
import { deviceRemembers } from "./storage";

export type Language = "en" | "nb";
type Theme = "auto" | "light" | "dark";

export const LANGUAGES = [
  ["en", "English"],
  ["nb", "Norsk"],
] as const;

export const fourColour = deviceRemembers("four-colour", false);
export const leftHanded = deviceRemembers("left-handed", false);
export const muted = deviceRemembers("muted", false);
export const reducedMotion = deviceRemembers("reduced-motion", ask("prefers-reduced-motion").value);
export const theme = deviceRemembers<Theme>("theme", "auto");
export const language = deviceRemembers(
  "language",
  languageFor(globalThis.navigator?.languages ?? []),
);
/** The last choices, which the next new game starts from. */
export const draw = deviceRemembers<1 | 3>("draw", 3);
export const difficulty = deviceRemembers<"easy" | "medium" | "hard">("difficulty", "easy");

const systemIsDark = ask("prefers-color-scheme: dark");
export const dark = computed(() =>
  theme.value === "auto" ? systemIsDark.value : theme.value === "dark",
);

const chosenLargePrint = deviceRemembers<boolean | null>("large-print", null);
const textIsEnlarged = watchTextSize();
export const largePrint = {
  get value(): boolean {
    return chosenLargePrint.value ?? textIsEnlarged.value;
  },
  set value(on: boolean) {
    chosenLargePrint.value = on;
  },
};

/** Whether the browser's own text is set larger than the usual 16 pixels, or an iPhone's 17. */
function watchTextSize() {
  const isEnlarged = signal(false);
  if (!globalThis.document?.body) return isEnlarged;
  const letter = document.body.appendChild(document.createElement("i"));
  // The last is how an iPhone tells of its text size. Other browsers skip it.
  letter.style.cssText = "position: fixed; width: 1em; font-size: medium; font: -apple-system-body";
  const sizeOf = (element: Element) => Number.parseFloat(getComputedStyle(element).fontSize);
  // A style sheet of the user's own sets the root's size, which large print then sets too.
  const root = sizeOf(document.documentElement);
  const isOwnRoot = root > sizeOf(letter);
  const measure = () => {
    isEnlarged.value = (isOwnRoot ? root : sizeOf(letter)) >= 18;
  };
  measure();
  new ResizeObserver(measure).observe(letter);
  return isEnlarged;
}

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
