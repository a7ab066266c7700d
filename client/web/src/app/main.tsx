import "../ui/theme.css";
import "../ui/controls.css";
import "../ui/large-print.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { dropPassword } from "../browser/basePath";
import { isDarkForced } from "../browser/forcedDark";
import { listenForInstalling } from "../browser/install";
import { dark, language, largePrint, reducedMotion } from "../browser/preferences";
import { onRoomPage } from "../browser/router";
import { surviveTranslation } from "../browser/translation";
import { isPageKept } from "../browser/worker";
import { followPlayer } from "../session/followPlayer";
import { stayUpToDate } from "../session/release";
import { ignoreSecondTaps } from "../ui/secondTap";
import { allowSound } from "../ui/sound";
import { fetchMissedStylesAgain } from "../ui/whenNeeded";
import { syncCookie } from "../wire/http";
import { me, wayBackAsked } from "../wire/me";
import { isReachable } from "../wire/reach";
import { activeLanguage, loadLanguage } from "../words/wording";
import { App } from "./App";
import { preparePractice } from "./preparePractice";

effect(() => {
  const root = document.documentElement;
  root.lang = activeLanguage.value;
  const forcedDark = isDarkForced();
  root.toggleAttribute("data-forced-dark", forcedDark);
  root.dataset.theme = dark.value || forcedDark ? "dark" : "light";
  root.toggleAttribute("data-large-print", largePrint.value);
  root.dataset.motion = reducedMotion.value ? "reduced" : "full";
});
listenForInstalling();
ignoreSecondTaps();
fetchMissedStylesAgain();
addEventListener("pointerup", allowSound, true);
addEventListener("keydown", allowSound, true);

const synced = syncCookie();
const worded = loadLanguage(language.value).catch(() => loadLanguage("en"));
// A browser that has kept the page has kept its player too, so the cookie has nothing to add.
const known = Promise.allSettled([me.value || isPageKept() || synced, worded.then(hearAnswer)]);
const givenUp = new Promise<void>((giveUp) => isReachable.subscribe((is) => is || giveUp()));
// The first drawing waits for these, so that nobody is greeted as a stranger or in the wrong language.
Promise.allSettled([worded, Promise.race([known, givenUp])]).then(() => {
  const page = document.getElementById("page");
  if (!page) return; // plugins/tooOld.js has put its notice there.
  if (dropPassword()) return;
  language.subscribe(loadLanguage);
  surviveTranslation(page);
  followPlayer();
  stayUpToDate();
  render(<App />, page);
  preparePractice();
});

/** The operator may have said yes while the page was closed. Nobody is swapped in mid-game. */
async function hearAnswer(): Promise<void> {
  const asked = wayBackAsked.peek();
  if (!asked || (me.peek() && onRoomPage.peek())) return;
  await synced;
  await (await import("../screens/ways-back/signIn")).fetchAnswer(asked);
}
