import "./forced-dark.css";

/**
 * Whether the browser darkens the page in spite of `color-scheme: only light`. Chromium's forced
 * dark mode does so when the system itself is light, and shows it only in its own colours.
 */
export function isDarkForced(): boolean {
  const probe = document.body.appendChild(document.createElement("div"));
  probe.style.cssText = "display: none; color-scheme: only light; background-color: Canvas";
  const [red = 255] = getComputedStyle(probe).backgroundColor.match(/\d+/g) ?? [];
  probe.remove();
  // A contrast theme may also have a dark canvas, and then the colours are the player's own.
  return Number(red) < 128 && !matchMedia("(forced-colors: active)").matches;
}
