/** Holds the page to the protocol. The SDK passes the same scripts/conversations.py. */

import { expect, test } from "vitest";
import type { Rules } from "../../wire/messages";
import conversations from "./conversations.json";
import { Play } from "./play";

interface Conversation {
  name: string;
  rules: Rules;
  steps: { play?: string; hear?: Parameters<Play["hear"]>[0]; cut?: true; then: object }[];
}

test.each(conversations as Conversation[])("$name", ({ rules, steps }) => {
  const sends: [number, string][] = [];
  const play = new Play({ rules, send: (number, move) => sends.push([number, move]) });
  for (const [n, step] of steps.entries()) {
    play.refusal.value = null;
    if (step.play) expect(play.move(step.play)).toBeNull();
    else if (step.hear) play.hear(step.hear);
    else play.onCut();
    const view = play.view.value;
    const outcome = {
      sends: sends.splice(0),
      record: view.record,
      waiting: play.waiting.value,
      seen: view.cardsSeen().length,
      dropped: play.refusal.value,
    };
    expect(outcome, `step ${n + 1}`).toEqual(step.then);
  }
});
