import { signal } from "@preact/signals";
import { trouble } from "../wire/connection";
import { t } from "../wording";

const SHOWN_MS = 4000;

/** True while cards are played. That screen shows the notices itself, clear of the cards. */
export const onStage = signal(false);

const notice = signal("");
let timer = 0;

/** Show a line of text for a few seconds, over whatever is on screen. */
export function notify(text: string): void {
  notice.value = text;
  clearTimeout(timer);
  timer = window.setTimeout(() => {
    notice.value = "";
  }, SHOWN_MS);
}

export function Notices() {
  return (
    <div class="notices" role="status">
      {trouble.value && <p class="trouble">{t(`room.trouble_${trouble.value}`)}</p>}
      {notice.value && <p key={notice.value}>{notice.value}</p>}
    </div>
  );
}
