import { effect } from "@preact/signals";
import type { Play } from "../../../game/rules/play";

/** Resolves once the server has stored every move, and so has told every turned card. */
export function settled(play: Play): Promise<unknown> {
  return until(() => play.waiting.value === 0);
}

/** Resolves with the first truthy value of something that is read from signals. */
export function until<Value>(read: () => Value): Promise<NonNullable<Value>> {
  return new Promise((resolve) => {
    effect(function () {
      const value = read();
      if (!value) return;
      resolve(value);
      this.dispose();
    });
  });
}
