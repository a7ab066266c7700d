import "./theme.css";
import "./frame/controls.css";
import "./large-print.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./App";
import { dropPassword } from "./basePath";
import { isDarkForced } from "./browsers/forcedDark";
import { surviveTranslation } from "./browsers/translation";
import { dark, language, largePrint, reducedMotion } from "./preferences";
import { reloadWhenOutdated } from "./session/update";
import { allowSound } from "./sound";
import { syncCookie } from "./wire/http";
import { me } from "./wire/me";
import { activeLanguage, loadLanguage } from "./wording";

effect(() => {
  const root = document.documentElement;
  root.lang = activeLanguage.value;
  const forcedDark = isDarkForced();
  root.toggleAttribute("data-forced-dark", forcedDark);
  root.dataset.theme = dark.value || forcedDark ? "dark" : "light";
  root.toggleAttribute("data-large-print", largePrint.value);
  root.dataset.motion = reducedMotion.value ? "reduced" : "full";
});
reloadWhenOutdated();
addEventListener("pointerup", allowSound, true);
addEventListener("keydown", allowSound, true);

const synced = syncCookie();
// The first drawing waits for these, so that nobody is greeted as a stranger or in the wrong language.
Promise.allSettled([loadLanguage(language.value), me.value || synced]).then(() => {
  const page = document.getElementById("page");
  if (!page) return; // browsers/tooOld.js has put its notice there.
  if (dropPassword()) return;
  language.subscribe(loadLanguage);
  surviveTranslation(page);
  render(<App />, page);
});
