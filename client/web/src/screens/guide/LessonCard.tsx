import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { announce } from "../../browser/announce";
import { DECK_SIZE, FOUNDATION, type Move, partsOf } from "../../game/rules/notation";
import type { View } from "../../game/rules/view";
import { cardInWords } from "../../game/table/words";
import { t, tOr } from "../../words/wording";
import { instruction, route } from "../help/hintWords";
import { LESSONS, lessonAt, nextMove } from "./lessons";

const byMouse = matchMedia("(pointer: fine)").matches;
/** A tablet may have a keyboard, which shows only once it is used. */
const hasKeys = signal(byMouse);
addEventListener("keydown", () => (hasKeys.value = true), { once: true, capture: true });

/** One rule, and the move that shows it. */
export function LessonCard({ view }: { view: View }) {
  const lesson = lessonAt(view);
  const move = nextMove(view);
  const rule = tOr(`guide.${lesson}_${view.rules.draw}`, t(`guide.${lesson}`));
  const keys = t("guide.keys", { keys: keysFor(view, move).join(t("guide.then")) });
  useEffect(() => announce(rule), [rule]);
  useEffect(
    () => announce(`${instruction(view, move)} ${route(view, move)} ${keys}`),
    [view.record.length, keys],
  );
  return (
    <section
      class="lesson paper"
      aria-label={t("newcomer.learn")}
      data-before-drawing={LESSONS.indexOf(lesson) < LESSONS.indexOf("stock") || undefined}
    >
      <progress aria-label={t("guide.progress")} max={DECK_SIZE} value={view.cardsSeen().length} />
      <p key={lesson}>{rule}</p>
      <p class="lesson-task">
        <b>{task(view, move)}</b> {hasKeys.value && <span>{keys}</span>}
      </p>
    </section>
  );
}

function task(view: View, move: Move): string {
  const card = partsOf(move)?.card;
  const verb = t(byMouse ? "guide.click" : "guide.tap");
  if (card) return t("guide.task_card", { verb, card: cardInWords(card) });
  return t(view.stock.length ? "guide.task_draw" : "guide.task_turn_over", { verb });
}

function keysFor(view: View, move: Move): string[] {
  const parts = partsOf(move);
  if (!parts) return [t("table.space_bar")];
  const slot = view.faces.indexOf(parts.card);
  const column = view.columns.findIndex((pile) => pile.includes(slot));
  return [
    column < 0 ? "W" : `${column + 1}`,
    parts.target === FOUNDATION ? "F" : `${parts.target + 1}`,
  ];
}
