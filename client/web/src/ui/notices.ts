import { signal } from "@preact/signals";
import { explain } from "../wire/refused";

const SHOWN_MS = 4000;
const READING_MS_A_LETTER = 70;

/** True while cards are played. That screen shows the notices itself, clear of the cards. */
export const onStage = signal(false);

export const notice = signal("");
let timer = 0;

/** Show a line of text for a few seconds, over whatever is on screen. */
export function notify(text: string): void {
  if (!text) return;
  notice.value = text;
  clearTimeout(timer);
  timer = window.setTimeout(
    () => {
      notice.value = "";
    },
    Math.max(SHOWN_MS, text.length * READING_MS_A_LETTER),
  );
}

/** Show why a request failed. */
export function notifyFault(fault: unknown): void {
  notify(explain(fault));
}
