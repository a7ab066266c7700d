/** How this device puts Kabal among its apps, if it can. */

import { signal } from "@preact/signals";
import { canKeepPage } from "./worker";

interface InstallPrompt extends Event {
  prompt(): Promise<unknown>;
}

/** Chrome and Edge hand one over where the page can be installed, and is not yet. */
const browsersPrompt = signal<InstallPrompt | null>(null);

export function listenForInstalling(): void {
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault(); // Or the browser would ask at the first visit, even in a race.
    browsersPrompt.value = event as InstallPrompt;
  });
  addEventListener("appinstalled", () => {
    browsersPrompt.value = null;
  });
}

/** An iPhone or an iPad has no prompt: the player must find it under Share. */
export function wayToInstall(): "prompt" | "share" | null {
  if (!canKeepPage()) return null;
  if (browsersPrompt.value) return "prompt";
  const isInSafari = "standalone" in navigator && !navigator.standalone;
  return isInSafari && navigator.maxTouchPoints > 0 ? "share" : null;
}

export function install(): void {
  browsersPrompt.peek()?.prompt();
  browsersPrompt.value = null; // It works only once.
}
