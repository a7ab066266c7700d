import "./theme.css";
import "./frame/controls.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./App";
import { dark, language, reducedMotion } from "./preferences";
import { allowSound } from "./sound";
import { syncCookie } from "./wire/http";
import { me } from "./wire/me";
import { activeLanguage, loadLanguage } from "./wording";

effect(() => {
  const root = document.documentElement;
  root.lang = activeLanguage.value;
  root.dataset.theme = dark.value ? "dark" : "light";
  root.dataset.motion = reducedMotion.value ? "reduced" : "full";
});
addEventListener("pointerup", allowSound, true);
addEventListener("keydown", allowSound, true);

// The first drawing waits for these, so that nobody is greeted as a stranger or in the wrong language.
Promise.allSettled([loadLanguage(language.value), me.value || syncCookie()]).then(() => {
  language.subscribe(loadLanguage);
  render(<App />, document.getElementById("page") as HTMLElement);
});
