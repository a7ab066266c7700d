import "../ui/theme.css";
import "../ui/controls.css";
import "../ui/large-print.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { dropPassword } from "../browser/basePath";
import { isDarkForced } from "../browser/forcedDark";
import { dark, language, largePrint, reducedMotion } from "../browser/preferences";
import { address } from "../browser/router";
import { surviveTranslation } from "../browser/translation";
import { followPlayer } from "../session/followPlayer";
import { ignoreSecondTaps } from "../ui/secondTap";
import { allowSound } from "../ui/sound";
import { syncCookie } from "../wire/http";
import { me, wayBackAsked } from "../wire/me";
import { activeLanguage, loadLanguage } from "../words/wording";
import { App } from "./App";
import { preparePractice } from "./preparePractice";
import { reloadWhenOutdated } from "./reload";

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
ignoreSecondTaps();
addEventListener("pointerup", allowSound, true);
addEventListener("keydown", allowSound, true);

const synced = syncCookie();
const worded = loadLanguage(language.value).catch(() => loadLanguage("en"));
// The first drawing waits for these, so that nobody is greeted as a stranger or in the wrong language.
Promise.allSettled([worded, me.value || synced, worded.then(hearAnswer)]).then(() => {
  const page = document.getElementById("page");
  if (!page) return; // plugins/tooOld.js has put its notice there.
  if (dropPassword()) return;
  language.subscribe(loadLanguage);
  surviveTranslation(page);
  followPlayer();
  render(<App />, page);
  preparePractice();
});

/** The operator may have said yes while the page was closed. Nobody is swapped in mid-game. */
async function hearAnswer(): Promise<void> {
  const asked = wayBackAsked.peek();
  if (!asked || (me.peek() && address.peek().pathname.startsWith("/r/"))) return;
  await synced;
  await (await import("../screens/ways-back/signIn")).fetchAnswer(asked);
}
