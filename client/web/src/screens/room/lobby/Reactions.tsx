import { signal } from "@preact/signals";
import { announce } from "../../../browser/announce";
import { ask } from "../../../session/ask";
import { room } from "../../../session/state";
import { onEvent } from "../../../wire/connection";
import { EMOJI } from "../../../wire/messages";
import { t } from "../../../words/wording";

const SHOWN_MS = 3000;
const MOST_SHOWN = 4;

const recent = signal<{ key: number; name: string; emoji: string }[]>([]);
let lastKey = 0;

onEvent((event) => {
  if (event.type !== "reaction") return;
  const name = room.peek()?.members.find(({ player }) => player === event.player)?.label ?? "";
  const reaction = { key: ++lastKey, name, emoji: event.emoji };
  recent.value = [...recent.peek(), reaction].slice(-MOST_SHOWN);
  announce(`${name}: ${event.emoji}`);
  setTimeout(() => {
    recent.value = recent.peek().filter((other) => other !== reaction);
  }, SHOWN_MS);
});

/** The latest reactions, in a corner where they catch no taps. */
export function Reactions() {
  return (
    <div class="reactions" aria-hidden="true">
      {recent.value.map(({ key, name, emoji }) => (
        <p key={key}>
          <span>{emoji}</span>
          <bdi>{name}</bdi>
        </p>
      ))}
    </div>
  );
}

export function ReactionButtons({ onSent }: { onSent?(): void }) {
  const send = (emoji: (typeof EMOJI)[number]) => {
    ask({ type: "react", emoji });
    onSent?.();
  };
  return (
    <fieldset class="reaction-buttons" aria-label={t("room.react")} data-repeats>
      {EMOJI.map((emoji) => (
        <button key={emoji} type="button" class="button quiet" onClick={() => send(emoji)}>
          {emoji}
        </button>
      ))}
    </fieldset>
  );
}
